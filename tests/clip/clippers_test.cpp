// The clippers, judged by which points of the original primitive they keep.

#include <algorithm>
#include <cmath>
#include <span>

#include <rastrum/clip/line_clippers.h>
#include <rastrum/clip/polygon_clipper.h>

#include "oracle/random.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

using Position = std::array<double, 4>;
using Triangle = std::array<ClipVertex, 3>;

constexpr double kRounding = 1e-9;
constexpr int kInside = 13;  // Of the 27 regions around the volume, numbered in base 3.

ClipVolume random_volume(Random& random) {
  return {{random.pick({1.0F, 4.0F}), random.pick({1.0F, 16.0F}), 1}};
}

// Positive inside the volume.
double clearance(const Position& position, const ClipVolume& volume) {
  double least = HUGE_VAL;
  for (int axis = 0; axis < 3; ++axis)
    least = std::min(least, position[3] - std::abs(position[axis]) / volume.limits[axis]);
  return least;
}

Position in_region(Random& random, int region, const ClipVolume& volume) {
  Position position{0, 0, 0, random.real(0.5F, 2)};
  for (int axis = 0; axis < 3; ++axis, region /= 3) {
    position[axis] =
        (2.0 * (region % 3 - 1) + random.real(-0.95F, 0.95F)) * volume.limits[axis] * position[3];
  }
  return position;
}

Triangle triangle_of(const Position& a, const Position& b, const Position& c) {
  return {{{a, {1, 0, 0}}, {b, {0, 1, 0}}, {c, {0, 0, 1}}}};
}

// Calls `check` with triangles that have one, two and three corners outside, in each direction, and with
// corners at w = 0 and w < 0.
template <class Check>
void for_each_triangle(Random& random, const ClipVolume& volume, const Check& check) {
  for (int region = 0; region < 27; ++region) {
    const auto at = [&](int where) { return in_region(random, where, volume); };
    const std::array corners{at(region),
                             at(region),
                             at(region),
                             at(kInside),
                             at(kInside),
                             at(26 - region),
                             at(random.between(0, 26))};
    CAPTURE(region);
    check(triangle_of(corners[0], corners[3], corners[4]));
    check(triangle_of(corners[3], corners[0], corners[1]));
    check(triangle_of(corners[0], corners[1], corners[2]));
    check(triangle_of(corners[0], corners[5], corners[6]));
    for (const double w : {0.0, -1.0}) {
      check(triangle_of({corners[0][0], corners[0][1], corners[0][2], w}, corners[3], corners[6]));
    }
  }
}

Position mixed(const Triangle& triangle, const Double3& weights) {
  Position position{};
  for (int i = 0; i < 12; ++i) position[i % 4] += weights[i / 4] * triangle[i / 4].position[i % 4];
  return position;
}

// It must be in the volume, and where its weights say.
void require_sound(const ClipVertex& vertex, const Triangle& original, const ClipVolume& volume) {
  const Position expected = mixed(original, vertex.weights);
  double error = std::abs(vertex.weights[0] + vertex.weights[1] + vertex.weights[2] - 1);
  for (int i = 0; i < 4; ++i) error += std::abs(vertex.position[i] - expected[i]);
  REQUIRE(error < kRounding);
  REQUIRE(std::ranges::min(vertex.weights) > -kRounding);
  REQUIRE(clearance(vertex.position, volume) > -kRounding);
}

// In the plane of the weights, where the original runs counter-clockwise. So must a polygon that holds
// anything.
bool holds(const ClipPolygon& polygon, const Double3& point) {
  for (int i = 0; i < polygon.count; ++i) {
    const Double3& a = polygon.corners[i].weights;
    const Double3& b = polygon.corners[(i + 1) % polygon.count].weights;
    if ((b[1] - a[1]) * (point[2] - a[2]) - (b[2] - a[2]) * (point[1] - a[1]) < -1e-15) return false;
  }
  return polygon.count >= 3;
}

