#include <algorithm>

#include <rastrum/math/transform.h>
#include <rastrum/scenes/graph/camera.h>

namespace rastrum {

Mat4 Camera::view_matrix() const { return look_at(eye, target, up); }

Mat4 Camera::projection_matrix(double aspect, const DepthRange& planes) const {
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
