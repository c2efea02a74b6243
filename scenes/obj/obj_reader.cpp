#include <algorithm>
#include <map>

#include <tbb/parallel_invoke.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/scenes/models/attributes.h>
#include <rastrum/scenes/models/submesh.h>
#include <rastrum/scenes/obj/obj_reader.h>
#include <rastrum/scenes/obj/paints.h>

namespace rastrum {
namespace {

using Corner = ObjFile::Corner;

bool has_elements(const ObjFile& file) {
  return std::ranges::any_of(file.runs, [](const ObjFile::Run& run) { return !run.list.corners.empty(); });
}

// Scanners write a point cloud as vertices alone. Its normals give it form, unless colours already do.
void add_every_point(ObjFile& file) {
  const bool lit = file.normals.size() == file.positions.size() && file.colors.empty();
  ObjFile::Run& run = file.runs.emplace_back(ObjFile::Run{Topology::kPoints});
  for (uint32_t i = 0; i < file.positions.size(); ++i)
    run.list.corners.push_back({i, ObjFile::kAbsent, lit ? i : ObjFile::kAbsent});
}

struct MaterialUse {
  std::vector<PaintRequest> paints;  // In order of first use.
  std::vector<uint32_t> of_run;      // Places in `paints`.
};

MaterialUse find_material_use(const ObjFile& file, const ModelOptions& options) {
  MaterialUse use;
  std::map<std::pair<std::string, bool>, uint32_t> places;
  ObjFile::Name current;
  for (const ObjFile::Run& run : file.runs) {
    if (run.material && options.own_materials) current = *run.material;
    use.of_run.push_back(0);
    if (run.list.corners.empty()) continue;
    const bool has_uvs = run.has_uvs() && !current.text.empty();
    const auto [place, is_new] = places.try_emplace({current.text, has_uvs}, use.paints.size());
    if (is_new) use.paints.push_back({current, has_uvs});
    use.of_run.back() = place->second;
  }
  return use;
}

// OBJ indexes each attribute by itself. A mesh needs one vertex for each combination that is used. Sets
// `indices`, and returns the combinations in order of first use.
std::vector<Corner> find_vertices(const std::vector<Corner>& corners, size_t position_count,
                                  std::vector<uint32_t>& indices) {
  // Most corners are like the first at their position. Only the others, on seams, need a hash table.
  std::vector<uint32_t> first_at(position_count, ObjFile::kAbsent), on_seams;
  const auto key_of = [&](size_t i) { return std::bit_cast<Key>(corners[i]); };
  resize_large(indices, corners.size());
  for (size_t i = 0; i < corners.size(); ++i) {
    uint32_t& first = first_at[corners[i].position];
    indices[i] = first = std::min<uint32_t>(first, i);
    if (!same_key(key_of(first), key_of(i))) on_seams.push_back(i);
  }
  const auto first_alike = first_equal(on_seams.size(), [&](uint32_t i) { return key_of(on_seams[i]); });
  for (size_t i = 0; i < on_seams.size(); ++i) indices[on_seams[i]] = on_seams[first_alike[i]];
  return number_distinct(corners, indices);
}

// Fills in the mesh's attributes and its positions, which are relative to its origin.
void gather_vertices(const std::vector<Corner>& vertices, const ObjFile& file, MeshData& mesh) {
  const auto gather = [&](const auto& values, uint32_t Corner::*index, auto& attribute) {
    const auto lacks = [&](const Corner& vertex) { return vertex.*index == ObjFile::kAbsent; };
    if (values.empty() || std::ranges::all_of(vertices, lacks)) return;
    resize_large(attribute, vertices.size());
    for (size_t i = 0; i < vertices.size(); ++i) {
      if (!lacks(vertices[i])) attribute[i] = values[vertices[i].*index];
    }
  };
  gather(file.uvs, &Corner::uv, mesh.uvs);
  gather(file.normals, &Corner::normal, mesh.normals);
  gather(file.colors, &Corner::position, mesh.colors);
  reserve_large(mesh.positions, vertices.size());
  for (const Corner& vertex : vertices) {
    mesh.positions.push_back(relative_to(mesh.origin, file.positions[vertex.position]));
  }
}

// One geometry per topology. All have the same origin, so that shared positions stay shared.
std::vector<ModelData::Geometry> make_geometries(ObjFile& file, const MaterialUse& use) {
  std::vector<ModelData::Geometry> geometries;
  std::vector<std::vector<Corner>> vertices;
  Recentring recentring;
  for (const Topology topology : {Topology::kTriangles, Topology::kLines, Topology::kPoints}) {
    ModelData::Geometry geometry{.mesh = {.topology = topology}};
    std::vector<FaceList<Corner>> lists;
    for (size_t i = 0; i < file.runs.size(); ++i) {
      if (file.runs[i].topology != topology) continue;
      lists.push_back(std::move(file.runs[i].list));
      const size_t count = lists.back().corners.size() / corners_per_primitive(topology);
      if (use.paints.size() > 1) geometry.paints.insert(geometry.paints.end(), count, use.of_run[i]);
    }
    auto list = FaceList<Corner>::join(std::move(lists));
    if (list.corners.empty()) continue;
    list.triangulate([&](const Corner& corner) { return file.positions[corner.position]; });
    geometry.face_numbers = list.face_numbers();
    vertices.push_back(find_vertices(list.corners, file.positions.size(), geometry.mesh.indices));
    for (const Corner& vertex : vertices.back()) recentring.include(file.positions[vertex.position]);
    geometries.push_back(std::move(geometry));
  }
  for (size_t i = 0; i < geometries.size(); ++i) {
    geometries[i].mesh.origin = recentring.origin();
    gather_vertices(vertices[i], file, geometries[i].mesh);
  }
  return geometries;
}

}  // namespace

ModelData read_obj(Bytes bytes, const std::filesystem::path& file, Assets& assets,
                   const ModelOptions& options) {
  ObjFile obj = parse_obj(Text(std::move(bytes), file.string()));
  if (obj.undrawn)
    assets.warn(obj.undrawn->place + ": " + in_quotes(obj.undrawn->text) +
                " is not drawn; export the model as one file of polygons");
  if (obj.positions.empty()) throw Error(file.string() + ": there are no vertices in it, so nothing to draw");
  if (!has_elements(obj)) add_every_point(obj);
  if (!options.own_materials) obj.libraries.clear();
  const MaterialUse use = find_material_use(obj, options);

  Material bare = options.bare;
  show_vertex_colors(obj.colors, bare);
  ModelData data;
  tbb::parallel_invoke([&] { data.geometries = make_geometries(obj, use); },
                       [&] { data.paints = load_paints(file, obj.libraries, use.paints, bare, assets); });
  return data;
}

}  // namespace rastrum
