#include <fmt/format.h>

#include <rastrum/scenes/gltf/accessor.h>
#include <rastrum/scenes/gltf/skeleton.h>
#include <rastrum/scenes/graph/model.h>
#include <rastrum/scenes/json/values.h>

namespace rastrum::gltf {
namespace {

// glTF writes a matrix column by column, as Eigen stores it.
template <class T>
Mat4 affine_from(const std::array<T, 16>& columns) {
  Mat4 matrix = Eigen::Map<const Eigen::Matrix<T, 4, 4>>(columns.data()).template cast<double>();
  matrix.row(3) = Vec4::UnitW();
  return matrix;
}

}  // namespace

Stance read_stance(const JsonValue& node) {
  if (node.find("matrix")) return Stance::of(read_node_transform(node));
  Stance stance;
  read_if_given(node, "translation", stance.translation);
  if (const auto value = node.find("rotation"))
    stance.rotation = Quaternion(read_numbers<double, 4>(*value).data()).normalized();
  read_if_given(node, "scale", stance.scale);
  return stance;
}

Mat4 read_node_transform(const JsonValue& node) {
  const auto matrix = node.find("matrix");
  return matrix ? affine_from(read_numbers<double, 16>(*matrix)) : read_stance(node).matrix();
}

Skeleton::Skeleton(const Document& document) : parents(document.nodes.size()) {
  for (const JsonValue& node : document.nodes.entries()) {
    for (const JsonValue& child : node.items_of("children"))
      parents[document.nodes.index(child)] = transforms.size();
    transforms.push_back(read_node_transform(node));
  }
}

std::optional<Mat4> Skeleton::world(size_t node) const {
  Mat4 matrix = Mat4::Identity();
  size_t depth = 0;
  for (std::optional next = node; next; next = parents[*next]) {
    if (++depth > ModelNode::kMaxDepth) return std::nullopt;
    matrix = transforms[*next] * matrix;
  }
  return matrix;
}

std::vector<Mat4> Skeleton::joint_matrices(const Skin& skin) const {
  std::vector<Mat4> matrices = skin.inverse_binds;
  for (size_t i = 0; i < matrices.size(); ++i) matrices[i] = world(skin.joints[i]).value() * matrices[i];
  return matrices;
}

Skin Skeleton::read_skin(const Document& document, const JsonValue& object) const {
  Skin skin;
  for (const JsonValue& joint : object["joints"].items()) {
    if (!world(skin.joints.emplace_back(document.nodes.index(joint))))
      joint.fail(fmt::format("the scene has more than {} levels of nodes", ModelNode::kMaxDepth));
  }
  if (skin.joints.empty()) object.fail("a skin needs a joint");
  skin.inverse_binds.assign(skin.joints.size(), Mat4::Identity());
  if (const auto reference = object.find("inverseBindMatrices")) {
    const Accessor accessor(document, *reference, 16, 16);
    Elements elements = accessor.elements();
    if (elements.count < skin.joints.size()) reference->fail("there are fewer matrices than joints");
    elements.count = skin.joints.size();
    std::ranges::transform(elements.to_floats<16>(), skin.inverse_binds.begin(), affine_from<float>);
  }
  return skin;
}

}  // namespace rastrum::gltf
