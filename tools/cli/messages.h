#pragma once

#include <string_view>

namespace rastrum::cli {

// Prints "rastrum: KIND: MESSAGE" to standard error, as one line.
void report(std::string_view kind, std::string_view message);

}  // namespace rastrum::cli
