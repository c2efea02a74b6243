#pragma once

#include <rastrum/math/aligned_vector.h>
#include <rastrum/scenes/shapes/solids/csg.h>

namespace rastrum::shapes {

// The triangles of all the meshes in a tree of solids, in its space, with every attribute that any of them
// has.
struct SolidSources {
  struct Vertex {
    Vec3 position, normal;
    Vec4 tangent, color;
    Eigen::Vector2d uv;
  };

  // Throws Error if there are too many leaves or triangles, or a vertex is too far out.
  explicit SolidSources(const Solid& solid);

  size_t leaf_count() const { return first_vertices.size() - 1; }

  AlignedVector<Vertex> vertices;
  AlignedVector<std::array<uint32_t, 3>> triangles;
  // Where each leaf's vertices and triangles start, and then the ends.
  std::vector<size_t> first_vertices{0}, first_triangles{0};
  bool has_uvs = false, has_colors = false, has_tangents = true;
};

}  // namespace rastrum::shapes
