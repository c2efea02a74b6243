#pragma once

#include <deque>
#include <map>

#include <rastrum/scenes/gltf/textures.h>
#include <rastrum/scenes/models/model_data.h>

namespace rastrum::gltf {

// The attributes that a material reads, besides positions, normals and colours.
struct VertexNeeds {
  std::vector<size_t> uv_sets{};        // The n of TEXCOORD_n for MeshData's uvs, and for its second_uvs.
  std::optional<UvMapping> tangents{};  // The normal map's mapping, if there is one.
};

// Reads the materials that primitives use, each once.
class Materials {
 public:
  Materials(const Document& document, const ModelOptions& options)
      : document_(document), options_(options), textures_(document) {}

  // The place of the primitive's material among the paints.
  uint32_t paint_for(const JsonValue& primitive);
  const VertexNeeds& needs_of(uint32_t paint) const { return entries_[paint].needs; }
  // For after the last paint_for(). It decodes the images, while other threads may call needs_of().
  std::vector<ModelData::Paint> load_paints();

 private:
  struct Entry {
    NamedMaterial material{};
    VertexNeeds needs{};
    bool wants_emissive_map = false, wants_metallic_map = false;
  };

  void read(const JsonValue& object, Entry& entry);
  void read_lit_surface(const JsonValue& object, Entry& entry);
  bool read_map(const JsonValue& holder, std::string_view key, bool srgb, Entry& entry,
                TextureLoader::Slot& texture, UvMapping& mapping);

  const Document& document_;
  const ModelOptions& options_;
  TextureLoader textures_;
  std::map<std::optional<size_t>, uint32_t> paints_;  // By the file's index, which the default lacks.
  std::deque<Entry> entries_;                         // They stay put, for textures_ points into them.
};

}  // namespace rastrum::gltf
