#pragma once

#include <optional>

#include <rastrum/math/vector.h>

namespace rastrum {

struct PictureSize {
  int width = 1024, height = 768;

  double aspect() const { return static_cast<double>(width) / height; }
};

// A pinhole camera as OpenCV describes it, in pixels. Pixel centres are whole numbers, and y runs down.
struct Intrinsics {
  double fx, fy, cx, cy;

  // The same view in a picture of another size.
  Intrinsics resized(PictureSize from, PictureSize to) const;
};

// Distances from the eye along the viewing axis.
struct DepthRange {
  double near, far;
};

struct Camera {
  enum class Projection { kPerspective, kOrthographic };

  Vec3 eye{0, 0, 1}, target{0, 0, 0}, up{0, 1, 0};
  Projection projection = Projection::kPerspective;
  double fov = 45;                         // Vertical, in degrees. For kPerspective.
  double height = 2;                       // The visible height. For kOrthographic.
  std::optional<double> near{}, far{};     // If unset, fitted to the scene in every frame.
  std::optional<Intrinsics> intrinsics{};  // If set, they take the place of `fov`.

  // World space to eye space.
  Mat4 view_matrix() const;
  // Eye space to clip space.
  Mat4 projection_matrix(PictureSize size, const DepthRange& planes) const;
  // For kPerspective: those that are set, or else those that `fov` amounts to.
  Intrinsics intrinsics_for(PictureSize size) const;
  // The near and far planes: those that are set, or else ones just around the depths that the scene occupies.
  DepthRange planes_around(const DepthRange& occupied) const;
};

// Eye space has y up and z backwards; OpenCV's camera space has y down and z forwards. This turns a matrix
// into either space into the matrix into the other.
Mat4 flip_y_and_z(const Mat4& from_world);

}  // namespace rastrum
