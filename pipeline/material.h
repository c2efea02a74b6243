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

// Which texture coordinates a texture takes.
struct UvMapping {
  int set = 0;                                           // 0 for MeshData::uvs, 1 for MeshData::second_uvs.
  std::array<Float3, 2> matrix{{{1, 0, 0}, {0, 1, 0}}};  // Its rows times (u, v, 1) are the new u and v.

  bool operator==(const UvMapping&) const = default;
};

struct TextureMap {
  std::shared_ptr<const Texture> texture{};  // Null if there is none.
  UvMapping mapping{};
};

// glTF's metallic-roughness model, with the Cook-Torrance highlight. The Material's `diffuse`, `texture` and
// vertex colours make the base colour; its `specular`, `shininess` and `ambient` are not used. Colours and
// lights are linear, the base and emissive textures are sRGB-encoded, and so is the result. A white light of
// 1 shows a matte surface that faces it in its base colour, as it does in the classic model. kGouraud counts
// as kPhong.
struct PhysicalSurface {
  float metallic = 1, roughness = 1;
  TextureMap metallic_roughness_map{};  // Blue scales `metallic`, and green `roughness`.
  TextureMap normal_map{};              // In tangent space. It needs MeshData::tangents, and smooth shading.
  float normal_scale = 1;
  TextureMap occlusion_map{};  // Red scales the ambient light.
  float occlusion_strength = 1;
  TextureMap emissive_map{};  // Scales the Material's `emissive`.
};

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
  UvMapping texture_mapping{};
  std::optional<PhysicalSurface> physical{};
  float alpha_cutoff = 0;  // Fragments with less alpha are dropped.
  Blend blend = Blend::kNone;
  Cull cull = Cull::kBack;
  DepthTest depth_test = DepthTest::kLess;
  std::optional<bool> depth_write{};  // If unset, true unless blended.
  float point_size = 1;               // The side of a point's square, in pixels.

  // Pushes triangles away, as OpenGL's polygon offset does, so that lines on them show: by the first number
  // times the greatest change of depth per pixel, plus the second times 2^-24. Negative numbers count as 0.
  Float2 depth_offset{0, 0};
  // Pushes back faces just far enough that a front face in the same place wins, whatever its triangles are.
  bool fronts_win = false;

  bool writes_depth() const { return depth_write.value_or(blend == Blend::kNone); }
};

}  // namespace rastrum
