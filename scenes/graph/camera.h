#pragma once

#include <optional>

#include <rastrum/math/vector.h>

namespace rastrum {

// Distances from the eye along the viewing axis.
struct DepthRange {
  double near, far;
};

struct Camera {
  enum class Projection { kPerspective, kOrthographic };

  Vec3 eye{0, 0, 1}, target{0, 0, 0}, up{0, 1, 0};
  Projection projection = Projection::kPerspective;
  double fov = 45;                      // Vertical, in degrees. For kPerspective.
  double height = 2;                    // The visible height. For kOrthographic.
  std::optional<double> near{}, far{};  // If unset, fitted to the scene in every frame.

  // World space to eye space.
  Mat4 view_matrix() const;
  // Eye space to clip space, for a picture `aspect` times as wide as it is high.
  Mat4 projection_matrix(double aspect, const DepthRange& planes) const;
  // The near and far planes: those that are set, or else ones just around the depths that the scene occupies.
  DepthRange planes_around(const DepthRange& occupied) const;
};

}  // namespace rastrum
