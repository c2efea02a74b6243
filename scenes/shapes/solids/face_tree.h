#pragma once

#include <span>
#include <vector>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/scenes/shapes/solids/polyhedron.h>

namespace rastrum::shapes {

struct LatticeBox {
  LatticePoint low{INT64_MAX, INT64_MAX, INT64_MAX}, high{INT64_MIN, INT64_MIN, INT64_MIN};

  static LatticeBox around(const Polyhedron& polyhedron, uint32_t face);
  static LatticeBox around(const Polyhedron& polyhedron);

  void include(const LatticeBox& other);
  bool touches(const LatticeBox& other) const {
    return low[0] <= other.high[0] && low[1] <= other.high[1] && low[2] <= other.high[2] &&
           other.low[0] <= high[0] && other.low[1] <= high[1] && other.low[2] <= high[2];
  }
};

// A tree of bounding boxes over the faces of a polyhedron, halved at the median of the longest side.
class FaceTree {
 public:
  // It holds only the faces whose boxes touch `region`.
  FaceTree(const Polyhedron& polyhedron, const LatticeBox& region);

  // Calls visit(face) for each face whose box touches `box`, in no particular order.
  template <class Visit>
  void for_each_near(const LatticeBox& box, const Visit& visit) const {
    for (size_t i = 0; i < nodes_.size();) {
      const Node& node = nodes_[i];
      const bool touches = node.box.touches(box);
      if (touches && node.size == 1) visit(node.face);
      i += touches ? 1 : node.size;
    }
  }

 private:
  struct Node {
    LatticeBox box;
    uint32_t face;  // Of a leaf.
    uint32_t size;  // It and all below it, which follow it.
  };

  void fill_subtree(size_t root, std::span<Node> leaves);

  AlignedVector<Node> nodes_;
};

}  // namespace rastrum::shapes
