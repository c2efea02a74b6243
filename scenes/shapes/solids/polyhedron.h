#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include <rastrum/math/vector.h>
#include <rastrum/scenes/shapes/wide_integer.h>

namespace rastrum::shapes {

// Coordinates lie within kLatticeReach, and those of a ray's end within twice that. A determinant of their
// differences then stays below 2^126.
using LatticePoint = std::array<int64_t, 3>;
inline constexpr int64_t kLatticeReach = int64_t{1} << 39;

inline Vec3 to_vector(const LatticePoint& point) {
  return {static_cast<double>(point[0]), static_cast<double>(point[1]), static_cast<double>(point[2])};
}

inline LatticePoint nearest_lattice_point(const Vec3& point) {
  return {std::llround(point.x()), std::llround(point.y()), std::llround(point.z())};
}

using ExactNormal = std::array<Int128, 3>;

// Twice the area vector of a triangle.
inline ExactNormal exact_normal(const LatticePoint& a, const LatticePoint& b, const LatticePoint& c) {
  const auto along = [&](int x, int y) {
    return Int128{b[x] - a[x]} * (c[y] - a[y]) - Int128{b[y] - a[y]} * (c[x] - a[x]);
  };
  return {along(1, 2), along(2, 0), along(0, 1)};
}

// Positive if `point` is in front of the plane through `base`.
inline Int128 exact_height(const LatticePoint& base, const ExactNormal& normal, const LatticePoint& point) {
  return normal[0] * (point[0] - base[0]) + normal[1] * (point[1] - base[1]) +
         normal[2] * (point[2] - base[2]);
}

// A closed mesh: each edge is run as often one way as the other.
struct Polyhedron {
  struct Face {
    std::array<uint32_t, 3> corners;
    uint32_t source;          // The triangle that it was cut from.
    bool is_flipped = false;  // Whether it faces the other way than that.
  };

  std::vector<LatticePoint> points{};
  std::vector<Face> faces{};

  const LatticePoint& corner(uint32_t face, int i) const { return points[faces[face].corners[i % 3]]; }
};

}  // namespace rastrum::shapes
