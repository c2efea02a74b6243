#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/json/values.h>

namespace rastrum::gltf {

inline constexpr std::string_view kDraco = "KHR_draco_mesh_compression";
inline constexpr std::string_view kEmissiveStrength = "KHR_materials_emissive_strength";
inline constexpr std::string_view kLights = "KHR_lights_punctual";
inline constexpr std::string_view kQuantization = "KHR_mesh_quantization";
inline constexpr std::string_view kTextureTransform = "KHR_texture_transform";
inline constexpr std::string_view kUnlit = "KHR_materials_unlit";

// One of the lists whose entries refer to each other by index.
class List {
 public:
  List(const std::optional<JsonValue>& holder, std::string_view key);

  const std::vector<JsonValue>& entries() const { return entries_; }
  size_t size() const { return entries_.size(); }
  // These throw Error unless `reference` is the index of an entry.
  size_t index(const JsonValue& reference) const;
  const JsonValue& operator[](const JsonValue& reference) const { return entries_[index(reference)]; }

 private:
  std::string_view key_;
  std::vector<JsonValue> entries_;
};

std::optional<JsonValue> find_extension(const JsonValue& object, std::string_view name);
// A count, offset or length, or `fallback` if `object` lacks the key. Products of two do not overflow.
size_t read_size(const JsonValue& object, std::string_view key, std::optional<size_t> fallback = {});
// An angle, which the file gives in radians. It and `fallback` are in degrees.
double read_degrees(const JsonValue& object, std::string_view key, double fallback);
// Cut short if it is very long, since every instance holds a copy.
std::string read_name(const JsonValue& object);

// A glTF or GLB file's JSON and buffers. Threads may share it. Only find_file() and assets() need the Assets
// to last.
class Document {
 public:
  // Throws Error for a version other than 2, a required extension that we lack, or a missing buffer.
  Document(Bytes bytes, std::filesystem::path file, Assets& assets);

  // The bytes of the buffer view that `reference` names.
  std::span<const char> view(const JsonValue& reference) const;
  // The file that a relative URI names.
  std::filesystem::path find_file(const JsonValue& uri) const;
  // Of the file and the buffers beside it.
  size_t stored_bytes() const { return stored_bytes_; }

  Assets& assets() const { return assets_; }
  const std::filesystem::path& file() const { return file_; }

 private:
  Text take_json();
  JsonValue checked_root() const;
  std::span<const char> load_buffer(const JsonValue& buffer);

  std::filesystem::path file_;
  Assets& assets_;
  Bytes bytes_;
  size_t stored_bytes_ = bytes_.size();
  std::span<const char> binary_chunk_;  // In bytes_.
  JsonDocument json_;
  std::vector<Bytes> decoded_;
  std::map<std::filesystem::path, Bytes> loaded_;    // Each file once, however many buffers name it.
  std::vector<std::span<const char>> buffer_bytes_;  // In one of those.

 public:
  const JsonValue root = checked_root();
  const List accessors{root, "accessors"}, buffers{root, "buffers"}, buffer_views{root, "bufferViews"},
      cameras{root, "cameras"}, images{root, "images"}, lights{find_extension(root, kLights), "lights"},
      materials{root, "materials"}, meshes{root, "meshes"}, nodes{root, "nodes"}, samplers{root, "samplers"},
      scenes{root, "scenes"}, skins{root, "skins"}, textures{root, "textures"};
};

}  // namespace rastrum::gltf
