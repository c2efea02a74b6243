#include "oracle/reference_geometry.h"

#include <algorithm>
#include <cmath>

namespace rastrum::test {
namespace {

struct Vertex {
  Vec4 position;
  Vec3 weights;
};

double cross(const Vec2& a, const Vec2& b) { return a.x() * b.y() - a.y() * b.x(); }

// Keeps the part of a point, line or polygon where plane . position >= 0. Returns whether any was cut off.
bool clip(std::vector<Vertex>& shape, const Vec4& plane) {
  std::vector<Vertex> kept;
  bool cut = false;
  for (size_t i = 0; i < shape.size(); ++i) {
    const Vertex& a = shape[i];
    const Vertex& b = shape[(i + 1) % shape.size()];
    const double from = plane.dot(a.position);
    const double to = plane.dot(b.position);
    cut = cut || from < 0;
    if (from >= 0) kept.push_back(a);
    if ((from < 0) == (to < 0) || (shape.size() == 2 && i == 1)) continue;
    const double t = from / (from - to);
    kept.push_back({a.position + t * (b.position - a.position), a.weights + t * (b.weights - a.weights)});
  }
  shape = kept;
  return cut;
}

void set_corner(Piece& piece, int corner, const Vertex& vertex, const Window& window) {
  // The least that a guard band must hold, in subpixels from the picture's centre.
  constexpr double kGuard = 5000 * kPixel;
  const Vec3 ndc = vertex.position.head<3>() / vertex.position.w();
  const Vec2 centre = Vec2(window.width, window.height) * kPixel / 2;
  const Vec2 offset = centre.cwiseProduct(Vec2(ndc.x(), -ndc.y()));
  const Vec2 position = centre + offset;
  const Vec2 nearest = position.array().round();
  piece.exact = piece.exact && (position - nearest).cwiseAbs().maxCoeff() < 0.4 &&
                (offset.cwiseAbs().array() <= centre.array().max(kGuard)).all();
  piece.snapped[corner] = {std::llround(nearest.x()), std::llround(nearest.y())};
  piece.positions[corner] = position;
  piece.depths[corner] = (ndc.z() + 1) / 2;
  piece.inv_w[corner] = 1 / vertex.position.w();
  piece.weights.col(corner) = vertex.weights;
}

}  // namespace

int corner_count(Topology topology) {
  if (topology == Topology::kPoints) return 1;
  const bool lines =
      topology == Topology::kLines || topology == Topology::kLineStrip || topology == Topology::kLineLoop;
  return lines ? 2 : 3;
}

// As OpenGL does it: each vertex may complete a primitive with those before it.
std::vector<std::array<uint32_t, 3>> primitives_of(const MeshData& mesh) {
  const auto count =
      static_cast<uint32_t>(mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size());
  const auto vertex = [&](uint32_t i) { return mesh.indices.empty() ? i : mesh.indices[i]; };
  std::vector<std::array<uint32_t, 3>> primitives;
  const auto add_if = [&](Topology topology, bool complete, uint32_t a, uint32_t b, uint32_t c) {
    if (mesh.topology == topology && complete) primitives.push_back({vertex(a), vertex(b), vertex(c)});
  };
  for (uint32_t i = 0; i < count; ++i) {
    add_if(Topology::kPoints, true, i, i, i);
    add_if(Topology::kLines, i % 2 == 1, i - 1, i, i);
    add_if(Topology::kLineStrip, i >= 1, i - 1, i, i);
    add_if(Topology::kLineLoop, i >= 1, i - 1, i, i);
    add_if(Topology::kLineLoop, i >= 1 && i == count - 1, i, 0, 0);
    add_if(Topology::kTriangles, i % 3 == 2, i - 2, i - 1, i);
    add_if(Topology::kTriangleStrip, i >= 2 && i % 2 == 0, i - 2, i - 1, i);
    add_if(Topology::kTriangleStrip, i >= 2 && i % 2 == 1, i - 1, i - 2, i);
    add_if(Topology::kTriangleFan, i >= 2, 0, i - 1, i);
  }
  return primitives;
}

GridBox Piece::bounds() const {
  const int reach = kSlack + (count == 1 ? point_radius : count == 2 ? kPixel / 2 : 0);
  const auto [left, right] = std::minmax({snapped[0].x, snapped[1].x, snapped[2].x});
  const auto [top, bottom] = std::minmax({snapped[0].y, snapped[1].y, snapped[2].y});
  return {{left - reach, top - reach}, {right + reach, bottom + reach}};
}

bool Piece::covers(GridPoint sample) const { return test::covers(snapped, count, point_radius, sample); }

bool Piece::grazes(GridPoint sample) const {
  if (exact) return false;
  if (count < 3) {
    const std::array<GridPoint, 4> nudges{
        {{kSlack, kSlack}, {kSlack, -kSlack}, {-kSlack, kSlack}, {-kSlack, -kSlack}}};
    return std::ranges::any_of(nudges, [&](GridPoint by) { return covers(sample + by) != covers(sample); });
  }
  const double inwards = twice_area(snapped) < 0 ? -1 : 1;
  double clearance = HUGE_VAL;
  for (int i = 0; i < 3; ++i) {
    const Vec2 edge = (positions[(i + 1) % 3] - positions[i]).normalized();
    clearance = std::min(clearance, inwards * cross(edge, Vec2(sample.x, sample.y) - positions[i]));
  }
  return std::abs(clearance) <= kSlack;
}

double Piece::hair() const {
  if (exact) return 0.25;
  // Snapping also turns a short line, which moves the point on it that is nearest to a pixel's centre.
  return count == 2 ? kSlack * (1 + kPixel / (positions[1] - positions[0]).norm()) : kSlack;
}

Vec3 Piece::window_weights(const Vec2& at) const {
  if (count == 1) return Vec3::UnitX();
  const auto& [a, b, c] = positions;
  if (count == 3)
    return Vec3(cross(b - at, c - at), cross(c - at, a - at), cross(a - at, b - at)) / cross(b - a, c - a);
  const double t = (at - a).dot(b - a) / (b - a).squaredNorm();
  return {1 - t, t, 0};
}

Vec3 Piece::within_ends(const Vec3& linear) const {
  return count == 2 ? Vec3(linear.cwiseMax(0).cwiseMin(1)) : linear;
}

double Piece::depth(const Vec3& linear) const {
  return depths[0] + linear[1] * (depths[1] - depths[0]) + linear[2] * (depths[2] - depths[0]);
}

Vec3 Piece::corner_weights(const Vec3& linear) const {
  return weights * linear.cwiseProduct(inv_w) / linear.dot(inv_w);
}

std::vector<Piece> pieces_of(const std::array<Vec4, 3>& clip_positions, int count, double point_size,
                             const Window& window) {
  std::vector<Vertex> shape(count);
  for (int i = 0; i < count; ++i) shape[i] = {clip_positions[i], Vec3::Unit(i)};
  // Points are in view or not. With a guard band, the sides cut only to keep the integers in range.
  const Vec3 limits =
      count == 1 || !window.guard_band ? Vec3::Ones() : Vec3(1e6 / window.width, 1e6 / window.height, 1);
  bool cut = false;
  for (int axis = 2; axis >= 0; --axis) {
    for (const double side : {1, -1})
      cut |= clip(shape, limits[axis] * Vec4::UnitW() + side * Vec4::Unit(axis));
  }

  std::vector<Piece> pieces;
  for (int last = count - 1; last < static_cast<int>(shape.size()); ++last) {
    Piece& piece = pieces.emplace_back();
    piece.count = count;
    piece.point_radius = static_cast<int>(std::lround(point_size * kPixel / 2));
    piece.exact = !cut;
    const std::array corners{0, count == 3 ? last - 1 : last, last};
    for (int i = 0; i < 3; ++i) set_corner(piece, i, shape[corners[i]], window);
    for (int i = 0; piece.exact && i < 3; ++i)
      piece.positions[i] = Vec2(piece.snapped[i].x, piece.snapped[i].y);
  }
  return pieces;
}

}  // namespace rastrum::test
