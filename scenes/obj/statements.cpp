#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/text.h>
#include <rastrum/scenes/obj/statements.h>

namespace rastrum {
namespace {

constexpr size_t kNotFound = std::string_view::npos;

}  // namespace

bool is_number(std::string_view word) {
  double value = 0;
  return take_number(word, value) && std::isfinite(value);
}

std::string_view name_without_comment(std::string_view text) {
  return trimmed(text.substr(0, std::min(text.find(" # "), text.find("\t#"))));
}

size_t whole_statements(std::string_view text, size_t least) {
  size_t end = text.find('\n', least);
  for (size_t start = 0; end != kNotFound && trimmed(text.substr(start, end - start)).ends_with('\\');) {
    start = end + 1;
    end = text.find('\n', start);
  }
  return end == kNotFound ? text.size() : end + 1;
}

std::string_view StatementReader::next_line() {
  ++lines_read_;
  return trimmed(take_line(rest_));
}

// A backslash that ends a comment or a name is part of a Windows path.
bool StatementReader::continues(std::string_view line) const {
  if (!line.ends_with('\\') || line.find('#') != kNotFound) return false;
  const bool takes_name = keyword_ == "o" || keyword_ == "g" || keyword_.find("mtl") != kNotFound;
  return !takes_name || line.size() == 1 || is_blank(line[line.size() - 2]);
}

bool StatementReader::next() {
  std::string_view line;
  while (line.empty() || line.starts_with('#')) {
    if (rest_.empty()) return false;
    line = next_line();
    if (line.starts_with(kUtf8Mark)) line.remove_prefix(kUtf8Mark.size());  // Where two files were joined.
  }
  line_ = lines_read_;
  keyword_ = take_word(line);
  if (std::ranges::any_of(keyword_, [](char c) { return c < 'a'; }))
    keyword_ = lowered_ = lower_case(keyword_);
  if (continues(line)) {
    for (joined_.clear(); continues(line); line = next_line()) {
      (joined_ += trimmed(line.substr(0, line.size() - 1))) += ' ';
    }
    line = joined_ += line;
  }
  text_ = trimmed(line);
  return true;
}

std::string_view StatementReader::values() const {
  size_t comment = text_.find('#');
  while (comment != kNotFound && comment > 0 && text_[comment - 1] == '.') {
    comment = text_.find('#', comment + 1);  // "1.#IND" is how Windows prints a NaN.
  }
  return comment == kNotFound ? text_ : trimmed(text_.substr(0, comment));
}

std::span<const std::string_view> StatementReader::words() {
  words_.clear();
  for (std::string_view rest = values(); !rest.empty();) words_.push_back(take_word(rest));
  return words_;
}

std::string StatementReader::place() const { return fmt::format("{}:{}", name_, line_); }

void StatementReader::fail(std::string_view cause) const {
  throw Error(fmt::format("{}: {}", place(), cause));
}

double StatementReader::number(std::string_view word) const {
  double value = 0;
  std::string_view rest = word;
  if (!take_number(rest, value) || !std::isfinite(value)) fail(in_quotes(word) + " is not a number");
  return value;
}

void StatementReader::append_number(std::string_view word, std::string& out) const {
  number(word);
  (out += ' ') += word;
  if (const size_t comma = word.find(','); comma != kNotFound) out[out.size() - word.size() + comma] = '.';
}

}  // namespace rastrum
