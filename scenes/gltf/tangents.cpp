#include <Eigen/Geometry>

#include <rastrum/scenes/gltf/tangents.h>
#include <rastrum/scenes/models/submesh.h>
#include <rastrum/scenes/models/xyz.h>

namespace rastrum::gltf {
namespace {

struct FaceTangent {
  Vec3 direction;
  float sign;  // -1 if the map is mirrored, and 0 if it has no area on this face.
};

// Solves edge = du * tangent + dv * bitangent for two edges (Lengyel, "Computing tangent space basis vectors
// for an arbitrary mesh", 2001).
FaceTangent tangent_of(const MeshData& mesh, const uint32_t* corners, const UvMapping& mapping) {
  const std::vector<Float2>& uvs = mapping.set == 0 ? mesh.uvs : mesh.second_uvs;
  const auto edge = [&](int to) -> Vec3 {
    return xyz_of(mesh.positions[corners[to]]) - xyz_of(mesh.positions[corners[0]]);
  };
  const auto change = [&](int to, int axis) -> double {
    const Float2 &start = uvs[corners[0]], &end = uvs[corners[to]];
    return mapping.matrix[axis][0] * (end[0] - start[0]) + mapping.matrix[axis][1] * (end[1] - start[1]);
  };
  const double area = change(1, 0) * change(2, 1) - change(2, 0) * change(1, 1);
  const float sign = area > 0 ? 1.0F : area < 0 ? -1.0F : 0.0F;
  return {sign * (edge(1) * change(2, 1) - edge(2) * change(1, 1)).normalized(), sign};
}

}  // namespace

void add_tangents(MeshData& triangles, const UvMapping& mapping) {
  std::vector<Float4> sums(triangles.positions.size());
  std::vector<uint32_t> mirror_of(sums.size());  // 0 until the vertex is split.
  for (size_t first = 0; first < triangles.indices.size(); first += 3) {
    const FaceTangent face = tangent_of(triangles, &triangles.indices[first], mapping);
    if (face.sign == 0) continue;
    for (uint32_t& vertex : std::span(triangles.indices).subspan(first, 3)) {
      if (sums[vertex][3] == -face.sign) {
        if (mirror_of[vertex] == 0) {
          mirror_of[vertex] = sums.size();
          append_vertex(triangles, vertex, triangles);
          sums.emplace_back();
        }
        vertex = mirror_of[vertex];
      }
      set_xyz(sums[vertex], xyz_of(sums[vertex]) + face.direction);
      sums[vertex][3] = face.sign;
    }
  }
  for (size_t i = 0; i < sums.size(); ++i) {
    const Vec3 normal = xyz_of(triangles.normals[i]).normalized(), sum = xyz_of(sums[i]);
    const Vec3 flattened = sum - normal.dot(sum) * normal;
    set_xyz(sums[i],
            flattened.squaredNorm() > 0 ? Vec3(flattened.normalized()) : Vec3(normal.unitOrthogonal()));
    if (sums[i][3] == 0) sums[i][3] = 1;
  }
  triangles.tangents = std::move(sums);
}

}  // namespace rastrum::gltf
