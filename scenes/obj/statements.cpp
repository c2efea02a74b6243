#include <algorithm>

#include <fmt/core.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/text.h>
#include <rastrum/scenes/obj/statements.h>

namespace rastrum {
namespace {

constexpr size_t kNone = std::string_view::npos;

bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace

std::string_view take_word(std::string_view& text) {
  size_t start = 0;
  while (start < text.size() && is_blank(text[start])) ++start;
  size_t end = start;
  while (end < text.size() && !is_blank(text[end])) ++end;
  const std::string_view word(text.data() + start, end - start);
  text.remove_prefix(end);
  return word;
}

bool is_number(std::string_view word) {
  size_t i = 0;
  const auto skip_either = [&](char a, char b) {
    const bool found = i < word.size() && (word[i] == a || word[i] == b);
    if (found) ++i;
    return found;
  };
  const auto skip_digits = [&] {
    const size_t start = i;
    while (i < word.size() && word[i] >= '0' && word[i] <= '9') ++i;
    return i - start;
  };
  skip_either('-', '+');
  size_t digits = skip_digits();
  if (skip_either('.', ',')) digits += skip_digits();
  if (skip_either('e', 'E')) {
    skip_either('-', '+');
    const size_t exponent_digits = skip_digits();
    if (exponent_digits == 0 || exponent_digits > 4) return false;
  }
  return digits > 0 && i == word.size();
}

std::string_view name_without_comment(std::string_view text) {
  return trimmed(text.substr(0, std::min(text.find(" # "), text.find("\t#"))));
}

size_t whole_statements(std::string_view text, size_t least) {
  size_t end = text.find('\n', least);
  while (end != kNone && trimmed(text.substr(0, end)).ends_with('\\')) end = text.find('\n', end + 1);
  return end == kNone ? text.size() : end + 1;
}

std::string_view StatementReader::next_line() {
  const std::string_view line = rest_.substr(0, rest_.find('\n'));
  rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
  ++lines_read_;
  return trimmed(line);
}

// A backslash that ends a comment or a name is part of a Windows path.
bool StatementReader::continues(std::string_view line) const {
  if (!line.ends_with('\\') || line.find('#') != kNone) return false;
  const bool takes_name = keyword_ == "o" || keyword_ == "g" || keyword_.find("mtl") != kNone;
  return !takes_name || line.size() == 1 || is_blank(line[line.size() - 2]);
}

bool StatementReader::next() {
  std::string_view line;
  while (line.empty() || line.starts_with('#')) {
    if (rest_.empty()) return false;
    line = next_line();
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);  // Where two files were joined.
  }
  line_ = lines_read_;
  keyword_ = lower_case(take_word(line));
  if (continues(line)) {
    for (joined_.clear(); continues(line); line = next_line()) {
      (joined_ += trimmed(line.substr(0, line.size() - 1))) += ' ';
    }
    line = joined_ += line;
  }
  text_ = trimmed(line);
  return true;
}

std::span<const std::string_view> StatementReader::words() {
  size_t comment = text_.find('#');
  while (comment != kNone && comment > 0 && text_[comment - 1] == '.') {
    comment = text_.find('#', comment + 1);  // "1.#IND" is how Windows prints a NaN.
  }
  words_.clear();
  std::string_view rest = trimmed(text_.substr(0, comment));
  while (!rest.empty()) words_.push_back(take_word(rest));
  return words_;
}

std::string StatementReader::place() const { return fmt::format("{}:{}", name_, line_); }

void StatementReader::fail(std::string_view cause) const {
  throw Error(fmt::format("{}: {}", place(), cause));
}

void StatementReader::append_number(std::string_view word, std::string& out) const {
  if (!is_number(word)) fail(in_quotes(word) + " is not a number");
  (out += ' ') += word;
  if (const size_t comma = word.find(','); comma != kNone) out[out.size() - word.size() + comma] = '.';
}

}  // namespace rastrum
