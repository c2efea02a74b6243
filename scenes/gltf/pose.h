#pragma once

#include <vector>

#include <rastrum/math/vector.h>
#include <rastrum/pipeline/mesh/mesh_data.h>
#include <rastrum/scenes/gltf/vertex_source.h>

namespace rastrum::gltf {

// How a node bends its mesh when no animation plays.
struct Pose {
  std::vector<float> morph_weights{};
  std::vector<Mat4> joints{};  // Each takes the mesh to the space of the whole model. Empty without a skin.
};

// Adds the primitive's morph targets to `mesh`, and then moves each vertex with its joints.
void apply_pose(const Pose& pose, const JsonValue& primitive, VertexSource& source, MeshData& mesh);

}  // namespace rastrum::gltf
