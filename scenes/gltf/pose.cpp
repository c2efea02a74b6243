#include <Eigen/Geometry>
#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <rastrum/scenes/gltf/pose.h>
#include <rastrum/scenes/models/xyz.h>

namespace rastrum::gltf {

Deformer::Deformer(const Pose& pose, const JsonValue& primitive, VertexSource& source, const MeshData& mesh,
                   std::span<const size_t> uv_sets) {
  const std::vector<JsonValue> targets = primitive.items_of("targets");
  targets_.resize(std::min(targets.size(), pose.morph_weights.size()));
  for (size_t i = 0; i < targets_.size(); ++i) {
    const auto read = [&]<size_t kWidth>(std::string_view name, const VertexSource::Rows<kWidth>& moved) {
      Offsets offsets;
      const auto reference = targets[i].find(name);
      if (!reference || moved.empty()) return offsets;
      const auto rows = source.rows<kWidth>(*reference, std::min<size_t>(kWidth, 3), /*missing=*/0);
      for (uint32_t vertex = 0; vertex < rows.size(); ++vertex) {
        Float4 offset{};
        std::ranges::copy(rows[vertex], offset.begin());
        if (kWidth == 2) offset[1] = -offset[1];  // Our v runs up.
        if (offset != Float4{}) offsets.emplace_back(vertex, offset);
      }
      return offsets;
    };
    const auto read_uvs = [&](size_t set, const std::vector<Float2>& moved) {
      return set < uv_sets.size() ? read(fmt::format("TEXCOORD_{}", uv_sets[set]), moved) : Offsets();
    };
    if (pose.morph_weights[i] == 0) continue;
    targets_[i] = {
        read("POSITION", mesh.positions), read("NORMAL", mesh.normals), read("TANGENT", mesh.tangents),
        read("COLOR_0", mesh.colors),     read_uvs(0, mesh.uvs),        read_uvs(1, mesh.second_uvs)};
    for (auto& entry : targets_[i].tangents) entry.second[3] = 0;  // Handedness does not morph.
  }
  if (!pose.joints.empty()) read_influences(pose.joints.size(), primitive, source);
}

void Deformer::read_influences(size_t joints, const JsonValue& primitive, VertexSource& source) {
  while (true) {
    Influences set{source.attribute<4>(fmt::format("JOINTS_{}", influences_.size())),
                   source.attribute<4>(fmt::format("WEIGHTS_{}", influences_.size()))};
    if (set.joints.empty() || set.weights.empty()) return;
    for (size_t vertex = 0; vertex < set.joints.size(); ++vertex) {
      for (int i = 0; i < 4; ++i) {
        const double joint = set.joints[vertex][i];
        if (set.weights[vertex][i] != 0 && !(joint >= 0 && joint < static_cast<double>(joints)))
          primitive.fail(fmt::format("vertex {} names joint {}, but the skin has {}", vertex, joint, joints));
      }
    }
    influences_.push_back(std::move(set));
  }
}

void Deformer::apply(const Pose& pose, MeshData& mesh) const {
  for (size_t i = 0; i < std::min(targets_.size(), pose.morph_weights.size()); ++i) {
    const float weight = pose.morph_weights[i];
    if (weight == 0) continue;
    const auto displace = [&](auto& rows, const Offsets& offsets) {
      for (const auto& [vertex, offset] : offsets) {
        for (size_t axis = 0; axis < rows[vertex].size(); ++axis) rows[vertex][axis] += weight * offset[axis];
      }
    };
    displace(mesh.positions, targets_[i].positions);
    displace(mesh.normals, targets_[i].normals);
    displace(mesh.tangents, targets_[i].tangents);
    displace(mesh.colors, targets_[i].colors);
    displace(mesh.uvs, targets_[i].uvs);
    displace(mesh.second_uvs, targets_[i].second_uvs);
  }
  if (!targets_.empty()) {
    for (Float4& color : mesh.colors) {
      for (float& channel : color) channel = std::clamp(channel, 0.0F, 1.0F);
    }
  }
  if (!pose.joints.empty()) skin(influences_.empty() ? std::vector{pose.holder} : pose.joints, mesh);
}

// Exporters round the weights, so they are divided by their sum. A vertex with none follows the first joint.
inline Deformer::Affine Deformer::blend_joints(const std::vector<Affine>& joints, size_t vertex) const {
  Affine sum = Affine::Zero();
  double total = 0;
  for (const Influences& set : influences_) {
    for (int i = 0; i < 4; ++i) {
      const double weight = set.weights[vertex][i];
      if (weight != 0) sum += weight * joints[static_cast<uint32_t>(set.joints[vertex][i])];
      total += weight;
    }
  }
  return total > 0 ? Affine(sum * (1 / total)) : joints[0];
}

// Flattened, or each of Eigen's small operations is a call.
[[gnu::flatten]] void Deformer::skin_vertex(const std::vector<Affine>& joints, size_t vertex,
                                            MeshData& mesh) const {
  const Affine matrix = blend_joints(joints, vertex);
  const Vec3 x = matrix.col(0), y = matrix.col(1), z = matrix.col(2);
  const auto turned = [&](const auto& row) -> Vec3 { return row[0] * x + row[1] * y + row[2] * z; };
  set_xyz(mesh.positions[vertex], turned(mesh.positions[vertex]) + matrix.col(3));
  if (mesh.normals.empty()) return;
  // The cofactors are the inverse transpose times the determinant.
  Float3& normal = mesh.normals[vertex];
  const float sign = x.dot(y.cross(z)) < 0 ? -1 : 1;
  set_xyz(normal,
          sign * (normal[0] * y.cross(z) + normal[1] * z.cross(x) + normal[2] * x.cross(y)).normalized());
  if (mesh.tangents.empty()) return;
  set_xyz(mesh.tangents[vertex], turned(mesh.tangents[vertex]).normalized());
  mesh.tangents[vertex][3] *= sign;
}

void Deformer::skin(const std::vector<Mat4>& joints, MeshData& mesh) const {
  const Vec3 origin = joints[0].topRightCorner<3, 1>();
  mesh.origin = {origin.x(), origin.y(), origin.z()};
  std::vector<Affine> relative;
  relative.reserve(joints.size());
  for (const Mat4& joint : joints) relative.emplace_back(joint.topRows<3>()).col(3) -= origin;
  tbb::parallel_for(size_t{0}, mesh.positions.size(), [&](size_t i) { skin_vertex(relative, i, mesh); });
}

}  // namespace rastrum::gltf
