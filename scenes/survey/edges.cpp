#include <algorithm>

#include <tbb/parallel_for.h>

#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/scenes/survey/edges.h>
#include <rastrum/scenes/survey/grouping.h>

namespace rastrum {
namespace {

// A triangle's side: its lower end, its higher end, and the number of the triangle's face.
using Side = std::array<uint32_t, 3>;

void gather_positions(const Model& model, EdgeGraph& graph) {
  for (const Part& part : model.parts) {
    const MeshData& data = part.mesh->data();
    if (graph.positions.empty()) graph.origin = data.origin;
    for (Float3 position : data.positions) {
      for (int axis = 0; axis < 3; ++axis)
        position[axis] += static_cast<float>(data.origin[axis] - graph.origin[axis]);
      graph.positions.push_back(position);
    }
  }
}

// `welded` starts at the part's first position.
void add_sides(const Part& part, const uint32_t* welded, std::vector<Side>& sides) {
  const MeshData& data = part.mesh->data();
  if (data.topology != Topology::kTriangles) return;
  for (size_t i = 0; i < data.indices.size(); i += 3) {
    const uint32_t a = welded[data.indices[i]], b = welded[data.indices[i + 1]],
                   c = welded[data.indices[i + 2]];
    if (a == b || b == c || c == a) continue;
    for (const auto& [low, high] : {std::minmax(a, b), std::minmax(b, c), std::minmax(c, a)})
      sides.push_back({low, high, part.face_number(i / 3)});
  }
}

// By lower end first, which leaves only a few to sort at each position.
AlignedVector<Side> sorted_sides(const std::vector<Side>& sides, size_t positions) {
  AlignedVector<uint32_t> lower_ends(sides.size());
  std::ranges::transform(sides, lower_ends.begin(), [](const Side& side) { return side[0]; });
  const Grouping by_end(lower_ends, positions);
  AlignedVector<Side> sorted(sides.size());
  tbb::parallel_for(size_t{0}, positions, [&](size_t position) {
    const std::span group(sorted.data() + by_end.starts[position], by_end[position].size());
    std::ranges::transform(by_end[position], group.begin(), [&](uint32_t i) { return sides[i]; });
    std::ranges::sort(group);
  });
  return sorted;
}

}  // namespace

EdgeGraph find_edges(const Model& model) {
  EdgeGraph graph;
  gather_positions(model, graph);
  const AlignedVector<uint32_t> welded = weld_positions(graph.positions);
  for (size_t i = 0; i < welded.size(); ++i) graph.distinct_positions += welded[i] == i ? 1 : 0;

  size_t corners = 0;
  for (const Part& part : model.parts) corners += part.mesh->data().indices.size();
  std::vector<Side> unsorted;
  unsorted.reserve(corners);
  const uint32_t* next = welded.data();
  for (const Part& part : model.parts) {
    add_sides(part, next, unsorted);
    next += part.mesh->data().positions.size();
  }
  const AlignedVector<Side> sides = sorted_sides(unsorted, welded.size());
  graph.edges.reserve(sides.size() / 2);
  for (size_t i = 0; i < sides.size(); ++i) {
    const std::array ends{sides[i][0], sides[i][1]};
    if (graph.edges.empty() || graph.edges.back().ends != ends) graph.edges.push_back({ends, 0, false});
    ++graph.edges.back().triangles;
    graph.edges.back().is_diagonal |= i > 0 && sides[i] == sides[i - 1];
  }
  return graph;
}

}  // namespace rastrum
