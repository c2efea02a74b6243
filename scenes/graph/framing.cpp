#include <algorithm>
#include <limits>

#include <Eigen/Geometry>

#include <rastrum/math/elementary.h>
#include <rastrum/math/transform.h>
#include <rastrum/pipeline/mesh/fold.h>
#include <rastrum/scenes/graph/framing.h>

namespace rastrum {
namespace {

constexpr double kFov = 30;
constexpr double kFramedShare = 0.9;  // The share of the picture's width or height that the scene takes.
// A scene with more vertices is framed by its bounding boxes, which is quick but leaves more room.
constexpr size_t kMostVertices = 40'000'000;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Gives every finite vertex, turned by `turn`, to a copy of `empty`, and merges the copies. The result must
// not depend on the order.
template <class Measure>
Measure measure(const Scene& scene, const Mat3& turn, const Measure& empty) {
  size_t vertices = 0;
  for_each_draw(scene.nodes, [&](const Draw& draw) { vertices += draw.mesh->data().positions.size(); });

  Measure whole = empty;
  for_each_draw(scene.nodes, [&](const Draw& draw) {
    const Mesh::Bounds& box = draw.mesh->bounds();
    if (box.low[0] > box.high[0]) return;
    const MeshData& data = draw.mesh->data();
    const Mat3 linear = turn * draw.model.topLeftCorner<3, 3>();
    const Vec3 origin(data.origin.data()), offset = turn * transform_point(draw.model, origin);
    const auto include = [&](const Vec3& position, Measure& part) {
      const Vec3 point = linear * position + offset;
      if (std::isfinite(point.sum())) part.include(point);
    };
    if (vertices > kMostVertices) {
      const Eigen::AlignedBox3d corners(Vec3(box.low.data()), Vec3(box.high.data()));
      for (int i = 0; i < 8; ++i) include(corners.corner(Eigen::AlignedBox3d::CornerType(i)) - origin, whole);
      return;
    }
    const auto add = [&](Measure& part, const Float3& position) {
      include({position[0], position[1], position[2]}, part);
    };
    const auto merged = [](Measure a, const Measure& b) {
      a.merge(b);
      return a;
    };
    whole.merge(fold(data.positions, empty, add, merged));
  });
  return whole;
}

// How far the scene reaches out through the six sides of a view volume that looks down -z. With slopes of 0,
// that is a box.
struct Reach {
  Vec3 slopes;  // Of the sides, on x and y; z is 0.
  Vec3 high = Vec3::Constant(-kInfinity), low = Vec3::Constant(kInfinity);

  void include(const Vec3& point) {
    high = high.cwiseMax(point + slopes * point.z());
    low = low.cwiseMin(point - slopes * point.z());
  }
  void merge(const Reach& other) {
    high = high.cwiseMax(other.high);
    low = low.cwiseMin(other.low);
  }
  bool empty() const { return low.z() > high.z(); }
  Vec3 middle() const { return (low + high) / 2; }
};

// The points that appear outermost from an eye, on each side of the picture.
struct Outermost {
  using Sighting = std::pair<double, double>;  // A point's slope away from the line of sight, and its depth.

  Vec3 eye;
  std::array<Sighting, 4> sides{{{-kInfinity, 1}, {-kInfinity, 1}, {-kInfinity, 1}, {-kInfinity, 1}}};

  void include(const Vec3& point) {
    const double depth = eye.z() - point.z();
    const Vec3 slope = (point - eye) * (1 / depth);
    merge({eye, {{{slope.x(), depth}, {-slope.x(), depth}, {slope.y(), depth}, {-slope.y(), depth}}}});
  }
  void merge(const Outermost& other) {
    for (size_t i = 0; i < sides.size(); ++i) {
      if (other.sides[i].first >= sides[i].first) sides[i] = std::max(sides[i], other.sides[i]);
    }
  }
  // How far to move the eye along x or y for the points on those sides to appear equally far out.
  double shift(int axis) const {
    const auto& [high, high_depth] = sides[2 * axis];
    const auto& [low, low_depth] = sides[2 * axis + 1];
    return (high - low) / (1 / high_depth + 1 / low_depth);
  }
};

// The columns are the camera's right, up and backward directions in the world.
Mat3 axes_of(const Vec3& up, const Viewpoint& viewpoint) {
  const Mat4 upright =
      up.y() == 0 ? rotation(Vec3::UnitY().cross(up), 90) : rotation(Vec3::UnitX(), up.y() > 0 ? 0 : 180);
  return (upright * rotation(Vec3::UnitY(), viewpoint.azimuth) *
          rotation(Vec3::UnitX(), -viewpoint.elevation))
      .topLeftCorner<3, 3>();
}

// The scene as seen from one viewpoint. Points are in the camera's axes, but measured from the world's
// origin.
class View {
 public:
  View(const Scene& scene, const Viewpoint& viewpoint)
      : scene_(scene),
        axes_(axes_of(scene.up, viewpoint)),
        projection_(viewpoint.projection),
        slopes_(Vec3(scene.size.aspect(), 1, 0) * kFramedShare * tan_degrees(kFov / 2)),
        reach_(measure(scene, axes_.transpose(), Reach{in_perspective() ? slopes_ : Vec3(0, 0, 0)})) {
    if (reach_.empty()) reach_.include({0, 0, 0});
  }

