#pragma once

#include <array>
#include <optional>

#include "oracle/reference_texture.h"
#include "oracle/test_scene.h"

namespace rastrum::test {

// The colour of one object's surface: lighting, texture and fog, in world space and in double.
class ReferenceShader {
 public:
  // Lit triangles need normals, unless they are flat.
  ReferenceShader(const Pass& pass, const Object& object);

  // Moves on to the primitive with these vertices.
  void begin(const std::array<uint32_t, 3>& indices, bool is_triangle);

  Vec4 clip_position(int corner) const;
  bool mirrored() const { return mirrored_; }

  // RGBA at a point given by the weights of the corners, and their changes from one pixel to the next.
  Vec4 color(const Vec3& weights, const Vec3& per_x, const Vec3& per_y, bool front) const;

 private:
  struct Lighting {
    Vec3 lit, shine;
  };

  Lighting light(const Vec3& position, const Vec3& normal, const Vec3& vertex_color) const;
  Lighting light_at(const Vec3& weights, double side) const;
  Vec3 fogged(const Vec3& rgb, const Vec3& position) const;

  const Pass& pass_;
  const Object& object_;
  Vec3 eye_;
  Mat3 normal_matrix_;
  bool mirrored_;
  std::optional<ReferenceTexture> texture_;

  // The primitive, with a column for each corner.
  Shading shading_ = Shading::kUnlit;
  Mat3 positions_, normals_, colors_, uvs_;
  Vec3 alphas_;
};

}  // namespace rastrum::test
