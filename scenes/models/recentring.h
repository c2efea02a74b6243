#pragma once

#include <algorithm>
#include <cmath>

#include <rastrum/math/tuples.h>

namespace rastrum {

// Picks the origin for a model's positions, so that floats hold them well however far off the model lies.
class Recentring {
 public:
  // The largest coordinate, or other number, that a file may hold. Sums of such stay finite in float.
  static constexpr double kLimit = 1e30;
  static constexpr const char* kBeyondLimit = "a coordinate is beyond the limit of 1e30, or is not a number";

  static bool can_hold(const Double3& position) {
    return std::abs(position[0]) <= kLimit && std::abs(position[1]) <= kLimit &&
           std::abs(position[2]) <= kLimit;
  }

  void include(const Double3& position) {
    for (int axis = 0; axis < 3; ++axis) {
      low_[axis] = std::min(low_[axis], position[axis]);
      high_[axis] = std::max(high_[axis], position[axis]);
    }
  }

  // A model near the origin stays put: the exact coordinates that it shares with others then stay shared.
  Double3 origin() const {
    constexpr double kFarInSizes = 16;
    const double size = std::max({high_[0] - low_[0], high_[1] - low_[1], high_[2] - low_[2]});
    Double3 origin{};
    for (int axis = 0; axis < 3; ++axis) {
      const double centre = (low_[axis] + high_[axis]) / 2;
      if (std::max(centre, -centre) > kFarInSizes * size) origin[axis] = centre;
    }
    return origin;
  }

 private:
  Double3 low_{kLimit, kLimit, kLimit}, high_{-kLimit, -kLimit, -kLimit};
};

inline Float3 relative_to(const Double3& origin, const Double3& position) {
  return {static_cast<float>(position[0] - origin[0]), static_cast<float>(position[1] - origin[1]),
          static_cast<float>(position[2] - origin[2])};
}

}  // namespace rastrum
