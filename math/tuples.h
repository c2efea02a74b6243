#pragma once

#include <array>
#include <cmath>

namespace rastrum {

// Plain storage for vertex data and kernel constants. Arithmetic on single vectors uses vector.h.
using Float2 = std::array<float, 2>;
using Float3 = std::array<float, 3>;
using Float4 = std::array<float, 4>;
using Double3 = std::array<double, 3>;

inline bool is_finite(const Float3& v) {
  return std::isfinite(v[0]) && std::isfinite(v[1]) && std::isfinite(v[2]);
}

}  // namespace rastrum
