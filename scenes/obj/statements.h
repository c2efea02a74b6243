#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <rastrum/scenes/files/words.h>

namespace rastrum {

// Reads the syntax that OBJ and MTL share: one statement to a line, a keyword and then words.
class StatementReader {
 public:
  // `text` is whole statements of the file `name`, and comes after `lines_before` lines.
  StatementReader(std::string_view text, std::string_view name, size_t lines_before = 0)
      : rest_(text), name_(name), lines_read_(lines_before) {}

  // Moves to the next statement, past blank lines and comments, and joins continued lines. False at the end.
  bool next();

  // In lower case.
  std::string_view keyword() const { return keyword_; }
  // All that follows the keyword. It may be a name, so a '#' stays.
  std::string_view text() const { return text_; }
  // What follows the keyword, up to a comment.
  std::string_view values() const;
  // The same as words. They last until the next call.
  std::span<const std::string_view> words();

  size_t lines_read() const { return lines_read_; }
  // "file:line", for messages.
  std::string place() const;
  [[noreturn]] void fail(std::string_view cause) const;

  // Both fail if `word` is no number. The second appends a space and the form that tinyobjloader reads.
  double number(std::string_view word) const;
  void append_number(std::string_view word, std::string& out) const;

 private:
  std::string_view next_line();
  bool continues(std::string_view line) const;

  std::string_view rest_, name_, keyword_, text_;
  std::string lowered_, joined_;
  std::vector<std::string_view> words_;
  size_t lines_read_, line_ = 0;
};

// Whether `word` is a decimal number, with a point or a comma.
bool is_number(std::string_view word);

// Names often hold a '#', as in "Material #25". It starts a comment only when it stands alone.
std::string_view name_without_comment(std::string_view text);

// The length of the shortest run of whole statements that starts `text` and has at least `least` bytes.
size_t whole_statements(std::string_view text, size_t least);

}  // namespace rastrum