  Vec3 from_world(const Vec3& point) const { return axes_.transpose() * point; }
  Vec3 middle() const { return reach_.middle(); }

  // How far behind `target` the eye must stand for the sides of the view to clear the scene. An orthographic
  // camera sees what a perspective one sees at its target.
  double distance_for(const Vec3& target) const {
    const Vec3 beyond = (reach_.high - target).cwiseMax(target - reach_.low) - reach_.slopes * target.z();
    const double distance = std::max(beyond.x() / slopes_.x(), beyond.y() / slopes_.y());
    const double rounding = 1e-12 * target.norm();  // A lone point has no size to go by.
    if (std::max(distance, beyond.z()) <= rounding) return std::max(target.norm(), 1.0);
    // The last term keeps the eye off a model that points straight at it.
    return std::max(distance, (in_perspective() ? 2 : 0.01) * beyond.z());
  }

  // Two opposite sides touch the scene. Between the other two there is room, and perspective puts the middle
  // of the scene off the middle of the picture.
  Vec3 centred(Vec3 target, double distance) const {
    constexpr int kMostSteps = 4;
    if (!in_perspective()) return target;
    const Vec3 spread = slopes_ * (target.z() + distance), least = reach_.high - spread,
               most = reach_.low + spread;
    for (int step = 0; step < kMostSteps; ++step) {
      const Outermost seen = measure(scene_, axes_.transpose(), Outermost{target + Vec3(0, 0, distance)});
      const Vec3 shift(seen.shift(0), seen.shift(1), 0);
      if (!shift.allFinite()) break;
      target.head<2>() = (target + shift).cwiseMax(least).cwiseMin(most).head<2>();
      if (shift.norm() < distance / 100) break;
    }
    return target;
  }

  Camera camera(const Vec3& target, double distance) const {
    const double back = in_perspective() ? distance : distance + reach_.high.z() - reach_.low.z();
    return {.eye = axes_ * (target + Vec3(0, 0, back)),
            .target = axes_ * target,
            .up = axes_.col(1),
            .projection = projection_,
            .fov = kFov,
            .height = 2 * distance * tan_degrees(kFov / 2)};
  }

 private:
  bool in_perspective() const { return projection_ == Camera::Projection::kPerspective; }

  const Scene& scene_;
  Mat3 axes_;
  Camera::Projection projection_;
  Vec3 slopes_;
  Reach reach_;
};

}  // namespace

Camera framing_camera(const Scene& scene, const Viewpoint& viewpoint) {
  const View view(scene, viewpoint);
  const double distance = view.distance_for(view.middle());
  return view.camera(view.centred(view.middle(), distance), distance);
}

std::vector<Camera> turntable_cameras(const Scene& scene, const Viewpoint& start, int count) {
  const Mesh::Bounds box = bounds_of(scene).value_or(Mesh::Bounds{});
  const Vec3 centre = (Vec3(box.low.data()) + Vec3(box.high.data())) / 2;
  std::vector<View> views;
  double distance = 0;
  for (int i = 0; i < count; ++i) {
    const View& view = views.emplace_back(
        scene, Viewpoint{start.azimuth + 360.0 * i / count, start.elevation, start.projection});
    distance = std::max(distance, view.distance_for(view.from_world(centre)));
  }
  std::vector<Camera> cameras;
  cameras.reserve(views.size());
  for (const View& view : views) cameras.push_back(view.camera(view.from_world(centre), distance));
  return cameras;
}

std::optional<Mesh::Bounds> bounds_of(const Scene& scene) {
  const Reach box = measure(scene, Mat3::Identity(), Reach{Vec3::Zero()});
  if (box.empty()) return std::nullopt;
  return Mesh::Bounds{{box.low.x(), box.low.y(), box.low.z()}, {box.high.x(), box.high.y(), box.high.z()}};
}

}  // namespace rastrum
