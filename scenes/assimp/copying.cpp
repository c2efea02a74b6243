#include <span>

#include <fmt/format.h>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/assimp/copying.h>
#include <rastrum/scenes/graph/model.h>

namespace rastrum {
namespace {

// Reads one of assimp's materials. Each of its AI_MATKEY macros stands for a key, a type and an index.
class Properties {
 public:
  Properties(const AssimpLibrary& assimp, const aiMaterial* material)
      : assimp_(assimp), material_(material) {}

  ImportedScene::Material copy() const {
    ImportedScene::Material material;
    aiString name;
    assimp_.material_string(material_, AI_MATKEY_NAME, &name);
    material.name = name.C_Str();
    material.diffuse = numbers(AI_MATKEY_COLOR_DIFFUSE);
    material.emissive = numbers(AI_MATKEY_COLOR_EMISSIVE);
    material.specular = numbers(AI_MATKEY_COLOR_SPECULAR);
    material.strength = numbers(AI_MATKEY_SHININESS_STRENGTH).value_or(Double3{1})[0];
    material.shininess = numbers(AI_MATKEY_SHININESS).value_or(Double3{})[0];
    material.opacity = numbers(AI_MATKEY_OPACITY).value_or(Double3{1})[0];
    return material;
  }

  // Returns which of a mesh's texture coordinates the texture takes.
  unsigned copy_texture(ImportedScene::Material& to) const {
    for (const aiTextureType type : {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}) {
      aiString name;
      unsigned uv_set = 0;
      std::array<aiTextureMapMode, 3> modes{};
      if (assimp_.material_texture(material_, type, 0, &name, nullptr, &uv_set, nullptr, nullptr,
                                   modes.data(), nullptr) != aiReturn_SUCCESS) {
        continue;
      }
      to.texture = name.C_Str();
      if (modes[0] == aiTextureMapMode_Clamp && modes[1] == aiTextureMapMode_Clamp) to.wrap = Wrap::kClamp;
      if (modes[0] == aiTextureMapMode_Mirror) to.wrap = Wrap::kMirror;
      return uv_set;
    }
    return 0;
  }

  // Those of every kind of map, drawn or not.
  void list_images(std::vector<std::string>& names) const {
    for (const aiMaterialProperty* property : std::span(material_->mProperties, material_->mNumProperties)) {
      aiString name;
      if (property->mKey == aiString(_AI_MATKEY_TEXTURE_BASE) &&
          assimp_.material_string(material_, _AI_MATKEY_TEXTURE_BASE, property->mSemantic, property->mIndex,
                                  &name) == aiReturn_SUCCESS) {
        names.emplace_back(name.C_Str());
      }
    }
  }

 private:
  std::optional<Double3> numbers(const char* key, unsigned type, unsigned index) const {
    std::array<ai_real, 3> values{};
    unsigned count = values.size();
    if (assimp_.material_numbers(material_, key, type, index, values.data(), &count) != aiReturn_SUCCESS)
      return std::nullopt;
    return Double3{values[0], values[1], values[2]};
  }

  const AssimpLibrary& assimp_;
  const aiMaterial* material_;
};

// The first `width` numbers of each row.
template <class Row>
std::vector<float> flattened(const Row* rows, size_t count, unsigned width) {
  std::vector<float> numbers;
  resize_large(numbers, rows != nullptr ? count * width : 0);
  for (size_t row = 0, place = 0; place < numbers.size(); ++row) {
    for (unsigned column = 0; column < width; ++column) numbers[place++] = rows[row][column];
  }
  return numbers;
}

ImportedScene::Mesh copy_mesh(const aiMesh& from, unsigned uv_set) {
  ImportedScene::Mesh mesh;
  mesh.positions = flattened(from.mVertices, from.mNumVertices, 3);
  mesh.normals = flattened(from.mNormals, from.mNumVertices, 3);
  mesh.uvs = flattened(from.mTextureCoords[from.HasTextureCoords(uv_set) ? uv_set : 0], from.mNumVertices, 2);
  mesh.colors = flattened(from.mColors[0], from.mNumVertices, 4);
  reserve_large(mesh.face_sizes, from.mNumFaces);
  reserve_large(mesh.corners, size_t{3} * from.mNumFaces);
  for (const aiFace& face : std::span(from.mFaces, from.mNumFaces)) {
    mesh.face_sizes.push_back(face.mNumIndices);
    mesh.corners.insert(mesh.corners.end(), face.mIndices, face.mIndices + face.mNumIndices);
  }
  return mesh;
}

ImportedScene::Node copy_node(const aiNode& from, size_t depth, size_t& placements) {
  placements += 1 + from.mNumMeshes;
  if (depth > ModelNode::kMaxDepth || placements > ModelNode::kMaxPlacements) {
    throw Error(fmt::format("its nodes are past the limit of {} levels, or of {} with their meshes",
                            ModelNode::kMaxDepth, ModelNode::kMaxPlacements));
  }
  ImportedScene::Node node;
  node.name = from.mName.C_Str();
  for (unsigned i = 0; i < node.rows.size(); ++i) node.rows[i] = from.mTransformation[i / 4][i % 4];
  node.meshes.assign(from.mMeshes, from.mMeshes + from.mNumMeshes);
  for (const aiNode* child : std::span(from.mChildren, from.mNumChildren))
    node.children.push_back(copy_node(*child, depth + 1, placements));
  return node;
}

}  // namespace

void copy_scene(const AssimpLibrary& assimp, const aiScene& scene, const std::set<std::string>& bare,
                ImportedScene& to) {
  size_t placements = 0;
  to.root = copy_node(*scene.mRootNode, 1, placements);
  if (scene.mMetaData != nullptr) scene.mMetaData->Get("UpAxis", to.up_axis);

  const std::span textures(scene.mTextures, scene.mNumTextures);
  for (const aiTexture* texture : textures) {
    const size_t length = texture->mWidth * (texture->mHeight == 0 ? 1 : sizeof(aiTexel) * texture->mHeight);
    to.images.push_back(
        {texture->mWidth, texture->mHeight, {reinterpret_cast<const char*>(texture->pcData), length}});
  }
  std::vector<unsigned> uv_sets;
  for (const aiMaterial* from : std::span(scene.mMaterials, scene.mNumMaterials)) {
    const Properties properties(assimp, from);
    ImportedScene::Material& material = to.materials.emplace_back(properties.copy());
    uv_sets.push_back(properties.copy_texture(material));
    properties.list_images(to.named_files);
    if (material.texture.empty()) continue;
    if (const aiTexture* embedded = scene.GetEmbeddedTexture(material.texture.c_str()))
      material.embedded = std::ranges::find(textures, embedded) - textures.begin();
  }
  for (const aiMesh* from : std::span(scene.mMeshes, scene.mNumMeshes)) {
    to.meshes.push_back(copy_mesh(*from, uv_sets.at(from->mMaterialIndex)));
    if (!bare.contains(from->mName.C_Str())) to.meshes.back().material = from->mMaterialIndex;
  }
}

}  // namespace rastrum
