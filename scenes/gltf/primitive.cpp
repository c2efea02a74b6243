#include <Eigen/Geometry>

#include <rastrum/math/transform.h>
#include <rastrum/scenes/gltf/primitive.h>
#include <rastrum/scenes/gltf/tangents.h>
#include <rastrum/scenes/models/mending.h>
#include <rastrum/scenes/models/recentring.h>
#include <rastrum/scenes/models/submesh.h>
#include <rastrum/scenes/models/xyz.h>

namespace rastrum::gltf {
namespace {

Topology read_mode(const JsonValue& primitive) {
  constexpr std::array kModes{Topology::kPoints,     Topology::kLines,     Topology::kLineLoop,
                              Topology::kLineStrip,  Topology::kTriangles, Topology::kTriangleStrip,
                              Topology::kTriangleFan};
  const auto mode = primitive.find("mode");
  return mode ? kModes[mode->integer(0, kModes.size() - 1)] : Topology::kTriangles;
}

// glTF's (0, 0) is the image's top left. A set that the primitive lacks is zero.
std::vector<Float2> read_uvs(VertexSource& source, size_t set, size_t vertices) {
  std::vector<Float2> uvs = source.attribute<2>("TEXCOORD_" + std::to_string(set));
  uvs.resize(vertices);
  for (Float2& uv : uvs) uv[1] = 1 - uv[1];
  return uvs;
}

void recentre(MeshData& mesh) {
  const auto in_double = [](const Float3& row) { return Double3{row[0], row[1], row[2]}; };
  Recentring recentring;
  for (const Float3& position : mesh.positions) {
    if (is_finite(position)) recentring.include(in_double(position));
  }
  const Double3 shift = recentring.origin();
  if (shift == Double3{}) return;
  for (Float3& position : mesh.positions) position = relative_to(shift, in_double(position));
  for (int axis = 0; axis < 3; ++axis) mesh.origin[axis] += shift[axis];
}

std::vector<Float3> face_normals_at_corners(const MeshData& triangles) {
  std::vector<Float3> normals(triangles.indices.size());
  for (size_t i = 0; i < normals.size(); i += 3) {
    const auto position = [&](size_t corner) {
      return xyz_of(triangles.positions[triangles.indices[i + corner]]);
    };
    const Vec3 front = (position(1) - position(0)).cross(position(2) - position(0));
    const double length = front.norm();
    set_xyz(normals[i], std::isnormal(length) ? Vec3(front * (1 / length)) : Vec3(0, 0, 1));
    normals[i + 1] = normals[i + 2] = normals[i];
  }
  return normals;
}

// Gives each triangle vertices of its own, with its face's normal.
void add_flat_normals(MeshData& triangles) {
  std::vector<Float3> normals = face_normals_at_corners(triangles);
  separate_corners(triangles);
  triangles.normals = std::move(normals);
}

}  // namespace

MeshData read_primitive(const Document& document, const JsonValue& primitive, const Pose& pose,
                        const VertexNeeds& needs) {
  Bendable bendable = read_bendable(document, primitive, pose, needs);
  return bendable.mesh.positions.empty() ? MeshData()
                                         : bent(std::move(bendable.mesh), bendable.deformer, pose, needs);
}

Bendable read_bendable(const Document& document, const JsonValue& primitive, const Pose& pose,
                       const VertexNeeds& needs) {
  VertexSource source(document, primitive);
  MeshData mesh{.topology = source.is_compressed() ? Topology::kTriangles : read_mode(primitive),
                .positions = source.attribute<3>("POSITION")};
  if (mesh.positions.empty()) return {};
  if (auto indices = source.indices()) {
    if (indices->empty()) return {};
    mesh.indices = std::move(*indices);
  }
  mesh.normals = source.attribute<3>("NORMAL");
  mesh.colors = source.attribute<4>("COLOR_0", 3);
  if (!needs.uv_sets.empty()) mesh.uvs = read_uvs(source, needs.uv_sets[0], mesh.positions.size());
  if (needs.uv_sets.size() > 1) mesh.second_uvs = read_uvs(source, needs.uv_sets[1], mesh.positions.size());
  if (needs.tangents && !mesh.normals.empty()) mesh.tangents = source.attribute<4>("TANGENT");
  Deformer deformer(pose, primitive, source, mesh, needs.uv_sets);
  return {std::move(mesh), std::move(deformer)};
}

MeshData bent(MeshData mesh, const Deformer& deformer, const Pose& pose, const VertexNeeds& needs) {
  deformer.apply(pose, mesh);
  convert_to_list(mesh);
  drop_unused_vertices(mesh);
  recentre(mesh);
  if (mesh.topology != Topology::kTriangles || mesh.indices.empty()) return mesh;
  if (mirrors(pose.holder)) {
    for (size_t i = 0; i < mesh.indices.size(); i += 3) std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
  }
  if (mesh.normals.empty()) add_flat_normals(mesh);
  if (needs.tangents && mesh.tangents.empty()) {
    complete_normals(mesh);
    add_tangents(mesh, *needs.tangents);
  }
  return mesh;
}

}  // namespace rastrum::gltf