TEST_CASE("Outcodes name the planes that a point is outside of") {
  for_each_seed(4, [](Random& random) {
    const ClipVolume volume = random_volume(random);
    for (int region = 0; region < 27; ++region) {
      const auto code = [](int digit, ClipPlane low, ClipPlane high) {
        return std::array{bit_of(low), 0U, bit_of(high)}[digit % 3];
      };
      REQUIRE(volume.outcode({in_region(random, region, volume), {}}) ==
              (code(region, ClipPlane::kLeft, ClipPlane::kRight) |
               code(region / 3, ClipPlane::kBottom, ClipPlane::kTop) |
               code(region / 9, ClipPlane::kNear, ClipPlane::kFar)));
    }
  });
  CHECK(ClipVolume{}.outcode({{2, -2, 2, 2}, {}}) == 0);
}

TEST_CASE("Sutherland-Hodgman keeps just what is inside, with its winding and attributes") {
  for_each_seed(20, [](Random& random) {
    const ClipVolume volume = random_volume(random);
    int kept = 0;
    for_each_triangle(random, volume, [&](const Triangle& triangle) {
      const ClipPolygon polygon = sutherland_hodgman(triangle, volume);
      for (const ClipVertex& corner : std::span(polygon.corners).first(polygon.count))
        require_sound(corner, triangle, volume);
      int wrong = 0;
      for (int i = 0; i < 100; ++i) {
        const auto [low, high] =
            std::minmax<double>({random.real(0.001F, 0.999F), random.real(0.001F, 0.999F)});
        const Double3 weights{low, high - low, 1 - high};
        const bool inside = clearance(mixed(triangle, weights), volume) > 0;
        wrong += holds(polygon, weights) == inside ? 0 : 1;
        kept += inside ? 1 : 0;
      }
      REQUIRE(wrong == 0);
    });
    REQUIRE(kept > 1000);
  });
}

TEST_CASE("Two triangles cut their shared edge at the very same point") {
  for_each_seed(200, [](Random& random) {
    const ClipVolume volume;
    const auto at = [&](int region) { return in_region(random, region, volume); };
    const std::array corners{at(kInside), at(random.pick({4, 10, 12, 14, 16, 22})), at(kInside), at(kInside)};
    const ClipPolygon left = sutherland_hodgman(triangle_of(corners[0], corners[1], corners[2]), volume);
    const ClipPolygon right = sutherland_hodgman(triangle_of(corners[1], corners[0], corners[3]), volume);
    REQUIRE(left.count == 4);
    REQUIRE(right.count == 4);
    int shared = 0;
    for (int i = 0; i < 16; ++i)
      shared += left.corners[i / 4].position == right.corners[i % 4].position ? 1 : 0;
    REQUIRE(shared == 2);
  });
}

TEST_CASE("Both line clippers keep just what is inside, in its direction") {
  const LineClipper clipper = GENERATE(LineClipper::kCohenSutherland, LineClipper::kLiangBarsky);
  CAPTURE(clipper);
  for_each_seed(20, [&](Random& random) {
    const ClipVolume volume = random_volume(random);
    int kept = 0;
    for_each_triangle(random, volume, [&](const Triangle& triangle) {
      const std::optional<ClipLine> line = clip_line(clipper, {triangle[0], triangle[1]}, volume);
      for (int end = 0; line && end < 2; ++end) require_sound((*line)[end], triangle, volume);
      int wrong = 0;
      for (int i = 0; i < 50; ++i) {
        const double t = (i + 0.5) / 50;
        const bool inside = clearance(mixed(triangle, {1 - t, t, 0}), volume) > 0;
        wrong += (line && line->front().weights[1] <= t && t <= line->back().weights[1]) == inside ? 0 : 1;
        kept += inside ? 1 : 0;
      }
      REQUIRE(wrong == 0);
    });
    REQUIRE(kept > 1000);
  });
}

TEST_CASE("What is inside, or on the planes, comes out untouched") {
  const Triangle triangle = triangle_of({-3, 0.1, 3, 3}, {0.7, 0.7, -0.7, 0.7}, {0.1, 0.2, 0.3, 1});
  const ClipPolygon polygon = sutherland_hodgman(triangle, {});
  REQUIRE(polygon.count == 3);
  for (int i = 0; i < 3; ++i) CHECK(polygon.corners[i].position == triangle[i].position);
  for (const LineClipper clipper : {LineClipper::kCohenSutherland, LineClipper::kLiangBarsky}) {
    const ClipLine line = clip_line(clipper, {triangle[0], triangle[1]}, {}).value_or(ClipLine{});
    for (int i = 0; i < 2; ++i) CHECK(line[i].position == triangle[i].position);
  }
}

}  // namespace
}  // namespace rastrum::test
