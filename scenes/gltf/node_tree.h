#pragma once

#include <optional>
#include <vector>

#include <rastrum/scenes/gltf/pose.h>
#include <rastrum/scenes/graph/model.h>

namespace rastrum::gltf {

// What the default scene places, and where.
struct NodeTree {
  // The most vertices and indices that a file's distinct primitives may have, and all their instances.
  static constexpr size_t kMaxElements = 500'000'000, kMaxPlacedElements = 5'000'000'000;

  struct Primitive {
    JsonValue object;
    size_t pose;  // A place in `poses`, which only the primitives of one mesh share.
  };

  // Something of the file's, by its index, with the transform from its own space to the model's.
  struct Placement {
    size_t index;
    Mat4 world;
  };

  std::vector<ModelNode> nodes;  // Their `parts` are places in `primitives`.
  std::vector<Primitive> primitives;
  std::vector<Pose> poses;
  std::vector<Placement> cameras, lights;
};

// Throws Error for a cycle, or a tree past the limits above or those of ModelNode. It reads no vertex.
NodeTree read_node_tree(const Document& document);

}  // namespace rastrum::gltf
