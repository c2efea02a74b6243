#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace rastrum {

// The number stored at `bytes`, which need not be aligned.
template <class Number>
Number load_number(const char* bytes, std::endian order) {
  std::array<char, sizeof(Number)> copy;
  std::memcpy(copy.data(), bytes, copy.size());
  if (order == std::endian::native) return std::bit_cast<Number>(copy);
  std::array<char, sizeof(Number)> reversed;
  std::reverse_copy(copy.begin(), copy.end(), reversed.begin());
  return std::bit_cast<Number>(reversed);
}

}  // namespace rastrum
