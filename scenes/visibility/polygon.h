#pragma once

#include <cstdint>
#include <vector>

#include <rastrum/math/vector.h>

namespace rastrum {

// A primitive in eye space, or a convex piece of one. Points and lines have one and two corners.
struct Polygon {
  struct Corner {
    Vec3 position;
    Vec3 weights;  // Of the primitive's own corners.
  };

  uint32_t draw, primitive;
  std::vector<Corner> corners{};
  // The mean of the corners and the distance to the farthest, as measure() found them.
  Vec3 centre = Vec3::Zero();
  double radius = 0;
  bool is_whole = true;

  void measure();
};

// Points that are nearer to it than `thickness` lie in it.
struct CuttingPlane {
  // Bit 0 is set if a corner lies in front, and bit 1 if one lies behind.
  enum Side { kWithin, kFront, kBack, kBoth };

  Vec3 normal;  // Of unit length, towards the front.
  double offset, thickness;

  double distance_to(const Vec3& point) const;
  Side side_of(const Polygon& polygon) const;
  // The part on one side, of a polygon that is on both.
  Polygon cut(const Polygon& polygon, Side side) const;
};

}  // namespace rastrum
