#pragma once

// The geometry of a vector of primitives, one in each lane.

#include <tuple>

#include <rastrum/math/simd/lanes.h>
#include <rastrum/raster/primitives.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// In subpixels.
struct CornerLanes {
  std::array<Ints, 3> x, y;
};

HWY_INLINE CornerLanes load_corners(const SnappedPrimitives& primitives, int first) {
  const auto& [x, y] = std::tie(primitives.x, primitives.y);
  return {{load(&x[0][first]), load(&x[1][first]), load(&x[2][first])},
          {load(&y[0][first]), load(&y[1][first]), load(&y[2][first])}};
}

// a * b + c * d, for factors below 2^24, in two forms. Where the sum is below 2^31, `wrapped` is exact;
// elsewhere `rough`, which is within 2^23, is good enough to say so.
struct WideSum {
  Ints wrapped;
  Floats rough;
};

HWY_INLINE WideSum sum_of_products(Ints a, Ints b, Ints c, Ints d) {
  return {a * b + c * d, to_floats(a) * to_floats(b) + to_floats(c) * to_floats(d)};
}

// Twice the area, in square subpixels, with an exact sign: positive if the corners run clockwise as seen.
HWY_INLINE Floats twice_area(const CornerLanes& corners) {
  const auto& [x, y] = corners;
  const WideSum area = sum_of_products(x[1] - x[0], y[2] - y[0], x[0] - x[2], y[1] - y[0]);
  // What wrapping lost is a multiple of 2^32, and adding this constant rounds to one.
  const Floats low = to_floats(area.wrapped);
  const Floats rounder = splat(0x1.8p55F);
  return (area.rough - low + rounder - rounder) + low;
}

// A triangle that spans fewer subpixels than this needs only 16-bit factors, also to reach the blocks around
// it.
inline constexpr int kShortSpan = INT16_MAX - (kBlockSide + 1) * kSubpixels;

// A number with the sign of twice_area(corners). It costs less if the triangles that matter are all short.
HWY_INLINE Ints area_sign(const CornerLanes& corners, bool all_short) {
  const auto& [x, y] = corners;
  if (all_short)
    return dot_pairs(short_pairs(x[1] - x[0], x[0] - x[2]), short_pairs(y[2] - y[0], y[1] - y[0]));
  return as_ints(twice_area(corners) + splat(0.0F));  // Adding 0 turns -0 into 0.
}

// Both ends are included.
struct BoxLanes {
  Ints left, top, right, bottom;
};

HWY_INLINE uint32_t empty_bits(const BoxLanes& box) {
  return negative_bits((box.right - box.left) | (box.bottom - box.top));
}

HWY_INLINE Ints least(const std::array<Ints, 3>& c) { return hn::Min(hn::Min(c[0], c[1]), c[2]); }
HWY_INLINE Ints greatest(const std::array<Ints, 3>& c) { return hn::Max(hn::Max(c[0], c[1]), c[2]); }

// Of the bounding box.
HWY_INLINE Ints longer_side(const CornerLanes& corners) {
  return hn::Max(greatest(corners.x) - least(corners.x), greatest(corners.y) - least(corners.y));
}

// The pixels within `limits` that have a sample in the primitives' bounding boxes. A sample on a box's right
// or bottom side is never covered.
HWY_INLINE BoxLanes pixel_bounds(const CornerLanes& corners, int reach, const SamplePattern& pattern,
                                 const PixelBox& limits) {
  const auto first = [&](const std::array<Ints, 3>& c, int limit) {
    const Ints low = least(c) + splat(kSubpixels - 1 - reach - pattern.highest);
    return hn::Max(hn::ShiftRight<kSubpixelBits>(low), splat(limit));
  };
  const auto last = [&](const std::array<Ints, 3>& c, int limit) {
    const Ints high = greatest(c) + splat(reach - 1 - pattern.lowest);
    return hn::Min(hn::ShiftRight<kSubpixelBits>(high), splat(limit));
  };
  return {first(corners.x, limits.left), first(corners.y, limits.top), last(corners.x, limits.right),
          last(corners.y, limits.bottom)};
}

HWY_INLINE CornerLanes moved(const CornerLanes& corners, SubpixelPoint by) {
  const auto shift = [](const std::array<Ints, 3>& c, Ints d) {
    return std::array{c[0] + d, c[1] + d, c[2] + d};
  };
  return {shift(corners.x, splat(by.x)), shift(corners.y, splat(by.y))};
}

// The same corners, measured from a tile's top left.
HWY_INLINE CornerLanes within_tile(const CornerLanes& corners, const TileArea& tile) {
  return moved(corners, {-tile.x * kSubpixels, -tile.y * kSubpixels});
}

// The change of a quantity from one pixel to the next.
struct Gradient {
  Floats x, y;
};

// The barycentric weights of corners 1 and 2 are 0 at corner 0, and grow by these gradients divided by
// `scale`.
struct WeightGradients {
  Gradient of_1, of_2;
  Floats scale;  // For a triangle, twice its area over 256, but rounded: on a long sliver even the sign may
                 // be off.

  // The gradient, times `scale`, of a quantity that is `to_1` more at corner 1 than at corner 0, and `to_2`
  // more at corner 2.
  HWY_INLINE Gradient of(Floats to_1, Floats to_2) const {
    return {of_1.x * to_1 + of_2.x * to_2, of_1.y * to_1 + of_2.y * to_2};
  }
};

// On a line, a pixel takes the weights of the nearest point.
HWY_INLINE WeightGradients weight_gradients(PrimitiveKind kind, const CornerLanes& corners) {
  const auto& [x, y] = corners;
  const Floats x1 = to_floats(x[1] - x[0]);
  const Floats y1 = to_floats(y[1] - y[0]);
  const Floats per_pixel = splat(1.0F / kSubpixels);
  if (kind == PrimitiveKind::kTriangle) {
    const Gradient of_1{to_floats(y[2] - y[0]), to_floats(x[0] - x[2])};
    return {of_1, {hn::Neg(y1), x1}, (x1 * of_1.x + y1 * of_1.y) * per_pixel};
  }
  return {{x1, y1}, {splat(0.0F), splat(0.0F)}, at_least(x1 * x1 + y1 * y1, 1) * per_pixel};
}

// From corner 0 to the centre of a pixel, in pixels, along one axis.
HWY_INLINE Floats offset_to(int pixel, const std::array<Ints, 3>& coordinates) {
  return to_floats(splat(pixel * kSubpixels + kHalfPixel) - coordinates[0]) * splat(1.0F / kSubpixels);
}

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
