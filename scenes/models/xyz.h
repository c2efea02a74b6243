#pragma once

#include <array>

#include <rastrum/math/vector.h>

// Between the first three numbers of a vertex attribute and a vector to calculate with.
namespace rastrum {

template <size_t kWidth>
Vec3 xyz_of(const std::array<float, kWidth>& row) {
  return {row[0], row[1], row[2]};
}

template <size_t kWidth>
void set_xyz(std::array<float, kWidth>& row, const Vec3& xyz) {
  for (int axis = 0; axis < 3; ++axis) row[axis] = static_cast<float>(xyz[axis]);
}

}  // namespace rastrum
