#pragma once

// What the reference knows about a surface before it is coloured. Everything is in world space unless named.

#include <array>

#include "oracle/reference_texture.h"
#include "oracle/test_scene.h"

namespace rastrum::test {

// Where a fragment lies on its primitive.
struct Site {
  Vec2 pixel;  // The centre.
  bool front;
  Footprint weights;                // Of the primitive's corners.
  std::optional<Footprint> sprite;  // It replaces the first texture coordinates.
  double share_covered = 1;         // Of the pixel, by a smooth line or point.
  Vec3 texel_error = Vec3::Zero();  // Of a relief, whose rounding a highlight magnifies.
  Vec3 parallax = Vec3::Zero();     // It is added to the first texture coordinates.
};

// A primitive, with a column for each corner.
struct Surface {
  using Rows4 = Eigen::Matrix<double, 4, 3, Eigen::DontAlign>;

  Mat3 object_positions, object_normals;
  Mat3 positions, normals;
  Rows4 colors, tangents;
  std::array<Mat3, 2> uvs;  // With 0 in the last row.

  Footprint uv_at(int set, const Site& site) const;
};

// An object's mesh after its vertex step.
MeshData stepped_mesh(const Object& object);

Surface surface_of(const MeshData& mesh, const Mat4& model, const std::array<uint32_t, 3>& indices,
                   const Rules& rules);

Footprint mapped(const UvMapping& mapping, const Footprint& uv);
Footprint operator*(const Mat3& matrix, const Footprint& footprint);

}  // namespace rastrum::test
