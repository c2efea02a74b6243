#pragma once

#include <stdexcept>

#include "arguments.h"

namespace rastrum::cli {

class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Answers --help and --version itself, and then gives no command. Throws UsageError.
Arguments parse_command_line(int argc, const char* const* argv);

}  // namespace rastrum::cli
