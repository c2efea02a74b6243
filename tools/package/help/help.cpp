#include "help.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace rastrum::cli {

std::vector<std::string> OptionHelp::choices() const {
  for (const std::string& word : split_at(placeholder + ' ' + text, " ")) {
    if (word.find('|') != std::string::npos) return split_at(word, "|");
  }
  return {};
}

std::vector<std::string> split_at(std::string_view text, std::string_view separator) {
  std::vector<std::string> parts;
  for (;;) {
    const size_t end = text.find(separator);
    parts.emplace_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + separator.size());
  }
}

std::string join_with(const std::vector<std::string>& words, std::string_view separator) {
  return fmt::format("{}", fmt::join(words, separator));
}

std::string replace_each(std::string_view text, std::string_view old_part, std::string_view new_part) {
  return join_with(split_at(text, old_part), new_part);
}

}  // namespace rastrum::cli
