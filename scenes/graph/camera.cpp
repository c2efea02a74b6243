#include <algorithm>

#include <rastrum/math/elementary.h>
#include <rastrum/math/transform.h>
#include <rastrum/scenes/graph/camera.h>

namespace rastrum {

Intrinsics Intrinsics::resized(PictureSize from, PictureSize to) const {
  const double x = static_cast<double>(to.width) / from.width,
               y = static_cast<double>(to.height) / from.height;
  return {fx * x, fy * y, (cx + 0.5) * x - 0.5, (cy + 0.5) * y - 0.5};
}

Mat4 flip_y_and_z(const Mat4& from_world) { return scaling({1, -1, -1}) * from_world; }

Intrinsics Camera::intrinsics_for(PictureSize size) const {
  const double focal = size.height / (2 * tan_degrees(fov / 2));
  return intrinsics.value_or(Intrinsics{focal, focal, (size.width - 1) / 2.0, (size.height - 1) / 2.0});
}

Mat4 Camera::view_matrix() const { return look_at(eye, target, up); }

Mat4 Camera::projection_matrix(PictureSize size, const DepthRange& planes) const {
  if (intrinsics) {
    const auto [fx, fy, cx, cy] = *intrinsics;
    const double x_unit = planes.near / fx, y_unit = planes.near / fy;  // A pixel on the near plane.
    return frustum({-(cx + 0.5) * x_unit, (size.width - cx - 0.5) * x_unit,
                    -(size.height - cy - 0.5) * y_unit, (cy + 0.5) * y_unit, planes.near, planes.far});
  }
  const double aspect = size.aspect();
  if (projection == Projection::kPerspective) return perspective(fov, aspect, planes.near, planes.far);
  const double top = height / 2;
  return orthographic({-top * aspect, top * aspect, -top, top, planes.near, planes.far});
}

DepthRange Camera::planes_around(const DepthRange& occupied) const {
  constexpr double kMargin = 0.01;
  const double distance = (target - eye).norm();
  const double deepest = occupied.far > 0 ? occupied.far * (1 + kMargin) : distance;
  DepthRange planes{0, far.value_or(deepest)};

  // Depth precision falls with the near distance, so a scene that reaches the eye is cut a little before it.
  const double nearest =
      projection == Projection::kPerspective ? std::min(planes.far / 1000, distance / 100) : 0;
  planes.near = near.value_or(std::max(occupied.near - kMargin * std::min(occupied.near, deepest), nearest));

  if (planes.near < planes.far) return planes;
  // The whole scene lies beyond the one plane that is set. Any valid range shows nothing.
  return near ? DepthRange{*near, 2 * *near} : DepthRange{planes.far / 2, planes.far};
}

}  // namespace rastrum
