#pragma once

#include <optional>
#include <vector>

#include <rastrum/scenes/gltf/pose.h>
#include <rastrum/scenes/gltf/skeleton.h>
#include <rastrum/scenes/graph/model.h>

namespace rastrum::gltf {

// What the default scene places, and where.
struct NodeTree {
  // The most vertices and indices that a file's distinct primitives may have, and all their instances.
  static constexpr size_t kMaxElements = 500'000'000, kMaxPlacedElements = 5'000'000'000;

  struct Primitive {
    JsonValue object;
    size_t shape;  // A place in `shapes`.
  };

  // A mesh with one set of morph weights, and with the skin of one node if that has any.
  struct Shape {
    std::vector<uint32_t> primitives;  // Places in `primitives`.
    size_t elements = 0;               // Their vertices and indices.
    std::vector<float> morph_weights;
    std::optional<Skin> skin;
    size_t skinned_node = 0;

    Pose pose_in(const Skeleton& moment) const {
      if (!skin) return {morph_weights};
      return {morph_weights, moment.joint_matrices(*skin),
              moment.world(skinned_node).value_or(Mat4::Identity())};
    }
  };

  // Which of the file's nodes a ModelNode stands for, and which shape it shows.
  struct Source {
    size_t node;
    std::optional<size_t> shape{};
    std::vector<Source> children{};
  };

  // Something of the file's, by its index, with the transform from its own space to the model's.
  struct Placement {
    size_t index;
    Mat4 world;
    size_t node;
  };

  Skeleton skeleton;               // At rest.
  std::vector<ModelNode> nodes{};  // Their `parts` are places in `primitives`.
  std::vector<Source> sources{};   // A tree of the same form.
  std::vector<Primitive> primitives{};
  std::vector<Shape> shapes{};
  std::vector<Placement> cameras{}, lights{};
};

// Throws Error for a cycle, or a tree past the limits above or those of ModelNode. It reads no vertex.
NodeTree read_node_tree(const Document& document);

}  // namespace rastrum::gltf
