#include <algorithm>

#include <tbb/parallel_invoke.h>

#include <rastrum/scenes/shapes/solids/face_tree.h>

namespace rastrum::shapes {

LatticeBox LatticeBox::around(const Polyhedron& polyhedron, uint32_t face) {
  LatticeBox box;
  for (int i = 0; i < 3; ++i) box.include({polyhedron.corner(face, i), polyhedron.corner(face, i)});
  return box;
}

LatticeBox LatticeBox::around(const Polyhedron& polyhedron) {
  LatticeBox box;
  for (const LatticePoint& point : polyhedron.points) box.include({point, point});
  return box;
}

void LatticeBox::include(const LatticeBox& other) {
  for (int axis = 0; axis < 3; ++axis) {
    low[axis] = std::min(low[axis], other.low[axis]);
    high[axis] = std::max(high[axis], other.high[axis]);
  }
}

FaceTree::FaceTree(const Polyhedron& polyhedron, const LatticeBox& region) {
  std::vector<Node> leaves;
  reserve_large(leaves, polyhedron.faces.size());
  for (uint32_t face = 0; face < polyhedron.faces.size(); ++face) {
    if (const LatticeBox box = LatticeBox::around(polyhedron, face); box.touches(region))
      leaves.push_back({box, face, 1});
  }
  if (leaves.empty()) return;
  nodes_.resize(2 * leaves.size() - 1);
  fill_subtree(0, leaves);
}

void FaceTree::fill_subtree(size_t root, std::span<Node> leaves) {
  constexpr size_t kMostOnOneThread = 4096;
  if (leaves.size() == 1) {
    nodes_[root] = leaves[0];
    return;
  }
  LatticeBox box;
  for (const Node& leaf : leaves) box.include(leaf.box);
  nodes_[root] = {box, 0, static_cast<uint32_t>(2 * leaves.size() - 1)};
  int axis = 0;
  (to_vector(box.high) - to_vector(box.low)).maxCoeff(&axis);
  const size_t half = leaves.size() / 2;
  std::ranges::nth_element(leaves, leaves.begin() + half, {},
                           [&](const Node& leaf) { return leaf.box.low[axis] + leaf.box.high[axis]; });
  const auto fill_low = [&] { fill_subtree(root + 1, leaves.first(half)); };
  const auto fill_high = [&] { fill_subtree(root + 2 * half, leaves.subspan(half)); };
  if (leaves.size() > kMostOnOneThread) return tbb::parallel_invoke(fill_low, fill_high);
  fill_low();
  fill_high();
}

}  // namespace rastrum::shapes
