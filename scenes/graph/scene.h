#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <rastrum/pipeline/pass.h>
#include <rastrum/scenes/graph/camera.h>
#include <rastrum/scenes/graph/model.h>

namespace rastrum {

struct Node {
  Mat4 transform = Mat4::Identity();  // This node's space to its parent's. Affine.
  std::shared_ptr<const Model> model{};
  std::shared_ptr<const NamedMaterial> material{};  // If set, replaces the materials of the model's parts.
  std::vector<Node> children{};
  std::string name{};
};

// kSorted draws opaque surfaces, then blended ones from far to near. kOrdered draws nodes depth-first.
enum class Transparency { kSorted, kOrdered };

struct PictureSize {
  int width = 1024, height = 768;

  double aspect() const { return static_cast<double>(width) / height; }
};

struct Scene {
  PictureSize size{};
  int samples = 1;
  Float4 background{0, 0, 0, 1};
  Color ambient{0, 0, 0};
  std::optional<Fog> fog{};
  Transparency transparency = Transparency::kSorted;
  std::vector<Camera> cameras{};
  std::vector<Light> lights{};
  std::vector<Light> camera_lights{};  // In eye space: they move with the camera.
  std::vector<Node> nodes{};
};

// Calls visit(draw) for every part of every node, depth-first. `parent` places the nodes in the world.
template <class Visit>
void for_each_draw(const std::vector<Node>& nodes, const Visit& visit, const Mat4* parent = nullptr) {
  for (const Node& node : nodes) {
    const Mat4 world = parent != nullptr ? Mat4(*parent * node.transform) : node.transform;
    if (node.model) {
      for (const Part& part : node.model->parts) {
        visit(Draw{part.mesh.get(), node.material ? node.material.get() : &part.material, world});
      }
    }
    if (!node.children.empty()) for_each_draw(node.children, visit, &world);
  }
}

}  // namespace rastrum
