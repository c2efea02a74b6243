#pragma once

#include <optional>
#include <vector>

#include <rastrum/math/vector.h>
#include <rastrum/pipeline/fog.h>
#include <rastrum/pipeline/material.h>
#include <rastrum/pipeline/mesh/mesh.h>

namespace rastrum {

// A light in world space.
struct Light {
  enum class Type { kDirectional, kPoint, kSpot };

  Type type = Type::kDirectional;
  Color color{1, 1, 1};
  Vec3 direction{0, 0, -1};     // The way the light travels. For kDirectional and kSpot.
  Vec3 position{0, 0, 0};       // For kPoint and kSpot.
  Float3 attenuation{1, 0, 0};  // Divides the colour by a + b * distance + c * distance^2.
  float cutoff = 45;            // Half the angle of a spot's cone, in degrees.
  float exponent = 0;           // Inside the cone, the colour is scaled by cos^exponent.
  // As in glTF: a spot fades smoothly from this angle out to `cutoff`, and any but a directional light to
  // nothing at `range`.
  std::optional<float> inner_cutoff{}, range{};
};

// One mesh, placed and painted. The mesh and material must outlive the call that draws them.
struct Draw {
  const Mesh* mesh = nullptr;
  const Material* material = nullptr;
  Mat4 model = Mat4::Identity();  // Object space to world space. Affine.
};

// Draws seen through one camera. The picture is as if they were drawn in order, one primitive at a time.
// A frame is one or more passes over a framebuffer.
struct Pass {
  Mat4 view = Mat4::Identity();        // World space to eye space. A rotation and a translation.
  Mat4 projection = Mat4::Identity();  // Eye space to clip space.
  Color ambient{0, 0, 0};
  std::vector<Light> lights{};
  std::optional<Fog> fog{};
  std::vector<Draw> draws{};

  // The exception to that order: a run of blended draws that write no depth is blended from far to near at
  // each sample, also where surfaces intersect.
  bool sort_blended = false;

  // RGBA, not premultiplied. If unset, the pass draws over the samples that the last one kept.
  std::optional<Float4> background = Float4{0, 0, 0, 1};
  // Stores every sample's colour and depth in the framebuffer, for a later pass or for reading depth.
  bool keep_samples = false;
};

}  // namespace rastrum
