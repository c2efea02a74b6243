#pragma once

#include "arguments.h"

namespace rastrum::cli {

// Answers --help and --version itself, and then gives no command. Throws UsageError.
Arguments parse_command_line(int argc, const char* const* argv);

}  // namespace rastrum::cli
