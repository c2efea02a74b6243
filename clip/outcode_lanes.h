#pragma once

#include <rastrum/clip/clip_volume.h>
#include <rastrum/math/simd/lanes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// ClipVolume::outcode for a vector of positions.
HWY_INLINE Ints outcodes(const std::array<Floats, 4>& position, const ClipVolume& volume) {
  Ints codes = splat(0);
  for (int axis = 0; axis < 3; ++axis) {
    const Floats limit = position[3] * splat(volume.limits[axis]);
    codes = codes | hn::IfThenElseZero(where(position[axis] < hn::Neg(limit)), splat(1 << 2 * axis)) |
            hn::IfThenElseZero(where(position[axis] > limit), splat(2 << 2 * axis));
  }
  return codes;
}

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
