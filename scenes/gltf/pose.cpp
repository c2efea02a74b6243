#include <fmt/core.h>

#include <rastrum/math/transform.h>
#include <rastrum/scenes/gltf/pose.h>
#include <rastrum/scenes/models/xyz.h>

namespace rastrum::gltf {
namespace {

void morph(const JsonValue& target, float weight, VertexSource& source, MeshData& mesh) {
  const auto displace = [&]<size_t kWidth>(std::string_view name, VertexSource::Rows<kWidth>& rows,
                                           size_t least = 3) {
    const auto reference = target.find(name);
    if (!reference || rows.empty()) return;
    const auto offsets = source.rows<kWidth>(*reference, least);
    for (size_t i = 0; i < rows.size(); ++i) {
      for (size_t axis = 0; axis < least; ++axis) rows[i][axis] += weight * offsets[i][axis];
    }
  };
  displace("POSITION", mesh.positions);
  displace("NORMAL", mesh.normals);
  displace("TANGENT", mesh.tangents);
  displace("COLOR_0", mesh.colors);
}

struct Influences {
  std::vector<Float4> joints, weights;
};

// Exporters round the weights, so they are divided by their sum. A vertex with none follows the first joint.
Mat4 blend_joints(const std::vector<Mat4>& joints, const std::vector<Influences>& sets, size_t vertex,
                  const JsonValue& primitive) {
  Mat4 sum = Mat4::Zero();
  for (const Influences& set : sets) {
    for (int i = 0; i < 4; ++i) {
      const double joint = set.joints[vertex][i], weight = set.weights[vertex][i];
      if (weight == 0) continue;
      if (!(joint >= 0 && joint < static_cast<double>(joints.size()))) {
        primitive.fail(
            fmt::format("vertex {} names joint {}, but the skin has {}", vertex, joint, joints.size()));
      }
      sum += weight * joints[static_cast<size_t>(joint)];
    }
  }
  return sum(3, 3) > 0 ? Mat4(sum / sum(3, 3)) : joints[0];
}

void skin(const std::vector<Mat4>& joints, const JsonValue& primitive, VertexSource& source, MeshData& mesh) {
  std::vector<Influences> sets;
  while (true) {
    Influences set{source.attribute<4>(fmt::format("JOINTS_{}", sets.size())),
                   source.attribute<4>(fmt::format("WEIGHTS_{}", sets.size()))};
    if (set.joints.empty() || set.weights.empty()) break;
    sets.push_back(std::move(set));
  }
  const Vec3 origin = joints[0].topRightCorner<3, 1>();
  mesh.origin = {origin.x(), origin.y(), origin.z()};
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    const Mat4 matrix = blend_joints(joints, sets, i, primitive);
    set_xyz(mesh.positions[i], transform_point(matrix, xyz_of(mesh.positions[i])) - origin);
    if (mesh.normals.empty()) continue;
    set_xyz(mesh.normals[i], (normal_matrix(matrix) * xyz_of(mesh.normals[i])).normalized());
    if (mesh.tangents.empty()) continue;
    set_xyz(mesh.tangents[i], transform_direction(matrix, xyz_of(mesh.tangents[i])).normalized());
  }
}

}  // namespace

void apply_pose(const Pose& pose, const JsonValue& primitive, VertexSource& source, MeshData& mesh) {
  const std::vector<JsonValue> targets = primitive.items_of("targets");
  for (size_t i = 0; i < std::min(targets.size(), pose.morph_weights.size()); ++i) {
    if (pose.morph_weights[i] != 0) morph(targets[i], pose.morph_weights[i], source, mesh);
  }
  if (!pose.joints.empty()) skin(pose.joints, primitive, source, mesh);
}

}  // namespace rastrum::gltf
