#pragma once

#include <algorithm>
#include <string_view>

#include "arguments.h"
#include "parser.h"

// The kinds of value that options take. Each read_ function returns false for text that is not valid.
namespace rastrum::cli {

bool read_integer(std::string_view text, int low, int high, int& result);
bool read_decimal(std::string_view text, double low, double high, double& result);
bool read_size(std::string_view text, PictureSize& result);
// "transparent", "white", "black", hexadecimal RRGGBB[AA] with or without a #, or R,G,B[,A] from 0 to 1.
bool read_background(std::string_view text, Float4& result);
// "I/N", with I from 0 to N - 1.
bool read_shard(std::string_view text, int& index, int& count);

void add_integer(Command& command, const std::string& name, const std::string& help, int low, int high,
                 int& result);

template <class T>
using Choices = std::vector<std::pair<std::string_view, T>>;

// Such as "png|jpeg|gif".
template <class T>
std::string alternatives(const Choices<T>& choices) {
  std::string names;
  for (const auto& choice : choices) names.append(names.empty() ? "" : "|").append(choice.first);
  return names;
}

template <class T, class Result>
bool read_choice(std::string_view text, const Choices<T>& choices, Result& result) {
  const auto choice = std::ranges::find(choices, text, &Choices<T>::value_type::first);
  if (choice != choices.end()) result = choice->second;
  return choice != choices.end();
}

template <class T, class Result>
void add_choice(Command& command, const std::string& name, const std::string& help, const Choices<T>& choices,
                Result& result) {
  command.add_value({name, alternatives(choices), help}, [choices, &result](const std::string& text) {
    return read_choice(text, choices, result);
  });
}

}  // namespace rastrum::cli
