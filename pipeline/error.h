#pragma once

#include <stdexcept>

namespace rastrum {

// Input that cannot be rendered, or output that cannot be written. The message is one line, meant for users.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace rastrum
