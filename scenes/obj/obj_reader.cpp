#include <algorithm>
#include <map>

#include <tbb/parallel_invoke.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/scenes/models/recentring.h>
#include <rastrum/scenes/models/submesh.h>
#include <rastrum/scenes/obj/obj_reader.h>
#include <rastrum/scenes/obj/paints.h>
#include <rastrum/scenes/obj/polygons.h>

namespace rastrum {
namespace {

using Corner = ObjFile::Corner;
constexpr uint32_t kAbsent = ObjFile::kAbsent;

bool has_elements(const ObjFile& file) {
  return std::ranges::any_of(file.runs, [](const ObjFile::Run& run) { return !run.corners.empty(); });
}

// Scanners write a point cloud as vertices alone. Its normals give it form, unless colours already do.
void add_every_point(ObjFile& file) {
  const bool lit = file.normals.size() == file.positions.size() && file.colors.empty();
  ObjFile::Run& run = file.runs.emplace_back(ObjFile::Run{Topology::kPoints});
  for (uint32_t i = 0; i < file.positions.size(); ++i) run.corners.push_back({i, kAbsent, lit ? i : kAbsent});
}

struct MaterialUse {
  std::vector<ObjFile::Name> names;  // In order of first use. An empty name is no material.
  std::vector<uint32_t> of_run;      // Places in `names`.
};

MaterialUse find_material_use(const ObjFile& file, const ModelOptions& options) {
  MaterialUse use;
  std::map<std::string, uint32_t> places;
  ObjFile::Name current;
  for (const ObjFile::Run& run : file.runs) {
    if (run.material && options.own_materials) current = *run.material;
    if (!run.corners.empty() && places.try_emplace(current.text, use.names.size()).second) {
      use.names.push_back(current);
    }
    use.of_run.push_back(run.corners.empty() ? 0 : places[current.text]);
  }
  return use;
}

// OBJ indexes each attribute by itself. A mesh needs one vertex for each combination that is used.
MeshData make_mesh(const AlignedVector<Corner>& corners, const ObjFile& file, const Double3& origin) {
  const auto first = first_equal(corners.size(), [&](uint32_t i) { return std::bit_cast<Key>(corners[i]); });
  MeshData mesh{.indices = std::vector<uint32_t>(corners.size()), .origin = origin};
  std::vector<Corner> vertices;
  for (size_t i = 0; i < corners.size(); ++i) {
    mesh.indices[i] = first[i] == i ? vertices.size() : mesh.indices[first[i]];
    if (first[i] == i) vertices.push_back(corners[i]);
  }

  const auto gather = [&](const auto& values, uint32_t Corner::*index, auto& attribute) {
    if (std::ranges::all_of(vertices, [&](const Corner& vertex) { return vertex.*index == kAbsent; })) return;
    attribute.resize(vertices.size());
    for (size_t i = 0; i < vertices.size(); ++i) {
      if (vertices[i].*index != kAbsent) attribute[i] = values[vertices[i].*index];
    }
  };
  gather(file.uvs, &Corner::uv, mesh.uvs);
  gather(file.normals, &Corner::normal, mesh.normals);
  mesh.positions.reserve(vertices.size());
  mesh.colors.reserve(file.colors.empty() ? 0 : vertices.size());
  for (const Corner& vertex : vertices) {
    mesh.positions.push_back(relative_to(origin, file.positions[vertex.position]));
    if (file.colors.empty()) continue;
    const auto [r, g, b] = file.colors[vertex.position];
    mesh.colors.push_back({r, g, b, 1});
  }
  return mesh;
}

// Empty if every face is a triangle.
std::vector<uint32_t> number_faces(const ObjFile& file) {
  std::vector<uint32_t> numbers;
  if (std::ranges::all_of(file.runs, [](const ObjFile::Run& run) { return run.polygons.empty(); })) return {};
  uint32_t face = 0;
  for (const ObjFile::Run& run : file.runs) {
    if (run.topology != Topology::kTriangles) continue;
    auto polygon = run.polygons.begin();
    for (size_t start = 0; start < run.corners.size(); ++face) {
      const bool is_polygon = polygon != run.polygons.end() && polygon->start == start;
      const size_t triangles = is_polygon ? (polygon++)->corners - 2 : 1;
      numbers.insert(numbers.end(), triangles, face);
      start += 3 * triangles;
    }
  }
  return numbers;
}

// One geometry per topology. All have the same origin, so that shared positions stay shared.
std::vector<ModelData::Geometry> make_geometries(ObjFile& file, const MaterialUse& use) {
  std::vector<uint32_t> face_numbers = number_faces(file);
  triangulate_polygons(file);
  Recentring recentring;
  std::map<Topology, size_t, std::greater<>> corner_counts;  // Triangles first.
  for (const ObjFile::Run& run : file.runs) {
    if (!run.corners.empty()) corner_counts[run.topology] += run.corners.size();
    for (const Corner& corner : run.corners) recentring.include(file.positions[corner.position]);
  }

  std::vector<ModelData::Geometry> geometries;
  for (const auto& [topology, count] : corner_counts) {
    ModelData::Geometry& geometry = geometries.emplace_back();
    AlignedVector<Corner> corners;
    corners.reserve(count);
    for (size_t i = 0; i < file.runs.size(); ++i) {
      if (file.runs[i].topology != topology) continue;
      const std::vector<Corner> run = std::move(file.runs[i].corners);
      corners.insert(corners.end(), run.begin(), run.end());
      geometry.paints.resize(corners.size() / corners_per_primitive(topology), use.of_run[i]);
    }
    geometry.mesh = make_mesh(corners, file, recentring.origin());
    geometry.mesh.topology = topology;
  }
  geometries.front().face_numbers = std::move(face_numbers);
  return geometries;
}

}  // namespace

ModelData read_obj(Bytes bytes, const std::filesystem::path& file, Assets& assets,
                   const ModelOptions& options) {
  ObjFile obj = parse_obj(Text(std::move(bytes), file.string()));
  if (obj.positions.empty()) throw Error(file.string() + ": there are no vertices in it, so nothing to draw");
  if (!has_elements(obj)) add_every_point(obj);
  if (!options.own_materials) obj.libraries.clear();
  const MaterialUse use = find_material_use(obj, options);

  Material bare = options.bare;
  if (!obj.colors.empty()) bare.diffuse = {1, 1, 1};
  ModelData data;
  tbb::parallel_invoke([&] { data.geometries = make_geometries(obj, use); },
                       [&] { data.paints = load_paints(file, obj.libraries, use.names, bare, assets); });
  return data;
}

}  // namespace rastrum
