#include <algorithm>
#include <map>
#include <span>

#include <fmt/core.h>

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
Axis up_axis(const aiScene& scene, std::string_view extension) {
  constexpr std::array<std::string_view, 8> kWithZUp{".3mf", ".amf", ".blend", ".cob",
                                                     ".csm", ".hmp", ".smd",   ".ter"};
  int32_t axis = 0;
  if (scene.mMetaData != nullptr && scene.mMetaData->Get("UpAxis", axis) && axis >= 0 && axis < 3) {
    return static_cast<Axis>(axis);
  }
  return std::ranges::count(kWithZUp, extension) > 0 ? Axis::kZ : Axis::kY;
}

MeshData convert_vertices(const aiMesh& from, const AssimpMaterial& material, const std::string& name) {
  const bool has_texture = material.material.texture != nullptr;
  const aiVector3D* uvs = from.mTextureCoords[from.HasTextureCoords(material.uv_set) ? material.uv_set : 0];
  const aiColor4D* colors =
      has_texture ? nullptr : from.mColors[0];  // Beside a texture they are often masks.
  MeshData mesh;
  for (size_t i = 0; i < from.mNumVertices; ++i) {
    mesh.positions.push_back({from.mVertices[i].x, from.mVertices[i].y, from.mVertices[i].z});
    if (from.HasNormals())
      mesh.normals.push_back(unit_normal(from.mNormals[i].x, from.mNormals[i].y, from.mNormals[i].z));
    if (uvs != nullptr) mesh.uvs.push_back({to_float(uvs[i].x), to_float(uvs[i].y)});
    if (colors == nullptr) continue;
    mesh.colors.push_back(
        {to_float(colors[i].r), to_float(colors[i].g), to_float(colors[i].b), to_float(colors[i].a)});
  }
  scale_colors(mesh.colors);
  recentre(name, mesh);
  return mesh;
}

class Converter {
 public:
  Converter(const aiScene& scene, std::string name) : scene_(scene), name_(std::move(name)) {}

  ModelData convert(const std::vector<AssimpMaterial>& materials) {
    for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
      add_mesh(*mesh, materials[mesh->mMaterialIndex]);
      first_geometries_.push_back(data_.geometries.size());
    }
    if (data_.geometries.empty()) throw Error(name_ + ": there are no meshes in it, so nothing to draw");
    data_.nodes.push_back(convert_node(*scene_.mRootNode, 1));
    return std::move(data_);
  }

 private:
  // One of assimp's meshes may hold points, lines and faces. Each kind becomes a geometry.
  void add_mesh(const aiMesh& from, const AssimpMaterial& material) {
    const MeshData vertices = convert_vertices(from, material, name_);
    std::array<FaceList<uint32_t>, 3> lists;  // By the corners of a primitive, less one.
    for (const aiFace& face : std::span(from.mFaces, from.mNumFaces)) {
      if (face.mNumIndices == 0) continue;
      FaceList<uint32_t>& list = lists[std::min(face.mNumIndices, 3U) - 1];
      list.corners.insert(list.corners.end(), face.mIndices, face.mIndices + face.mNumIndices);
      if (face.mNumIndices < 3) continue;
      if (!Triangulator::can_cut(face.mNumIndices))
        throw Error(name_ + ": " + Triangulator::refusal(face.mNumIndices));
      list.end_face(face.mNumIndices);
    }
    lists[2].triangulate([&](uint32_t vertex) {
      const auto [x, y, z] = vertices.positions[vertex];
      return Double3{x, y, z};
    });

    for (const Topology topology : {Topology::kTriangles, Topology::kLines, Topology::kPoints}) {
      FaceList<uint32_t>& list = lists[corners_per_primitive(topology) - 1];
      if (list.corners.empty()) continue;
      ModelData::Geometry geometry{.mesh = vertices, .face_numbers = list.face_numbers()};
      geometry.mesh.topology = topology;
      geometry.mesh.indices = std::move(list.corners);
      drop_unused_vertices(geometry.mesh);
      geometry.paints.assign(geometry.mesh.indices.size() / corners_per_primitive(topology),
                             paint_for(from, material, vertices));
      data_.geometries.push_back(std::move(geometry));
    }
  }

  // Meshes share a material's paint, unless their vertex colours change it.
  uint32_t paint_for(const aiMesh& from, const AssimpMaterial& material, const MeshData& vertices) {
    NamedMaterial painted = material.material;
    show_vertex_colors(vertices.colors, painted);
    if (vertices.uvs.empty()) painted.texture = nullptr;
    const auto key =
        std::tuple(from.mMaterialIndex, vertices.colors.empty(), vertices.uvs.empty(), painted.blend);
    const auto [place, is_new] = paint_places_.try_emplace(key, data_.paints.size());
    if (is_new) data_.paints.push_back({std::move(painted)});
    return place->second;
  }

  ModelNode convert_node(const aiNode& from, size_t depth) {
    placements_ += 1 + from.mNumMeshes;
    if (depth > ModelNode::kMaxDepth || placements_ > ModelNode::kMaxPlacements) {
      throw Error(fmt::format("{}: its nodes are more than {} deep, or more than {} with their meshes", name_,
                              ModelNode::kMaxDepth, ModelNode::kMaxPlacements));
    }
    ModelNode node{from.mName.C_Str()};
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 4; ++column)
        node.transform(row, column) = from.mTransformation[row][column];
    }
    for (const unsigned mesh : std::span(from.mMeshes, from.mNumMeshes)) {
      for (uint32_t i = first_geometries_[mesh]; i < first_geometries_[mesh + 1]; ++i)
        node.parts.push_back(i);
    }
    for (const aiNode* child : std::span(from.mChildren, from.mNumChildren)) {
      node.children.push_back(convert_node(*child, depth + 1));
    }
    return node;
  }

  const aiScene& scene_;
  std::string name_;
  ModelData data_;
  std::vector<uint32_t> first_geometries_{0};  // Of each mesh, and then the end.
  std::map<std::tuple<unsigned, bool, bool, Blend>, uint32_t> paint_places_;
  size_t placements_ = 0;
};

}  // namespace

ModelData read_with_assimp(Bytes bytes, const std::filesystem::path& file, Assets& assets,
                           const ModelOptions& options) {
  const AssimpLibrary& assimp = AssimpLibrary::get(file.string());
  const AssimpScene scene = import_scene(assimp, std::move(bytes), file, assets);
  const std::string extension = lower_case(file.extension().string());
  // OFF has no materials, though assimp makes one up.
  const auto materials = options.own_materials && extension != ".off"
                             ? convert_materials(assimp, *scene, file, options.bare, assets)
                             : std::vector(scene->mNumMaterials, AssimpMaterial{{options.bare}});
  ModelData data = Converter(*scene, file.string()).convert(materials);
  data.up = up_axis(*scene, extension);
  if (extension == ".blend") {  // assimp gives even its flat faces smooth normals.
    for (ModelData::Geometry& geometry : data.geometries) geometry.mesh.normals.clear();
  }
  return data;
}

}  // namespace rastrum
