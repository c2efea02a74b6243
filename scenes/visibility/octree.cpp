#include <bit>
#include <queue>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/graph/depths.h>
#include <rastrum/scenes/visibility/octree.h>

namespace rastrum {
namespace {

constexpr Mesh::Bounds kEmptyBounds{{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};

void extend_bounds(Mesh::Bounds& box, const Mesh::Bounds& other) {
  for (int axis = 0; axis < 3; ++axis) {
    box.low[axis] = std::min(box.low[axis], other.low[axis]);
    box.high[axis] = std::max(box.high[axis], other.high[axis]);
  }
}

// The planes of the view volume in world space (Gribb and Hartmann, 2001), with some slack for rounding.
class CullingVolume {
 public:
  static constexpr unsigned kAllPlanes = 0b111111, kOutside = ~0U;

  CullingVolume(const Mat4& to_clip, const Vec3& slack) {
    for (int i = 0; i < 6; ++i)
      planes_[i] = (1 + slack[i / 2]) * to_clip.row(3) + (i % 2 == 0 ? 1 : -1) * to_clip.row(i / 2);
  }

  // Those of the planes that cross the box, as bits, or kOutside.
  unsigned crossing(const Mesh::Bounds& box, unsigned planes) const {
    for (unsigned rest = planes; rest != 0; rest &= rest - 1) {
      const int plane = std::countr_zero(rest);
      const auto [least, most] = range_in_box(planes_[plane], box);
      if (most < 0) return kOutside;
      if (least >= 0) planes &= ~(1U << plane);
    }
    return planes;
  }

 private:
  std::array<Vec4, 6> planes_;
};

}  // namespace

// Finds objects in the graph. It multiplies their matrices as for_each_object() does, and keeps those on the
// way to the last one.
class Octree::Walker {
 public:
  Walker(const Octree& tree, const std::vector<Node>& nodes) : tree_(tree), nodes_(nodes) {}

  template <class Visit>
  void for_each_draw_of(uint32_t object, const Visit& visit) {
    auto [place, tag] = tree_.objects_[object];
    enter(place.parent);
    const Node& node = child(place.child);
    if (!node.model) fail();
    const Mat4 world = world_of(node);
    for (const Part& part : node.model->parts)
      visit(Draw{part.mesh.get(), &node.material_of(part), world, tag++});
  }

 private:
  struct Step {
    uint32_t branch;
    const Node* node;
    Mat4 world;
  };

  [[noreturn]] static void fail() { throw Error("the scene's nodes have changed since its octree was made"); }

  const Node& child(uint32_t index) const {
    const std::vector<Node>& nodes = path_.empty() ? nodes_ : path_.back().node->children;
    if (index >= nodes.size()) fail();
    return nodes[index];
  }

  Mat4 world_of(const Node& node) const {
    return path_.empty() ? node.transform : Mat4(path_.back().world * node.transform);
  }

  // A branch has a higher number than those above it.
  void enter(uint32_t branch) {
    if (branch == kRoot) return path_.clear();
    while (!path_.empty() && path_.back().branch > branch) path_.pop_back();
    if (!path_.empty() && path_.back().branch == branch) return;
    enter(tree_.branches_[branch].parent);
    const Node& node = child(tree_.branches_[branch].child);
    path_.push_back({branch, &node, world_of(node)});
  }

