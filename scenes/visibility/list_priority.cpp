#include <algorithm>

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/gather.h>
#include <rastrum/scenes/models/submesh.h>
#include <rastrum/scenes/visibility/bsp_tree.h>
#include <rastrum/scenes/visibility/list_priority.h>
#include <rastrum/scenes/visibility/painters_order.h>
#include <rastrum/scenes/visibility/pass_polygons.h>

namespace rastrum {
namespace {

// As a fan of triangles, or a line. `own` are the vertices of its primitive.
void append_piece(const Polygon& piece, const MeshData& whole, std::span<const uint32_t> own,
                  MeshData& mesh) {
  const uint32_t first = mesh.positions.size();
  for (const Polygon::Corner& corner : piece.corners)
    append_mix(whole, {own[0], own[1], own.back()}, {corner.weights[0], corner.weights[1], corner.weights[2]},
               mesh);
  if (own.size() == 2) mesh.indices.insert(mesh.indices.end(), {first, first + 1});
  for (uint32_t i = first + 2; i < mesh.positions.size(); ++i)
    mesh.indices.insert(mesh.indices.end(), {first, i - 1, i});
}

MeshData mesh_of_run(const PolygonRun& run, const MeshData& whole) {
  const size_t count = corners_per_primitive(whole.topology);
  MeshData mesh{.topology = whole.topology, .origin = whole.origin};
  // Copying all the vertices at once takes less time than picking out many.
  const bool takes_all = run.size() * count >= whole.positions.size();
  if (takes_all) {
    mesh.positions = whole.positions;
    for_each_attribute([&](const char*, auto rows) { mesh.*rows = whole.*rows; });
  }
  mesh.indices.reserve(run.size() * count);
  for (const OrderedPolygon& polygon : run) {
    const std::span own(&whole.indices[polygon.primitive * count], count);
    if (polygon.piece != nullptr) {
      append_piece(*polygon.piece, whole, own, mesh);
      continue;
    }
    for (const uint32_t vertex : own) {
      mesh.indices.push_back(takes_all ? vertex : mesh.positions.size());
      if (!takes_all) append_vertex(whole, vertex, mesh);
    }
  }
  return mesh;
}

}  // namespace

void ListPriority::apply(HiddenSurfaces method, Pass& pass) {
  untested_.clear();
  meshes_.clear();
  if (method == HiddenSurfaces::kZBuffer) return;
  pass.sort_blended = false;
  size_t primitives = 0;
  for (Draw& draw : pass.draws) {
    Material& copy = untested_.try_emplace(draw.material, *draw.material).first->second;
    if (copy.depth_test != DepthTest::kNever) copy.depth_test = DepthTest::kAlways;
    draw.material = &copy;
    primitives += draw.mesh->primitive_count();
  }
  if (method == HiddenSurfaces::kNone) return;
  if (primitives > kMaxPrimitives) {
    throw Error(fmt::format(
        "the painter's algorithm and the BSP tree take at most {} primitives, and the scene has {}",
        kMaxPrimitives, primitives));
  }

  if (method == HiddenSurfaces::kPainter) return redraw(painters_order(pass), pass);

  const PassPolygons polygons(pass);
  const BspTree tree(
      gather_in_order<Polygon>(polygons.count(), [&](size_t begin, size_t end, std::vector<Polygon>& list) {
        polygons.for_each_between(begin, end, [&](const Polygon& polygon) { list.push_back(polygon); });
      }));
  std::vector<OrderedPolygon> order;
  for (const Polygon* polygon : tree.far_to_near(polygons.eye()))
    order.push_back(OrderedPolygon::of(*polygon, pass));
  redraw(order, pass);
}

void ListPriority::redraw(std::span<const OrderedPolygon> order, Pass& pass) {
  const std::vector<PolygonRun> runs = gather_runs(order, pass.draws.size());
  std::vector<Draw> draws(runs.size());
  meshes_.resize(runs.size());
  tbb::parallel_for(size_t{0}, runs.size(), [&](size_t i) {
    Draw& draw = draws[i] = pass.draws[runs[i][0].draw];
    draw.mesh = &meshes_[i].emplace(mesh_of_run(runs[i], draw.mesh->data()));
    draw.mesh->clusters(PrimitiveOrder::kAsSubmitted);
  });
  pass.draws = std::move(draws);
}

}  // namespace rastrum
