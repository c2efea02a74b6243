#include <utility>

#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/models/mending.h>
#include <rastrum/scenes/models/parts.h>
#include <rastrum/scenes/models/submesh.h>

namespace rastrum {
namespace {

struct Piece {
  MeshData mesh;
  NamedMaterial material;
  std::vector<uint32_t> face_numbers{};
};

Piece painted(MeshData mesh, const ModelData::Paint& paint, bool backed) {
  for (Float2& uv : mesh.uvs) {
    for (int axis = 0; axis < 2; ++axis) uv[axis] = uv[axis] * paint.uv_scale[axis] + paint.uv_offset[axis];
  }
  Piece piece{std::move(mesh), paint.material};
  if (backed) piece.material.cull = Cull::kBack;
  // For reversed copies that mending cannot see: in another mesh, or cut along other diagonals. This cannot
  // replace the culling above, without which a copy would blend twice and show through cut-outs.
  piece.material.fronts_win = piece.material.cull == Cull::kNone;
  return piece;
}

void cut_into_pieces(ModelData::Geometry geometry, const std::vector<ModelData::Paint>& paints,
                     const ModelOptions& options, std::vector<Piece>& pieces) {
  MeshData& mesh = geometry.mesh;
  if (mesh.indices.empty()) return;
  // Mending comes before cutting, so that shading runs smoothly from one material into the next.
  std::vector<uint32_t> backed;
  if (options.own_materials && !geometry.sole_paint && mesh.topology == Topology::kTriangles) {
    backed = mend_triangles(mesh);
  } else {
    complete_normals(mesh);
  }
  if (geometry.paints.empty() && backed.empty()) {
    pieces.push_back(painted(std::move(mesh), paints[geometry.sole_paint.value_or(0)], false));
    pieces.back().face_numbers = std::move(geometry.face_numbers);
    return;
  }

  const size_t count = mesh.indices.size() / corners_per_primitive(mesh.topology);
  std::vector<std::vector<uint32_t>> groups(2 * paints.size());  // Per paint: plain, then backed.
  for (uint32_t i = 0, next_backed = 0; i < count; ++i) {
    const uint32_t is_backed = next_backed < backed.size() && backed[next_backed] == i ? 1 : 0;
    groups[2 * (geometry.paints.empty() ? 0 : geometry.paints[i]) + is_backed].push_back(i);
    next_backed += is_backed;
  }
  SubmeshCutter cutter(mesh);
  for (size_t i = 0; i < groups.size(); ++i) {
    if (groups[i].empty()) continue;
    const bool is_whole = groups[i].size() == count;
    pieces.push_back(
        painted(is_whole ? std::exchange(mesh, {}) : cutter.cut(groups[i]), paints[i / 2], i % 2 == 1));
    if (!geometry.face_numbers.empty()) {
      for (uint32_t& primitive : groups[i]) primitive = geometry.face_numbers[primitive];
    }
    if (!is_whole || !geometry.face_numbers.empty()) pieces.back().face_numbers = std::move(groups[i]);
  }
}

// Geometry i became the parts from first_parts[i] up to first_parts[i + 1].
void refer_to_parts(std::vector<ModelNode>& nodes, const std::vector<uint32_t>& first_parts) {
  for (ModelNode& node : nodes) {
    for (const uint32_t geometry : std::exchange(node.parts, {})) {
      for (uint32_t i = first_parts[geometry]; i < first_parts[geometry + 1]; ++i) node.parts.push_back(i);
    }
    refer_to_parts(node.children, first_parts);
  }
}

}  // namespace

Model make_model(ModelData data, const ModelOptions& options) {
  std::vector<std::vector<Piece>> pieces_of(data.geometries.size());
  run_jobs(pieces_of.size(), [&](size_t i) {
    cut_into_pieces(std::move(data.geometries[i]), data.paints, options, pieces_of[i]);
  });
  std::vector<Piece*> pieces;
  std::vector<uint32_t> first_parts{0};
  for (std::vector<Piece>& group : pieces_of) {
    for (Piece& piece : group) pieces.push_back(&piece);
    first_parts.push_back(pieces.size());
  }
  std::vector<Part> parts(pieces.size());
  run_jobs(pieces.size(), [&](size_t i) {
    parts[i] = {std::make_shared<Mesh>(std::move(pieces[i]->mesh)), std::move(pieces[i]->material),
                std::move(pieces[i]->face_numbers)};
  });
  refer_to_parts(data.nodes, first_parts);
  return {.parts = std::move(parts),
          .up = data.up,
          .nodes = std::move(data.nodes),
          .cameras = std::move(data.cameras),
          .lights = std::move(data.lights),
          .rig = std::move(data.rig)};
}

}  // namespace rastrum
