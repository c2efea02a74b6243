#pragma once

#include <algorithm>
#include <string_view>

// Takes the lines of text formats apart. Each function removes what it has read from the front of `text`.
namespace rastrum {

inline bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

inline void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}

inline std::string_view trimmed(std::string_view text) {
  skip_blanks(text);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

// Without its LF.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

// Empty at the end of the text.
inline std::string_view take_word(std::string_view& text) {
  skip_blanks(text);
  size_t length = 0;
  while (length < text.size() && !is_blank(text[length])) ++length;
  const std::string_view word(text.data(), length);
  text.remove_prefix(length);
  return word;
}

// Whether `word` is `keyword`, which is all lower-case letters, in any letter case.
inline bool is_keyword(std::string_view word, std::string_view keyword) {
  return std::ranges::equal(word, keyword, [](char a, char b) { return (a | 0x20) == b; });
}

// Takes the next word if it is a decimal number, with a point or a comma, or what a C library prints for NaN
// or infinity. Otherwise it returns false and leaves the word.
bool take_number(std::string_view& text, double& value);

}  // namespace rastrum
