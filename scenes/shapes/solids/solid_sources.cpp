#include <tbb/parallel_for.h>

#include <rastrum/math/transform.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/mesh/mesh.h>
#include <rastrum/scenes/models/recentring.h>
#include <rastrum/scenes/shapes/size_limits.h>
#include <rastrum/scenes/shapes/solids/solid_sources.h>

namespace rastrum::shapes {
namespace {

struct SourceMesh {
  const MeshData& data;
  Mat4 transform;
  std::optional<Float4> color;
  size_t first_vertex, first_triangle;
};

// Finds the meshes, and the place of each among the sources.
void list_meshes(const Solid& solid, const Mat4& parent, std::optional<Float4> color, SolidSources& sources,
                 std::vector<SourceMesh>& meshes) {
  const Mat4 transform = parent * solid.transform;
  if (solid.color) color = solid.color;
  for (const Solid& operand : solid.operands) list_meshes(operand, transform, color, sources, meshes);
  if (!solid.operands.empty()) return;
  size_t vertices = sources.first_vertices.back(), triangles = sources.first_triangles.back();
  for (const PlacedMesh& each : solid.surface) {
    const MeshData& data = each.mesh->data();
    if (data.topology != Topology::kTriangles) continue;
    meshes.push_back({data, transform * each.transform, color, vertices, triangles});
    vertices += data.positions.size();
    triangles += data.indices.size() / 3;
  }
  sources.first_vertices.push_back(vertices);
  sources.first_triangles.push_back(triangles);
}

void copy_triangles(const SourceMesh& mesh, SolidSources& sources) {
  const uint32_t first = mesh.first_vertex, mirrored = mirrors(mesh.transform) ? 1 : 0;
  for (size_t i = 0; 3 * i < mesh.data.indices.size(); ++i) {
    const uint32_t* corners = &mesh.data.indices[3 * i];
    sources.triangles[mesh.first_triangle + i] = {first + corners[0], first + corners[1 + mirrored],
                                                  first + corners[2 - mirrored]};
  }
}

void copy_vertices(const SourceMesh& mesh, SolidSources& sources) {
  const MeshData& data = mesh.data;
  const Mat3 for_normals = normal_matrix(mesh.transform);
  const double hand = mirrors(mesh.transform) ? -1 : 1;
  for (size_t i = 0; i < data.positions.size(); ++i) {
    const auto row = [&](const auto& rows, const auto& otherwise) {
      return rows.empty() ? otherwise : rows[i];
    };
    const Float4 tangent = row(data.tangents, Float4{}),
                 rgba = row(data.colors, mesh.color.value_or(Float4{1, 1, 1, 1}));
    const Float2 uv = row(data.uvs, Float2{});
    const Vec3 position = transform_point(mesh.transform, widened(data.positions[i]));
    if (!(position.cwiseAbs().sum() <= Recentring::kLimit)) throw Error(Recentring::kBeyondLimit);
    const Vec3 along = transform_direction(mesh.transform, {tangent[0], tangent[1], tangent[2]}).normalized();
    sources.vertices[mesh.first_vertex + i] = {
        position,
        (for_normals * widened(row(data.normals, Float3{}))).normalized(),
        {along.x(), along.y(), along.z(), hand * tangent[3]},
        {rgba[0], rgba[1], rgba[2], rgba[3]},
        {uv[0], uv[1]}};
  }
}

}  // namespace

SolidSources::SolidSources(const Solid& solid) {
  std::vector<SourceMesh> meshes;
  list_meshes(solid, Mat4::Identity(), std::nullopt, *this, meshes);
  check_at_most(static_cast<double>(leaf_count()), "solids", Solid::kMaxMeshes);
  check_at_most(static_cast<double>(first_triangles.back()), "triangles", kMaxPrimitives);
  for (const SourceMesh& mesh : meshes) {
    has_uvs = has_uvs || !mesh.data.uvs.empty();
    has_colors = has_colors || mesh.color || !mesh.data.colors.empty();
    has_tangents = has_tangents && !mesh.data.tangents.empty();
  }
  vertices.resize(first_vertices.back());
  triangles.resize(first_triangles.back());
  tbb::parallel_for(size_t{0}, meshes.size(), [&](size_t i) {
    copy_triangles(meshes[i], *this);
    copy_vertices(meshes[i], *this);
  });
}

}  // namespace rastrum::shapes
