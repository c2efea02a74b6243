#pragma once

#include <cstdint>

namespace rastrum {

struct Quotient {
  int64_t whole, rest;
};

// floor(numerator / denominator) and the remainder, for a positive denominator.
constexpr Quotient divide_down(int64_t numerator, int64_t denominator) {
  const int64_t rest = numerator % denominator;
  const int64_t negative = rest >> 63;
  return {numerator / denominator + negative, rest + (denominator & negative)};
}

}  // namespace rastrum
