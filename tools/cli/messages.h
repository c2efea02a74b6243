#pragma once

#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>

namespace rastrum::cli {

// A command line that makes no sense, whatever the inputs hold.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Names come from strangers. This spells out their control characters, which must neither break a line nor
// reach the terminal.
std::string printable(std::string_view text);

// What to tell the user about a failure.
std::string describe(const std::exception& failure);

// Prints "rastrum: KIND: MESSAGE" to standard error, as one line.
void report(std::string_view kind, std::string_view message);

}  // namespace rastrum::cli
