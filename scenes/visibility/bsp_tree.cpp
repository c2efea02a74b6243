#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include <Eigen/Geometry>
#include <tbb/parallel_for.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/visibility/bsp_tree.h>

namespace rastrum {
namespace {

// None for a point, a line, or a polygon too thin to say which way it faces.
std::optional<CuttingPlane> plane_through(const Polygon& polygon, double thickness) {
  const Vec3& first = polygon.corners[0].position;
  Vec3 normal = Vec3::Zero();
  for (size_t i = 2; i < polygon.corners.size(); ++i)
    normal += (polygon.corners[i - 1].position - first).cross(polygon.corners[i].position - first);
  if (!(normal.squaredNorm() > 0 && std::isfinite(normal.squaredNorm()))) return std::nullopt;
  normal.normalize();
  const CuttingPlane plane{normal, -normal.dot(first), thickness};
  return plane.side_of(polygon) == CuttingPlane::kWithin ? std::optional(plane) : std::nullopt;
}

// Tries a few planes on a sample of the polygons, for even halves and few cuts. The planes of a convex mesh
// split nothing off it, so those of the axes are tried too, through the median. Among a few polygons, any
// plane that cuts none will do.
std::optional<CuttingPlane> choose_cutting_plane(const std::vector<Polygon>& polygons, double thickness) {
  constexpr size_t kSample = 32, kOwnPlanes = 4, kLeastForAxes = 24, kCostOfCut = 3;
  const size_t count = polygons.size(), sampled = std::min(count, kSample);
  const auto sample = [&](size_t i) -> const Polygon& { return polygons[i * count / sampled]; };
  std::optional<CuttingPlane> best;
  size_t least_cost = SIZE_MAX;
  bool cuts_nothing = false;
  const auto consider = [&](const CuttingPlane& plane, bool must_separate) {
    std::array<size_t, 4> sides{};
    for (size_t i = 0; i < sampled; ++i) ++sides[plane.side_of(sample(i))];
    const auto [fewer, more] = std::minmax(sides[CuttingPlane::kFront], sides[CuttingPlane::kBack]);
    const size_t cost = more + kCostOfCut * sides[CuttingPlane::kBoth] / 2;
    if (cost >= least_cost || (must_separate && fewer == 0)) return;
    least_cost = cost;
    best = plane;
    cuts_nothing = sides[CuttingPlane::kBoth] == 0;
  };

  const size_t stride = (count + kOwnPlanes - 1) / kOwnPlanes;
  for (size_t i = 0; i < count; i += best ? stride : 1) {
    if (const auto plane = plane_through(polygons[i], thickness)) consider(*plane, false);
    if (count < kLeastForAxes && cuts_nothing) break;
  }
  for (int axis = 0; axis < 3 && best && count >= kLeastForAxes; ++axis) {
    std::array<double, kSample> places{};
    for (size_t i = 0; i < sampled; ++i) places[i] = sample(i).corners[0].position[axis];
    std::nth_element(places.begin(), places.begin() + sampled / 2, places.begin() + sampled);
    consider({Vec3::Unit(axis), -places[sampled / 2], thickness}, true);
  }
  return best;
}

}  // namespace

BspTree::BspTree(std::vector<Polygon> polygons) {
  Eigen::AlignedBox3d box;
  for (const Polygon& polygon : polygons) {
    for (const Polygon::Corner& corner : polygon.corners) box.extend(corner.position);
  }
  constexpr double kRounding = 1e-7;  // Of the meshes' floats.
  const double thickness = polygons.empty() ? 0 : kRounding * box.sizes().maxCoeff();
  cells_.push_back({std::move(polygons)});
  for (size_t first = 0; first < cells_.size();) {  // Level by level.
    std::vector<Halves> level(cells_.size() - first);
    tbb::parallel_for(size_t{0}, level.size(),
                      [&](size_t i) { level[i] = divide(cells_[first + i], thickness); });
    for (Halves& halves : level) {
      const uint32_t front = add_cell(std::move(halves[0])), back = add_cell(std::move(halves[1]));
      cells_[first].front = front;
      cells_[first++].back = back;
    }
  }
}

uint32_t BspTree::add_cell(std::vector<Polygon> polygons) {
  if (polygons.empty()) return kNone;
  cells_.push_back({std::move(polygons)});
  return cells_.size() - 1;
}

BspTree::Halves BspTree::divide(Cell& cell, double thickness) {
  if (cell.polygons.size() > 1) cell.plane = choose_cutting_plane(cell.polygons, thickness);
  if (!cell.plane) return {};
  comparisons_ += cell.polygons.size();
  // Most lie behind the plane of a convex part, so those stay where they are.
  std::vector<Polygon> front, back = std::exchange(cell.polygons, {});
  auto kept = back.begin();
  for (Polygon& polygon : back) {
    const CuttingPlane::Side side = cell.plane->side_of(polygon);
    if (side == CuttingPlane::kWithin || side == CuttingPlane::kFront) {
      (side == CuttingPlane::kFront ? front : cell.polygons).push_back(std::move(polygon));
      continue;
    }
    if (side == CuttingPlane::kBoth) {
      front.push_back(cell.plane->cut(polygon, CuttingPlane::kFront));
      polygon = cell.plane->cut(polygon, CuttingPlane::kBack);
      ++cuts_;
    }
    std::swap(*kept++, polygon);
  }
  back.erase(kept, back.end());
  if (cuts_ > kMaxCuts || comparisons_ > kMaxComparisons)
    throw Error("the scene is too tangled for a BSP tree; draw it with the z-buffer");
  return {std::move(front), std::move(back)};
}

// In-order traversal, on a stack of its own: a tree can be as deep as it has polygons.
std::vector<const Polygon*> BspTree::far_to_near(const Vec4& eye) const {
  const auto faces_eye = [&](const Cell& cell) {
    return cell.plane && cell.plane->normal.dot(eye.head<3>()) + cell.plane->offset * eye.w() > 0;
  };
  std::vector<const Polygon*> order;
  std::vector<const Cell*> waiting;
  for (uint32_t next = 0; next != kNone || !waiting.empty();) {
    if (next != kNone) {
      const Cell& cell = *waiting.emplace_back(&cells_[next]);
      next = faces_eye(cell) ? cell.back : cell.front;
      continue;
    }
    const Cell& cell = *waiting.back();
    waiting.pop_back();
    for (size_t i = cell.polygons.size(); i-- > 0;) order.push_back(&cell.polygons[i]);
    if (!cell.plane && cell.polygons.size() > 1) {
      std::ranges::stable_sort(std::span(order).last(cell.polygons.size()), {},
                               [](const Polygon* polygon) { return polygon->centre.z(); });
    }
    next = faces_eye(cell) ? cell.front : cell.back;
  }
  return order;
}

}  // namespace rastrum
