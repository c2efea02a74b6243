#include <cmath>
#include <numbers>

#include <Eigen/Geometry>

#include <rastrum/math/elementary.h>
#include <rastrum/math/transform.h>

#include "oracle/generators.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

bool near(const Vec3& a, const Vec3& b) { return (a - b).norm() < 1e-12; }

Vec3 projected(const Mat4& matrix, const Vec3& point) { return (matrix * point.homogeneous()).hnormalized(); }

TEST_CASE("Sines and cosines are within 1e-15, and exact at right angles") {
  for_each_seed(500, [](Random& random) {
    const double angle = random.real(-1000, 1000);
    const long double radians = std::remainder(angle, 360.0) * std::numbers::pi_v<long double> / 180;
    REQUIRE(std::abs(sin_degrees(angle) - std::sin(radians)) < 1e-15);
    REQUIRE(std::abs(cos_degrees(angle) - std::cos(radians)) < 1e-15);
  });
  for (int quarter = -8; quarter <= 8; ++quarter) {
    CHECK(sin_degrees(90.0 * quarter) == std::array{0, 1, 0, -1}[quarter & 3]);
    CHECK(cos_degrees(90.0 * quarter) == std::array{1, 0, -1, 0}[quarter & 3]);
  }
  CHECK(tan_degrees(60) == Approx(std::sqrt(3.0)).epsilon(1e-14));
}

TEST_CASE("Points are translated and directions are not") {
  const Mat4 matrix = translation({1, 2, 3}) * scaling({2, 3, 4});
  CHECK(transform_point(matrix, {1, 1, 1}) == Vec3(3, 5, 7));
  CHECK(transform_direction(matrix, {1, 1, 1}) == Vec3(2, 3, 4));
}

TEST_CASE("Rotations are counter-clockwise about an axis of any length") {
  CHECK(transform_point(rotation({0, 0, 5}, 90), {1, 0, 0}) == Vec3(0, 1, 0));
  CHECK(near(transform_point(rotation(Vec3::Constant(1e-200), 120), {1, 2, 3}), {3, 1, 2}));
}

TEST_CASE("look_at puts the eye at the origin, the target down -z and up above") {
  for_each_seed(50, [](Random& random) {
    const Vec3 eye = random_vector(random, 5);
    const Vec3 target = random_vector(random, 5);
    const Vec3 up = random_vector(random);
    const Mat4 view = look_at(eye, target, up);
    REQUIRE(near(transform_point(view, eye), Vec3::Zero()));
    REQUIRE(near(transform_point(view, target), {0, 0, -(target - eye).norm()}));
    REQUIRE(std::abs(transform_direction(view, up).x()) < 1e-12);
    REQUIRE(transform_direction(view, up).y() > 0);
    REQUIRE(view.determinant() == Approx(1));
  });
}

TEST_CASE("Projections take the corners of their volume to those of the unit cube") {
  const ViewVolume volume{-1, 3, -2, 0.5, 2, 10};
  CHECK(near(projected(frustum(volume), {-1, -2, -2}), {-1, -1, -1}));
  CHECK(near(projected(frustum(volume), {15, 2.5, -10}), {1, 1, 1}));
  CHECK(near(projected(orthographic(volume), {-1, -2, -2}), {-1, -1, -1}));
  CHECK(near(projected(orthographic(volume), {3, 0.5, -10}), {1, 1, 1}));
  CHECK(near(projected(perspective(90, 2, 1, 5), {-2, -1, -1}), {-1, -1, -1}));
  CHECK(near(projected(perspective(90, 2, 1, 5), {10, 5, -5}), {1, 1, 1}));
}

TEST_CASE("Normals stay perpendicular and on their side") {
  for_each_seed(50, [](Random& random) {
    const Mat4 model = random_model(random);
    const Vec3 normal = random_vector(random);
    const Vec3 tangent = normal.cross(random_vector(random));
    const Vec3 moved = normal_matrix(model) * normal;
    REQUIRE(std::abs(moved.dot(transform_direction(model, tangent))) < 1e-12);
    REQUIRE(moved.dot(transform_direction(model, normal)) > 0);
  });
  CHECK(normal_matrix(scaling({2, 3, 0})) * Vec3(1, 1, 1) == Vec3(0, 0, 1));
}

TEST_CASE("An odd number of flipped axes mirrors") {
  CHECK(mirrors(scaling({-1, 2, 3})));
  CHECK_FALSE(mirrors(scaling({-1, -2, 3})));
  CHECK(mirrors(scaling({-1, -2, -3}) * rotation({1, 2, 3}, 140)));
}

}  // namespace
}  // namespace rastrum::test
