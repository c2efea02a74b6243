#include <algorithm>
#include <limits>

#include <rastrum/math/elementary.h>
#include <rastrum/math/transform.h>
#include <rastrum/scenes/graph/framing.h>

namespace rastrum {
namespace {

constexpr double kFov = 30;
constexpr double kFill = 0.9;  // The share of the picture's width or height that the scene takes.
// A scene with more vertices is framed by its bounding boxes, which is quick but leaves more room.
constexpr size_t kMostVertices = 20'000'000;

// How far the scene reaches along each of several directions, which are the rows of a matrix.
using Directions = Eigen::Matrix<double, 6, 3>;
using Reach = Eigen::Matrix<double, 6, 1>;

Reach reach_of(const Scene& scene, const Directions& directions) {
  size_t vertices = 0;
  for_each_draw(scene.nodes, [&](const Draw& draw) { vertices += draw.mesh->data().positions.size(); });

  Reach reach = Reach::Constant(-std::numeric_limits<double>::infinity());
  for_each_draw(scene.nodes, [&](const Draw& draw) {
    const auto& [low, high] = draw.mesh->bounds();
    if (low[0] > high[0]) return;
    const MeshData& data = draw.mesh->data();
    const Directions local = directions * draw.model.topLeftCorner<3, 3>();
    const Reach offset = directions * draw.model.topRightCorner<3, 1>();
    const auto include = [&](const Vec3& point) {
      const Reach along = local * point + offset;
      if (std::isfinite(along.sum())) reach = reach.cwiseMax(along);
    };
    if (vertices <= kMostVertices) {
      for (const auto& [x, y, z] : data.positions) include(Vec3(x, y, z) + Vec3(data.origin.data()));
      return;
    }
    for (const double x : {low[0], high[0]}) {
      for (const double y : {low[1], high[1]}) {
        for (const double z : {low[2], high[2]}) include({x, y, z});
      }
    }
  });
  return reach;
}

}  // namespace

// Each side of the view pyramid is pushed in until it touches the scene. Two opposite sides then meet in a
// line, and the eye stands on the one that is farther back.
Camera framing_camera(const Scene& scene, const Viewpoint& viewpoint) {
  const Mat3 to_world =
      (rotation(Vec3::UnitY(), viewpoint.azimuth) * rotation(Vec3::UnitX(), -viewpoint.elevation))
          .topLeftCorner<3, 3>();
  const double slope_y = kFill * tan_degrees(kFov / 2), slope_x = slope_y * scene.size.aspect();
  const Directions outward{{1, 0, slope_x},  {-1, 0, slope_x}, {0, 1, slope_y},
                           {0, -1, slope_y}, {0, 0, 1},        {0, 0, -1}};
  Reach reach = reach_of(scene, outward * to_world.transpose());
  if (!reach.allFinite()) reach.setZero();
  const double right = reach[0], left = reach[1], top = reach[2], bottom = reach[3];
  const double front = reach[4], back = -reach[5], middle = (front + back) / 2;

  // The last term keeps the eye off a model that points straight at it.
  const double eye_z =
      std::max({(right + left) / (2 * slope_x), (top + bottom) / (2 * slope_y), 2 * front - middle});
  const Vec3 target = to_world * Vec3((right - left) / 2, (top - bottom) / 2, middle);
  const double rounding = 1e-12 * target.norm();  // A lone point has no size to go by.
  const double distance = eye_z - middle > rounding ? eye_z - middle : std::max(target.norm(), 1.0);
  return {.eye = target + distance * to_world.col(2), .target = target, .up = to_world.col(1), .fov = kFov};
}

}  // namespace rastrum
