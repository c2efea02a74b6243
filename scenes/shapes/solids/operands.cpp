#include <algorithm>

#include <Eigen/Geometry>
#include <Eigen/LU>
#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/scenes/shapes/noise.h>
#include <rastrum/scenes/shapes/solids/operands.h>

namespace rastrum::shapes {
namespace {

Vec3 face_area(const Polyhedron& polyhedron, uint32_t face) {
  const Vec3 first = to_vector(polyhedron.corner(face, 0));
  return (to_vector(polyhedron.corner(face, 1)) - first).cross(to_vector(polyhedron.corner(face, 2)) - first);
}

size_t count_open_edges(const Polyhedron& polyhedron) {
  const auto ends = [&](size_t i) {
    const std::array<uint32_t, 3>& corners = polyhedron.faces[i / 3].corners;
    return std::pair(corners[i % 3], corners[(i + 1) % 3]);
  };
  const auto firsts = first_equal(3 * polyhedron.faces.size(), [&](uint32_t i) {
    const auto [from, to] = ends(i);
    return Key{std::min(from, to), std::max(from, to), 0};
  });
  std::vector<int> balances;
  resize_large(balances, firsts.size());
  for (size_t i = 0; i < firsts.size(); ++i) balances[firsts[i]] += ends(i).first < ends(i).second ? 1 : -1;
  return balances.size() - std::ranges::count(balances, 0);
}

}  // namespace

void close_up(Polyhedron& polyhedron) {
  // The 8 lowest bits are left out, which are far below what a float holds.
  auto numbers = first_equal(polyhedron.points.size(), [&](uint32_t i) {
    const LatticePoint& point = polyhedron.points[i];
    const auto word = [&](int axis) { return static_cast<uint32_t>((point[axis] + 85) >> 8); };
    return Key{word(0), word(1), word(2)};
  });
  polyhedron.points = number_distinct(polyhedron.points, numbers);
  for (Polyhedron::Face& face : polyhedron.faces) {
    for (uint32_t& corner : face.corners) corner = numbers[corner];
  }
  std::erase_if(polyhedron.faces, [](const Polyhedron::Face& face) {
    const auto [a, b, c] = face.corners;
    return a == b || b == c || c == a;
  });
  if (const size_t open = count_open_edges(polyhedron); open > 0)
    throw Error(fmt::format("it is not closed: {} edges have a face on one side only", open));

  double volume = 0;
  for (uint32_t face = 0; face < polyhedron.faces.size(); ++face)
    volume += face_area(polyhedron, face)
                  .dot(to_vector(polyhedron.corner(face, 0)) - to_vector(polyhedron.points[0]));
  if (volume < 0) throw Error("it is inside out: its faces are clockwise from outside");
}

void swell(Polyhedron& polyhedron, double distance, uint64_t seed) {
  // Least squares for the move m with n . m = 1 for the normal n of each face at a point.
  constexpr double kDamping = 1e-3, kShake = 2048;
  AlignedVector<Mat3> squares(polyhedron.points.size(), Mat3::Zero());
  AlignedVector<Vec3> sums(polyhedron.points.size(), Vec3::Zero());
  for (uint32_t face = 0; face < polyhedron.faces.size(); ++face) {
    const Vec3 normal = face_area(polyhedron, face).normalized();
    for (const uint32_t corner : polyhedron.faces[face].corners) {
      squares[corner] += normal * normal.transpose();
      sums[corner] += normal;
    }
  }
  for (size_t i = 0; i < polyhedron.points.size(); ++i) {
    const Vec3 move = (squares[i] + kDamping * Mat3::Identity()).inverse() * sums[i];
    const Vec3 shake(random_signed(seed, 3 * i), random_signed(seed, 3 * i + 1),
                     random_signed(seed, 3 * i + 2));
    const double length = distance / std::max(move.norm() / 16, 1.0);  // A needle's tip stays near.
    polyhedron.points[i] =
        nearest_lattice_point(to_vector(polyhedron.points[i]) + length * move + kShake * shake);
  }
}

}  // namespace rastrum::shapes
