#include <map>

#include <Eigen/Geometry>

#include <rastrum/scenes/survey/census.h>
#include <rastrum/scenes/survey/edges.h>

namespace rastrum {
namespace {

void count_triangles(const Part& part, size_t copies, Census& census) {
  const MeshData& data = part.mesh->data();
  for (size_t i = 0; i < part.mesh->primitive_count(); ++i) {
    const auto corner = [&](int k) { return widened(data.positions[data.indices[3 * i + k]]); };
    census.triangles += copies;
    if (i == 0 || part.face_number(i) != part.face_number(i - 1)) census.faces += copies;
    if ((corner(1) - corner(0)).cross(corner(2) - corner(0)).isZero(0)) census.degenerate_triangles += copies;
  }
}

void count_model(const Model& model, size_t copies, Census& census) {
  census.objects += copies;
  for (const Part& part : model.parts) {
    const Topology topology = part.mesh->data().topology;
    if (topology == Topology::kTriangles) {
      count_triangles(part, copies, census);
    } else {
      (topology == Topology::kLines ? census.lines : census.points) += copies * part.mesh->primitive_count();
    }
  }
  const EdgeGraph graph = find_edges(model);
  census.vertices += copies * graph.distinct_positions;
  for (const Float3& position : graph.positions)
    census.non_finite_vertices += is_finite(position) ? 0 : copies;
  for (const EdgeGraph::Edge& edge : graph.edges) {
    if (edge.triangles == 1) census.open_edges += copies;
    if (edge.triangles > 2) census.non_manifold_edges += copies;
  }
}

}  // namespace

Census take_census(const Scene& scene) {
  std::map<const Model*, size_t> copies;
  for_each_object(scene.nodes, [&](const Node& node, const Mat4& /*world*/) { ++copies[node.model.get()]; });
  Census census;
  for (const auto& [model, count] : copies) count_model(*model, count, census);
  return census;
}

}  // namespace rastrum
