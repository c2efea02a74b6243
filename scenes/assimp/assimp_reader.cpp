#include <algorithm>
#include <map>
#include <utility>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/assimp/assimp_reader.h>
#include <rastrum/scenes/assimp/import.h>
#include <rastrum/scenes/assimp/materials.h>
#include <rastrum/scenes/models/attributes.h>
#include <rastrum/scenes/models/face_list.h>
#include <rastrum/scenes/models/submesh.h>

namespace rastrum {
namespace {

// assimp turns most formats so that y is up. It leaves those listed as they are, and FBX names its own axis.
Axis up_axis(const ImportedScene& scene, std::string_view extension) {
  constexpr std::array<std::string_view, 8> kWithZUp{".3mf", ".amf", ".blend", ".cob",
                                                     ".csm", ".hmp", ".smd",   ".ter"};
  if (scene.up_axis >= 0 && scene.up_axis < 3) return static_cast<Axis>(scene.up_axis);
  return std::ranges::count(kWithZUp, extension) > 0 ? Axis::kZ : Axis::kY;
}

MeshData convert_vertices(const ImportedScene::Mesh& from, const Material& material,
                          const std::string& name) {
  MeshData mesh;
  reserve_large(mesh.positions, from.positions.size() / 3);
  reserve_large(mesh.normals, from.normals.size() / 3);
  reserve_large(mesh.uvs, from.uvs.size() / 2);
  for (size_t i = 0; i < from.positions.size(); i += 3)
    mesh.positions.push_back({from.positions[i], from.positions[i + 1], from.positions[i + 2]});
  for (size_t i = 0; i < from.normals.size(); i += 3)
    mesh.normals.push_back(unit_normal(from.normals[i], from.normals[i + 1], from.normals[i + 2]));
  for (size_t i = 0; i < from.uvs.size(); i += 2)
    mesh.uvs.push_back({to_float(from.uvs[i]), to_float(from.uvs[i + 1])});
  if (!material.texture)
    mesh.colors.resize(from.colors.size() / 4);  // Beside a texture they are often masks.
  for (size_t i = 0; i < 4 * mesh.colors.size(); ++i) mesh.colors[i / 4][i % 4] = to_float(from.colors[i]);
  scale_colors(mesh.colors);
  recentre(name, mesh);
  return mesh;
}

class Converter {
 public:
  explicit Converter(std::string name) : name_(std::move(name)) {}

  // A mesh whose material is not among `materials` gets `bare`.
  ModelData convert(const ImportedScene& scene, const std::vector<NamedMaterial>& materials,
                    const NamedMaterial& bare) {
    for (const ImportedScene::Mesh& mesh : scene.meshes) {
      add_mesh(mesh, mesh.material < materials.size() ? materials[mesh.material] : bare);
      first_geometries_.push_back(data_.geometries.size());
    }
    if (data_.geometries.empty()) throw Error(name_ + ": there are no meshes in it, so nothing to draw");
    data_.nodes.push_back(convert_node(scene.root));
    return std::move(data_);
  }

 private:
  // One of assimp's meshes may hold points, lines and faces. Each kind becomes a geometry.
  void add_mesh(const ImportedScene::Mesh& from, const NamedMaterial& material) {
    MeshData vertices = convert_vertices(from, material, name_);
    std::array<FaceList<uint32_t>, 3> lists;  // By the corners of a primitive, less one.
    reserve_large(lists[2].corners, from.corners.size());
    auto corner = from.corners.begin();
    for (const uint32_t size : from.face_sizes) {
      if (size == 0) continue;
      FaceList<uint32_t>& list = lists[std::min(size, 3U) - 1];
      list.corners.insert(list.corners.end(), corner, corner + size);
      corner += size;
      if (size < 3) continue;
      if (!Triangulator::can_cut(size)) throw Error(name_ + ": " + Triangulator::refusal(size));
      list.end_face(size);
    }
    lists[2].triangulate([&](uint32_t vertex) {
      const auto [x, y, z] = vertices.positions[vertex];
      return Double3{x, y, z};
    });

    const uint32_t paint = paint_for(from, material, vertices);
    auto kinds_left = std::ranges::count_if(lists, [](const auto& list) { return !list.corners.empty(); });
    for (const Topology topology : {Topology::kTriangles, Topology::kLines, Topology::kPoints}) {
      FaceList<uint32_t>& list = lists[corners_per_primitive(topology) - 1];
      if (list.corners.empty()) continue;
      ModelData::Geometry geometry{
          .mesh = --kinds_left > 0 ? MeshData(vertices) : std::exchange(vertices, {}),
          .face_numbers = list.face_numbers()};
      geometry.mesh.topology = topology;
      geometry.mesh.indices = std::move(list.corners);
      drop_unused_vertices(geometry.mesh);
      if (paint != 0)
        geometry.paints.assign(geometry.mesh.indices.size() / corners_per_primitive(topology), paint);
      data_.geometries.push_back(std::move(geometry));
    }
  }

  // Meshes share a material's paint, unless their vertex colours change it.
  uint32_t paint_for(const ImportedScene::Mesh& from, const NamedMaterial& material,
                     const MeshData& vertices) {
    NamedMaterial painted = material;
    show_vertex_colors(vertices.colors, painted);
    if (vertices.uvs.empty()) painted.texture = nullptr;
    const auto key = std::tuple(from.material, vertices.colors.empty(), vertices.uvs.empty(), painted.blend);
    const auto [place, is_new] = paint_places_.try_emplace(key, data_.paints.size());
    if (is_new) data_.paints.push_back({std::move(painted)});
    return place->second;
  }

  ModelNode convert_node(const ImportedScene::Node& from) {
    ModelNode node{from.name};
    for (int i = 0; i < std::ssize(from.rows); ++i) node.transform(i / 4, i % 4) = from.rows[i];
    for (const uint32_t mesh : from.meshes) {
      for (uint32_t i = first_geometries_.at(mesh); i < first_geometries_.at(mesh + 1); ++i)
        node.parts.push_back(i);
    }
    for (const ImportedScene::Node& child : from.children) node.children.push_back(convert_node(child));
    return node;
  }

  std::string name_;
  ModelData data_;
  std::vector<uint32_t> first_geometries_{0};  // Of each mesh, and then the end.
  std::map<std::tuple<unsigned, bool, bool, Blend>, uint32_t> paint_places_;
};

}  // namespace

ModelData read_with_assimp(Bytes bytes, const std::filesystem::path& file, Assets& assets,
                           const ModelOptions& options) {
  const ImportedScene scene = import_scene(std::move(bytes), file, assets);
  const std::string extension = lower_case(file.extension().string());
  // OFF has no materials, though assimp makes one up.
  const auto materials = options.own_materials && extension != ".off"
                             ? convert_materials(scene, file, options.bare, assets)
                             : std::vector<NamedMaterial>();
  ModelData data = Converter(file.string()).convert(scene, materials, {options.bare});
  data.up = up_axis(scene, extension);
  if (extension == ".blend") {  // assimp gives even its flat faces smooth normals.
    for (ModelData::Geometry& geometry : data.geometries) geometry.mesh.normals.clear();
  }
  return data;
}

}  // namespace rastrum
