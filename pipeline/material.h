#pragma once

#include <memory>
#include <optional>

#include <rastrum/math/tuples.h>
#include <rastrum/pipeline/texture/texture.h>

namespace rastrum {

// Red, green and blue, from 0 to 1. A light's may be more.
using Color = Float3;

// Where the lighting equation is evaluated: nowhere, per triangle, per vertex or per pixel.
enum class Shading { kUnlit, kFlat, kGouraud, kPhong };
// kAlpha is source-over; kAdd adds colour times alpha. Unblended fragments are opaque.
enum class Blend { kNone, kAlpha, kAdd };
// Which faces are dropped. Counter-clockwise faces are the front.
enum class Cull { kBack, kFront, kNone };
// As in OpenGL, bits 0, 1 and 2 of the value let nearer, equal and farther fragments pass.
enum class DepthTest { kNever, kLess, kEqual, kLessEqual, kGreater, kNotEqual, kGreaterEqual, kAlways };

// How a surface looks, and the fixed-function state that it is drawn with.
struct Material {
  static constexpr float kMaxPointSize = 1024;

  Shading shading = Shading::kPhong;
  Color diffuse{1, 1, 1};
  std::optional<Color> ambient{};  // Takes the place of `diffuse` in the ambient term.
  Color specular{0, 0, 0};
  float shininess = 32;
  Color emissive{0, 0, 0};
  float opacity = 1;
  std::shared_ptr<const Texture> texture{};
  float alpha_cutoff = 0;  // Fragments with less alpha are dropped.
  Blend blend = Blend::kNone;
  Cull cull = Cull::kBack;
  DepthTest depth_test = DepthTest::kLess;
  std::optional<bool> depth_write{};  // If unset, true unless blended.
  float point_size = 1;               // The side of a point's square, in pixels.

  bool writes_depth() const { return depth_write.value_or(blend == Blend::kNone); }
};

}  // namespace rastrum
