#include <map>
#include <span>

#include <fmt/core.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/image/decode.h>
#include <rastrum/scenes/assimp/materials.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/models/classic_material.h>
#include <rastrum/scenes/models/texture_alpha.h>

namespace rastrum {
namespace {

struct TextureUse {
  std::string name{};  // Empty if there is no texture.
  Wrap wrap = Wrap::kRepeat;
  unsigned uv_set = 0;
};

// Reads one of assimp's materials. Each of its AI_MATKEY macros stands for a key, a type and an index.
class Properties {
 public:
  Properties(const AssimpLibrary& assimp, const aiMaterial* material)
      : assimp_(assimp), material_(material) {}

  NamedMaterial convert(const Material& bare) const {
    NamedMaterial material{bare};
    aiString name;
    assimp_.material_string(material_, AI_MATKEY_NAME, &name);
    material.name = name.C_Str();
    if (material.name == AI_DEFAULT_MATERIAL_NAME || material.name == "%%%DEFAULT")
      return {bare};  // Made up.
    material.cull = Cull::kNone;
    if (const auto diffuse = numbers(AI_MATKEY_COLOR_DIFFUSE)) material.diffuse = to_color(diffuse->data());
    if (const auto emissive = numbers(AI_MATKEY_COLOR_EMISSIVE))
      material.emissive = to_color(emissive->data());
    const double strength = numbers(AI_MATKEY_SHININESS_STRENGTH).value_or(Double3{1})[0];
    set_highlight(to_color(numbers(AI_MATKEY_COLOR_SPECULAR).value_or(Double3{}).data(), strength),
                  numbers(AI_MATKEY_SHININESS).value_or(Double3{})[0], material);
    // Exporters disagree on which way transparency runs, so an invisible surface is meant to be opaque.
    const double opacity = numbers(AI_MATKEY_OPACITY).value_or(Double3{1})[0];
    set_opacity(opacity > 0 ? opacity : 1, material);
    return material;
  }

  TextureUse texture() const {
    for (const aiTextureType type : {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}) {
      aiString name;
      unsigned uv_set = 0;
      std::array<aiTextureMapMode, 3> modes{};
      if (assimp_.material_texture(material_, type, 0, &name, nullptr, &uv_set, nullptr, nullptr,
                                   modes.data(), nullptr) != aiReturn_SUCCESS) {
        continue;
      }
      const bool is_clamped = modes[0] == aiTextureMapMode_Clamp && modes[1] == aiTextureMapMode_Clamp;
      return {name.C_Str(),
              is_clamped                            ? Wrap::kClamp
              : modes[0] == aiTextureMapMode_Mirror ? Wrap::kMirror
                                                    : Wrap::kRepeat,
              uv_set};
    }
    return {};
  }

 private:
  std::optional<Double3> numbers(const char* key, unsigned type, unsigned index) const {
    std::array<ai_real, 3> values{};
    unsigned count = values.size();
    if (assimp_.material_numbers(material_, key, type, index, values.data(), &count) != aiReturn_SUCCESS) {
      return std::nullopt;
    }
    return Double3{values[0], values[1], values[2]};
  }

  const AssimpLibrary& assimp_;
  const aiMaterial* material_;
};

// A texture with no height is an image file, and its width counts bytes.
Image unpack(const aiTexture& texture, const std::string& name) {
  if (texture.mHeight == 0) {
    return decode_image({reinterpret_cast<const char*>(texture.pcData), texture.mWidth}, in_quotes(name));
  }
  Image image(static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight));
  const aiTexel* texel = texture.pcData;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x, ++texel)
      image.at(x, y) = {texel->r, texel->g, texel->b, texel->a};
  }
  return image;
}

}  // namespace

std::vector<AssimpMaterial> convert_materials(const AssimpLibrary& assimp, const aiScene& scene,
                                              const std::filesystem::path& model, const Material& bare,
                                              Assets& assets) {
  std::vector<bool> is_mapped(scene.mNumMaterials);
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    if (mesh->HasTextureCoords(0)) is_mapped[mesh->mMaterialIndex] = true;
  }
  std::vector<AssimpMaterial> materials;
  std::map<std::pair<std::string, Wrap>, std::vector<size_t>> users;  // Of each texture.
  for (size_t i = 0; i < scene.mNumMaterials; ++i) {
    const Properties properties(assimp, scene.mMaterials[i]);
    const TextureUse use = properties.texture();
    materials.push_back({properties.convert(bare), use.uv_set});
    if (use.name.empty()) continue;
    Material& material = materials.back().material;
    if (material.diffuse == Color{0, 0, 0})
      material.diffuse = bare.diffuse;  // In case the texture is missing.
    if (is_mapped[i]) users[{use.name, use.wrap}].push_back(i);
  }

  const std::vector jobs(users.begin(), users.end());
  run_jobs(jobs.size(), [&](size_t job) {
    const auto& [name, wrap] = jobs[job].first;
    try {
      const aiTexture* embedded = scene.GetEmbeddedTexture(name.c_str());
      const Image image = embedded != nullptr ? unpack(*embedded, name)
                                              : assets.read_image(assets.find_for_model(model, model, name));
      const auto texture = std::make_shared<Texture>(image, Filter::kTrilinear, wrap);
      const AlphaUse alpha = guess_alpha_use(image);
      for (const size_t i : jobs[job].second) {
        Material& material = materials[i].material;
        material.texture = texture;
        material.diffuse = {1, 1, 1};  // In these formats a texture takes the colour's place.
        apply_alpha_use(alpha, material);
      }
    } catch (const Error& error) {
      assets.warn(fmt::format("{}: {}", model.string(), error.what()));
    }
  });
  return materials;
}

}  // namespace rastrum
