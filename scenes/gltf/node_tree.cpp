#include <map>
#include <tuple>

#include <Eigen/Geometry>
#include <fmt/core.h>

#include <rastrum/math/transform.h>
#include <rastrum/scenes/gltf/node_tree.h>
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

Mat4 read_transform(const JsonValue& node) {
  if (const auto matrix = node.find("matrix")) return affine_from(read_numbers<double, 16>(*matrix));
  Mat4 transform = Mat4::Identity();
  if (const auto value = node.find("rotation")) {
    const auto [x, y, z, w] = read_numbers<double, 4>(*value);
    transform.topLeftCorner<3, 3>() = Eigen::Quaterniond(w, x, y, z).normalized().toRotationMatrix();
  }
  if (const auto value = node.find("scale")) transform *= scaling(read_vector(*value));
  if (const auto value = node.find("translation")) transform.topRightCorner<3, 1>() = read_vector(*value);
  return transform;
}

class TreeReader {
 public:
  explicit TreeReader(const Document& document)
      : document_(document), parents_(document.nodes.size()), is_open_(document.nodes.size()) {
    for (size_t i = 0; i < parents_.size(); ++i) {
      transforms_.push_back(read_transform(node_at(i)));
      for (const JsonValue& child : node_at(i).items_of("children"))
        parents_[document.nodes.index(child)] = i;
    }
  }

  NodeTree read() {
    for (const size_t root : roots()) {
      ModelNode node = visit(root, Mat4::Identity(), 1);
      tree_.nodes.push_back(std::move(node));
    }
    return std::move(tree_);
  }

 private:
  // A mesh's index, its skin's, and its morph weights.
  using ShapeKey = std::tuple<size_t, std::optional<size_t>, std::vector<float>>;

  struct Shape {
    std::vector<uint32_t> primitives;
    size_t elements = 0;
  };

  const JsonValue& node_at(size_t index) const { return document_.nodes.entries()[index]; }

  // Those of the default scene, or else of the first, or else all.
  std::vector<size_t> roots() const {
    std::vector<size_t> found;
    if (document_.scenes.size() == 0) {
      for (size_t i = 0; i < parents_.size(); ++i) {
        if (!parents_[i]) found.push_back(i);
      }
      return found;
    }
    const auto chosen = document_.root.find("scene");
    const JsonValue& scene = chosen ? document_.scenes[*chosen] : document_.scenes.entries()[0];
    for (const JsonValue& node : scene.items_of("nodes")) found.push_back(document_.nodes.index(node));
    return found;
  }

  static void check_limit(const JsonValue& place, size_t count, size_t limit, std::string_view what) {
    if (count > limit) place.fail(fmt::format("the scene has more than {} {}", limit, what));
  }

  ModelNode visit(size_t index, const Mat4& parent, size_t depth) {
    const JsonValue& object = node_at(index);
    if (is_open_[index]) object.fail("this node is its own ancestor");
    check_limit(object, depth, ModelNode::kMaxDepth, "levels of nodes");
    check_limit(object, ++placements_, ModelNode::kMaxPlacements, "nodes and placed primitives");
    ModelNode node{.name = read_name(object), .transform = transforms_[index]};
    const Mat4 world = parent * node.transform;
    if (object.find("mesh")) place_mesh(object, node);
    if (const auto camera = object.find("camera"))
      tree_.cameras.push_back({document_.cameras.index(*camera), world});
    if (const auto extension = find_extension(object, kLights)) {
      tree_.lights.push_back({document_.lights.index((*extension)["light"]), world});
    }
    is_open_[index] = true;
    for (const JsonValue& child : object.items_of("children")) {
      node.children.push_back(visit(document_.nodes.index(child), world, depth + 1));
    }
    is_open_[index] = false;
    return node;
  }

  void place_mesh(const JsonValue& object, ModelNode& node) {
    const JsonValue& mesh = document_.meshes[object["mesh"]];
    const Shape& shape = shape_of(object, mesh);
    check_limit(object, placements_ += shape.primitives.size(), ModelNode::kMaxPlacements,
                "nodes and placed primitives");
    check_limit(object, placed_elements_ += shape.elements, NodeTree::kMaxPlacedElements,
                "vertices and indices in its instances");
    if (node.name.empty()) node.name = read_name(mesh);
    if (object.find("skin")) {
      // Joints alone place a skinned mesh: its node's transform does not count.
      tree_.nodes.push_back({.name = node.name, .parts = shape.primitives});
    } else {
      node.parts = shape.primitives;
    }
  }

  // Nodes that show a mesh in the same pose share its primitives.
  const Shape& shape_of(const JsonValue& node, const JsonValue& mesh) {
    Pose pose;
    for (const JsonValue& weight : (node.find("weights") ? node : mesh).items_of("weights")) {
      pose.morph_weights.push_back(static_cast<float>(weight.number(kAnyNumber)));
    }
    const auto skin = node.find("skin");
    const auto [known, is_new] = shapes_.try_emplace(
        {document_.meshes.index(node["mesh"]),
         skin ? std::optional(document_.skins.index(*skin)) : std::nullopt, pose.morph_weights});
    Shape& shape = known->second;
    if (!is_new) return shape;
    if (skin) pose.joints = read_joints(document_.skins[*skin]);
    for (const JsonValue& primitive : mesh.items_of("primitives")) {
      shape.primitives.push_back(tree_.primitives.size());
      tree_.primitives.push_back({primitive, tree_.poses.size()});
      for (const auto& reference : {primitive["attributes"].find("POSITION"), primitive.find("indices")}) {
        if (reference) shape.elements += read_size(document_.accessors[*reference], "count");
      }
    }
    check_limit(mesh, elements_ += shape.elements, NodeTree::kMaxElements, "vertices and indices");
    tree_.poses.push_back(std::move(pose));
    return shape;
  }

  std::vector<Mat4> read_joints(const JsonValue& skin) {
    std::vector<Mat4> joints;
    for (const JsonValue& joint : skin["joints"].items()) {
      check_limit(joint, ++placements_, ModelNode::kMaxPlacements, "nodes and joints");
      Mat4& world = joints.emplace_back(Mat4::Identity());
      size_t depth = 0;
      for (std::optional node = document_.nodes.index(joint); node; node = parents_[*node]) {
        check_limit(joint, ++depth, ModelNode::kMaxDepth, "levels of nodes");
        world = transforms_[*node] * world;
      }
    }
    if (joints.empty()) skin.fail("a skin needs a joint");
    if (const auto reference = skin.find("inverseBindMatrices")) {
      const Accessor accessor(document_, *reference, 16, 16);
      Elements elements = accessor.elements();
      if (elements.count < joints.size()) reference->fail("there are fewer matrices than joints");
      elements.count = joints.size();
      const auto matrices = elements.to_floats<16>();
      for (size_t i = 0; i < joints.size(); ++i) joints[i] *= affine_from(matrices[i]);
    }
    return joints;
  }

  const Document& document_;
  std::vector<Mat4> transforms_;
  std::vector<std::optional<size_t>> parents_;
  std::vector<bool> is_open_;  // Whether a node is being visited.
  std::map<ShapeKey, Shape> shapes_;
  size_t placements_ = 0, elements_ = 0, placed_elements_ = 0;
  NodeTree tree_;
};

}  // namespace

NodeTree read_node_tree(const Document& document) { return TreeReader(document).read(); }

}  // namespace rastrum::gltf