  const Octree& tree_;
  const std::vector<Node>& nodes_;
  std::vector<Step> path_;
};

Octree::Octree(const std::vector<Node>& nodes) : root_count_(nodes.size()) {
  uint32_t tag = 0;
  add_nodes(nodes, kRoot, nullptr, tag);
  if (!items_.empty()) cells_.push_back({.item_count = static_cast<uint32_t>(items_.size())});
  for (size_t index = 0; index < cells_.size(); ++index) divide(index);
}

void Octree::add_nodes(const std::vector<Node>& nodes, uint32_t parent, const Mat4* to_world, uint32_t& tag) {
  for (uint32_t child = 0; child < nodes.size(); ++child) {
    const Node& node = nodes[child];
    const Mat4 world = to_world != nullptr ? Mat4(*to_world * node.transform) : node.transform;
    if (node.model) {
      add_object(node, world);
      objects_.push_back({{parent, child}, tag});
      tag += node.model->parts.size();
    }
    if (node.children.empty()) continue;
    branches_.push_back({parent, child});
    add_nodes(node.children, branches_.size() - 1, &world, tag);
  }
}

void Octree::add_object(const Node& node, const Mat4& world) {
  Item item{kEmptyBounds, static_cast<uint32_t>(objects_.size())};
  bool is_bounded = !node.model->parts.empty();
  for (const Part& part : node.model->parts) {
    const Material& material = node.material_of(part);
    widest_ = std::max({widest_, material.line_width, material.point_size});
    Mesh::Bounds box{};
    for (int axis = 0; axis < 3; ++axis) {
      const auto [least, most] = range_in_box(world.row(axis), part.mesh->bounds());
      const double rounding = 1e-12 * (std::abs(least) + std::abs(most)) + 1e-6 * (most - least);
      box.low[axis] = least - rounding;
      box.high[axis] = most + rounding;
      is_bounded &= std::isfinite(rounding) && !material.vertex_step;
    }
    extend_bounds(item.box, box);
  }
  if (is_bounded) {
    items_.push_back(item);
  } else {
    unbounded_.push_back(item.object);
  }
}

// Halves the box of the items' centres on each axis.
void Octree::divide(size_t index) {
  constexpr size_t kMostInLeaf = 8;
  const std::span items(&items_[cells_[index].first_item], cells_[index].item_count);
  const auto centre = [](const Item& item) {
    const auto& [low, high] = item.box;
    return Double3{(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, (low[2] + high[2]) / 2};
  };
  Mesh::Bounds box = kEmptyBounds, centres = kEmptyBounds;
  for (const Item& item : items) {
    extend_bounds(box, item.box);
    extend_bounds(centres, {centre(item), centre(item)});
  }
  cells_[index].box = box;
  if (items.size() <= kMostInLeaf) return;

  const Double3 middle = centre({centres, 0});
  std::array<Item*, 9> starts{items.data()};
  starts[8] = items.data() + items.size();
  for (int axis = 0, step = 8; axis < 3; ++axis, step /= 2) {
    const auto is_low = [&](const Item& item) { return centre(item)[axis] < middle[axis]; };
    for (int i = 0; i < 8; i += step)
      starts[i + step / 2] = std::partition(starts[i], starts[i + step], is_low);
  }
  if (starts[7] == starts[0]) return;  // All have the same centre.
  cells_[index].first_child = cells_.size();
  for (int i = 0; i < 8; ++i) {
    if (starts[i] == starts[i + 1]) continue;
    cells_.push_back({.first_item = static_cast<uint32_t>(starts[i] - items_.data()),
                      .item_count = static_cast<uint32_t>(starts[i + 1] - starts[i])});
    ++cells_[index].child_count;
  }
}

// Branch and bound: cells are opened, the most promising first, while they may hold a new extreme.
DepthRange Octree::occupied_depths(const std::vector<Node>& nodes, const Mat4& view) const {
  OccupiedDepths occupied;
  Walker walker(*this, nodes);
  const auto include = [&](uint32_t object) {
    walker.for_each_draw_of(object, [&](const Draw& draw) { occupied.include(draw, view); });
  };
  for (const uint32_t object : unbounded_) include(object);
  if (cells_.empty()) return occupied;

  for (const bool seeks_far : {false, true}) {
    const auto reach = [&](const DepthRange& depths) {
      return depths.far <= 0 ? -HUGE_VAL : seeks_far ? depths.far : -depths.near;
    };
    const auto promise = [&](const Mesh::Bounds& box) { return reach(range_in_box(-view.row(2), box)); };
    std::priority_queue<std::pair<double, uint32_t>> waiting;
    waiting.emplace(promise(cells_[0].box), 0);
    while (!waiting.empty() && waiting.top().first > reach(occupied)) {
      const Cell& cell = cells_[waiting.top().second];
      waiting.pop();
      for (uint32_t i = cell.first_child; i < cell.first_child + cell.child_count; ++i)
        waiting.emplace(promise(cells_[i].box), i);
      if (cell.child_count > 0) continue;
      for (const Item& item : items_of(cell)) {
        if (promise(item.box) > reach(occupied)) include(item.object);
      }
    }
  }
  return occupied;
}

void Octree::collect_draws(const std::vector<Node>& nodes, const Mat4& to_clip, const Rectangle& viewport,
                           std::vector<Draw>& draws) const {
  const double margin = widest_ + 4;
  const CullingVolume volume(to_clip, {margin / viewport.width, margin / viewport.height, 1e-5});
  // A bit for each, which puts them back in order.
  std::vector<uint64_t> in_view(divide_up<size_t>(objects_.size(), 64));
  const auto mark = [&](uint32_t object) { in_view[object / 64] |= uint64_t{1} << object % 64; };
  for (const uint32_t object : unbounded_) mark(object);

  std::vector<std::pair<uint32_t, unsigned>> waiting;  // Cells, and the planes that cross their parents.
  if (!cells_.empty()) waiting.emplace_back(0, CullingVolume::kAllPlanes);
  while (!waiting.empty()) {
    const Cell& cell = cells_[waiting.back().first];
    const unsigned planes = volume.crossing(cell.box, waiting.back().second);
    waiting.pop_back();
    if (planes == CullingVolume::kOutside) continue;
    if (planes != 0 && cell.child_count > 0) {
      for (uint32_t i = 0; i < cell.child_count; ++i) waiting.emplace_back(cell.first_child + i, planes);
      continue;
    }
    for (const Item& item : items_of(cell)) {
      if (volume.crossing(item.box, planes) != CullingVolume::kOutside) mark(item.object);
    }
  }

  Walker walker(*this, nodes);
  for (size_t word = 0; word < in_view.size(); ++word) {
    for (uint64_t bits = in_view[word]; bits != 0; bits &= bits - 1)
      walker.for_each_draw_of(64 * word + std::countr_zero(bits),
                              [&](const Draw& draw) { draws.push_back(draw); });
  }
}

}  // namespace rastrum
