#pragma once

#include <vector>

#include <rastrum/math/vector.h>
#include <rastrum/pipeline/mesh/mesh_data.h>
#include <rastrum/scenes/gltf/vertex_source.h>

namespace rastrum::gltf {

// How a node bends its mesh at one moment.
struct Pose {
  std::vector<float> morph_weights{};
  std::vector<Mat4> joints{};  // Each takes the mesh to the space of the whole model. Empty without a skin.
  // With a skin, from the space of the mesh's own node to the model's. It places only the primitives that
  // have no joints, but it sets the winding of all.
  Mat4 holder = Mat4::Identity();
};

// A primitive's morph targets, and the joints that each of its vertices follows.
class Deformer {
 public:
  Deformer() = default;
  // It serves poses with as many joints as `pose`, whose weights are 0 wherever those of `pose` are.
  // `uv_sets` is as in VertexNeeds.
  Deformer(const Pose& pose, const JsonValue& primitive, VertexSource& source, const MeshData& mesh,
           std::span<const size_t> uv_sets);

  // Adds the morph targets to `mesh`, and then moves each vertex with its joints.
  void apply(const Pose& pose, MeshData& mesh) const;

 private:
  // Most targets move few vertices, so only those are listed.
  using Offsets = std::vector<std::pair<uint32_t, Float4>>;

  using Affine = Eigen::Matrix<double, 3, 4>;

  struct Target {
    Offsets positions, normals, tangents, colors, uvs, second_uvs;
  };

  struct Influences {
    std::vector<Float4> joints, weights;
  };

  void read_influences(size_t joints, const JsonValue& primitive, VertexSource& source);
  Affine blend_joints(const std::vector<Affine>& joints, size_t vertex) const;
  void skin_vertex(const std::vector<Affine>& joints, size_t vertex, MeshData& mesh) const;
  void skin(const std::vector<Mat4>& joints, MeshData& mesh) const;

  std::vector<Target> targets_;
  std::vector<Influences> influences_;
};

}  // namespace rastrum::gltf
