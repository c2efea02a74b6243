#pragma once

// Window depth is linear in window space, so a primitive's is a plane, and needs no perspective correction.

#include <rastrum/pipeline/stages/batches.h>
#include <rastrum/raster/corner_lanes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// Of the vector of primitives that starts at i.
HWY_INLINE Floats nearest_depth(const PrimitiveBatch& primitives, int i) {
  const auto& [a, b, c] = primitives.depth;
  return hn::Min(hn::Min(load(&a[i]), load(&b[i])), load(&c[i]));
}

// The planes of a vector of primitives, from the centre of a tile's first pixel.
struct PlaneLanes {
  Floats origin;
  Gradient slope;

  // Bounds on what any sample of the tile gets. They hold exactly, since rounding keeps a plane monotonic.
  HWY_INLINE Floats least() const { return origin - rise(hn::Neg(slope.x), hn::Neg(slope.y)); }
  HWY_INLINE Floats greatest() const { return origin + rise(slope.x, slope.y); }

 private:
  static HWY_INLINE Floats rise(Floats per_x, Floats per_y) {
    return hn::Max(per_x * splat(float{kTileWidth}), hn::Neg(per_x)) +
           hn::Max(per_y * splat(float{kTileHeight}), hn::Neg(per_y));
  }
};

// Without any polygon offset.
HWY_INLINE PlaneLanes planes_in(const TileArea& tile, const PrimitiveBatch& primitives, int i,
                                const CornerLanes& corners, const WeightGradients& weights) {
  const Floats depth = load(&primitives.depth[0][i]);
  const Floats k = hn::IfThenZeroElse(weights.scale == splat(0.0F), splat(1.0F) / weights.scale);
  const Gradient rise =
      weights.of(load(&primitives.depth[1][i]) - depth, load(&primitives.depth[2][i]) - depth);
  const Gradient slope{rise.x * k, rise.y * k};
  return {depth + (slope.x * offset_to(tile.x, corners.x) + slope.y * offset_to(tile.y, corners.y)), slope};
}

HWY_INLINE void find_depth_planes(const PrimitiveBatch& primitives, const TileArea tile, DepthPlanes& out) {
  const PrimitiveKind kind = primitives.window.kind;
  out.count = primitives.count();
  const auto [per_slope, units] = primitives.depth_offset;
  const bool pushed = per_slope != 0 || units != 0 || primitives.yielding_sign != 0;
  for (int i = 0, count = primitives.count(); i < count; i += kLanes) {
    const CornerLanes corners = load_corners(primitives.window, i);
    const WeightGradients weights = weight_gradients(kind, corners);
    auto [origin, slope] = planes_in(tile, primitives, i, corners, weights);
    Floats nearest = nearest_depth(primitives, i);
    if (pushed) {
      const Floats steepest = hn::Max(hn::Abs(slope.x), hn::Abs(slope.y));
      const Floats offset = clamp(steepest * splat(per_slope) + splat(units * 0x1p-24F), -2, 2);
      origin += offset;
      nearest = at_least(nearest + hn::Min(offset, splat(0.0F)), 0);
      // More than snapping and rounding can set two triangles of one plane apart.
      const Floats yield = steepest * splat(1.0F / 64) + splat(0x1p-20F);
      origin += hn::IfThenElseZero(weights.scale * splat(primitives.yielding_sign) > splat(0.0F), yield);
    }
    store(origin, &out.origin[i]);
    store(slope.x, &out.per_x[i]);
    store(slope.y, &out.per_y[i]);
    store(nearest, &out.nearest[i]);
  }
}

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
