#pragma once

#include <array>

namespace rastrum {

// Plain storage for vertex data and kernel constants. Arithmetic on single vectors uses vector.h.
using Float2 = std::array<float, 2>;
using Float3 = std::array<float, 3>;
using Float4 = std::array<float, 4>;
using Double3 = std::array<double, 3>;

}  // namespace rastrum
