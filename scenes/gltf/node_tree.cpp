#include <map>
#include <tuple>

#include <fmt/format.h>

#include <rastrum/scenes/gltf/node_tree.h>
#include <rastrum/scenes/json/values.h>

namespace rastrum::gltf {
namespace {

class TreeReader {
 public:
  explicit TreeReader(const Document& document)
      : document_(document),
        is_open_(document.nodes.size()),
        shape_at_(document.nodes.size()),
        tree_{Skeleton(document)} {}

  NodeTree read() {
    for (const size_t root : roots()) {
      NodeTree::Source source{root};
      ModelNode node = visit(source, Mat4::Identity(), 1);
      tree_.nodes.push_back(std::move(node));
      tree_.sources.push_back(std::move(source));
    }
    return std::move(tree_);
  }

 private:
  // A mesh's index, its node's if it is skinned, and its morph weights.
  using ShapeKey = std::tuple<size_t, std::optional<size_t>, std::vector<float>>;

  const JsonValue& node_at(size_t index) const { return document_.nodes.entries()[index]; }

  // Those of the default scene, or else of the first, or else all.
  std::vector<size_t> roots() const {
    std::vector<size_t> found;
    if (document_.scenes.size() == 0) {
      for (size_t i = 0; i < document_.nodes.size(); ++i) {
        if (!tree_.skeleton.parents[i]) found.push_back(i);
      }
      return found;
    }
    const auto chosen = document_.root.find("scene");
    const JsonValue& scene = chosen ? document_.scenes[*chosen] : document_.scenes.entries()[0];
    for (const JsonValue& node : scene.items_of("nodes")) found.push_back(document_.nodes.index(node));
    return found;
  }

  static void check_limit(const JsonValue& place, size_t count, size_t limit, std::string_view what) {
    if (count > limit)
      place.fail(fmt::format("the scene has more than {} {}, which is the limit", limit, what));
  }

  ModelNode visit(NodeTree::Source& source, const Mat4& parent, size_t depth) {
    const size_t index = source.node;
    const JsonValue& object = node_at(index);
    if (is_open_[index]) object.fail("this node is its own ancestor");
    check_limit(object, depth, ModelNode::kMaxDepth, "levels of nodes");
    check_limit(object, ++placements_, ModelNode::kMaxPlacements, "nodes and placed primitives");
    ModelNode node{.name = read_name(object), .transform = tree_.skeleton.transforms[index]};
    const Mat4 world = parent * node.transform;
    if (object.find("mesh")) place_mesh(object, node, source);
    if (const auto camera = object.find("camera"))
      tree_.cameras.push_back({document_.cameras.index(*camera), world, index});
    if (const auto extension = find_extension(object, kLights)) {
      tree_.lights.push_back({document_.lights.index((*extension)["light"]), world, index});
    }
    is_open_[index] = true;
    for (const JsonValue& child : object.items_of("children")) {
      source.children.push_back({document_.nodes.index(child)});
      node.children.push_back(visit(source.children.back(), world, depth + 1));
    }
    is_open_[index] = false;
    return node;
  }

  void place_mesh(const JsonValue& object, ModelNode& node, NodeTree::Source& source) {
    const JsonValue& mesh = document_.meshes[object["mesh"]];
    if (!shape_at_[source.node]) shape_at_[source.node] = shape_of(source.node, mesh);
    const size_t place = *shape_at_[source.node];
    const NodeTree::Shape& shape = tree_.shapes[place];
    check_limit(object, placements_ += shape.primitives.size(), ModelNode::kMaxPlacements,
                "nodes and placed primitives");
    check_limit(object, placed_elements_ += shape.elements, NodeTree::kMaxPlacedElements,
                "vertices and indices in its instances");
    if (node.name.empty()) node.name = read_name(mesh);
    if (object.find("skin")) {
      // Its pose takes a skinned mesh to the model's space, so no node may move it further.
      tree_.nodes.push_back({.name = node.name, .parts = shape.primitives});
      tree_.sources.push_back({source.node, place});
    } else {
      node.parts = shape.primitives;
      source.shape = place;
    }
  }

  size_t count_of(const std::optional<JsonValue>& accessor) const {
    return accessor ? read_size(document_.accessors[*accessor], "count") : 0;
  }

  // Each morph target, and each set of joints after the first, has a row for every vertex.
  static size_t count_deformations(const JsonValue& primitive) {
    size_t sets = 0;
    while (primitive["attributes"].find(fmt::format("JOINTS_{}", sets + 1))) ++sets;
    return sets + primitive.items_of("targets").size();
  }

  // Nodes that show a mesh in the same pose share its primitives.
  size_t shape_of(size_t index, const JsonValue& mesh) {
    const JsonValue& node = node_at(index);
    NodeTree::Shape shape;
    for (const JsonValue& weight : (node.find("weights") ? node : mesh).items_of("weights")) {
      shape.morph_weights.push_back(static_cast<float>(weight.number(kAnyNumber)));
    }
    const auto skin = node.find("skin");
    const auto [known, is_new] =
        shapes_.try_emplace({document_.meshes.index(node["mesh"]), skin ? std::optional(index) : std::nullopt,
                             shape.morph_weights},
                            tree_.shapes.size());
    if (!is_new) return known->second;
    if (skin) {
      const JsonValue& object = document_.skins[*skin];
      check_limit(object, placements_ += object["joints"].size(), ModelNode::kMaxPlacements,
                  "nodes and joints");
      shape.skin = tree_.skeleton.read_skin(document_, object);
      shape.skinned_node = index;
    }
    for (const JsonValue& primitive : mesh.items_of("primitives")) {
      shape.primitives.push_back(tree_.primitives.size());
      tree_.primitives.push_back({primitive, known->second});
      const size_t vertices = count_of(primitive["attributes"].find("POSITION"));
      const size_t elements = vertices + count_of(primitive.find("indices"));
      shape.elements += elements;
      check_limit(mesh, elements_ += elements + vertices * count_deformations(primitive),
                  NodeTree::kMaxElements, "vertices and indices");
    }
    tree_.shapes.push_back(std::move(shape));
    return known->second;
  }

  const Document& document_;
  std::vector<bool> is_open_;                    // Whether a node is being visited.
  std::vector<std::optional<size_t>> shape_at_;  // Of each node that has been.
  std::map<ShapeKey, size_t> shapes_;            // Places in the tree's.
  size_t placements_ = 0, elements_ = 0, placed_elements_ = 0;
  NodeTree tree_;
};

}  // namespace

NodeTree read_node_tree(const Document& document) { return TreeReader(document).read(); }

}  // namespace rastrum::gltf
