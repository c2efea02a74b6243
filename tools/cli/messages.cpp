#include "messages.h"

#include <cstdio>
#include <string>

#include <fmt/core.h>

namespace rastrum::cli {

// Messages quote names from files. Their control characters must neither break the line nor reach the
// terminal.
void report(std::string_view kind, std::string_view message) {
  std::string line = fmt::format("rastrum: {}: ", kind);
  for (const unsigned char c : message)
    line += c < ' ' || c == 0x7F ? fmt::format("\\x{:02x}", c) : std::string(1, c);
  std::fputs((line + '\n').c_str(), stderr);
}

}  // namespace rastrum::cli
