#include <algorithm>

#include <fmt/format.h>

#include <rastrum/math/elementary.h>
#include <rastrum/scenes/gltf/materials.h>
#include <rastrum/scenes/json/values.h>

namespace rastrum::gltf {
namespace {

constexpr bool kSrgb = true, kNotSrgb = false;

// Exporters stray a little outside 0 to 1, so factors are clamped rather than refused.
float read_factor(const JsonValue& object, std::string_view key) {
  return static_cast<float>(std::clamp(read_number(object, key, 1), 0.0, 1.0));
}

template <size_t kSize>
std::array<float, kSize> read_factors(const JsonValue& value) {
  std::array<float, kSize> factors = read_numbers<float, kSize>(value);
  for (float& factor : factors) factor = std::clamp(factor, 0.0F, 1.0F);
  return factors;
}

// The extension scales, rotates and offsets coordinates whose v runs down. Ours has 1 - v before and after.
// The rotation is that of its text and its example, counter-clockwise as seen; its GLSL turns the other way.
std::array<Float3, 2> read_uv_matrix(const JsonValue& transform) {
  const auto pair = [&](std::string_view key, float fallback) {
    const auto value = transform.find(key);
    return value ? read_numbers<float, 2>(*value) : Float2{fallback, fallback};
  };
  const auto [scale_u, scale_v] = pair("scale", 1);
  const auto [offset_u, offset_v] = pair("offset", 0);
  const double angle = read_degrees(transform, "rotation", 0);
  const auto cos = static_cast<float>(cos_degrees(angle)), sin = static_cast<float>(sin_degrees(angle));
  return {{{cos * scale_u, -sin * scale_v, offset_u + sin * scale_v},
           {sin * scale_u, cos * scale_v, 1 - offset_v - cos * scale_v}}};
}

void read_alpha_mode(const JsonValue& object, Material& material) {
  enum class Mode { kOpaque, kMask, kBlend };
  const auto name = object.find("alphaMode");
  if (!name) return;
  const auto mode =
      name->choose<Mode>({{"OPAQUE", Mode::kOpaque}, {"MASK", Mode::kMask}, {"BLEND", Mode::kBlend}});
  if (mode == Mode::kMask)
    material.alpha_cutoff = static_cast<float>(read_number(object, "alphaCutoff", 0.5));
  if (mode == Mode::kBlend) material.blend = Blend::kAlpha;
}

}  // namespace

uint32_t Materials::paint_for(const JsonValue& primitive) {
  const auto reference = options_.own_materials ? primitive.find("material") : std::nullopt;
  const auto index = reference ? std::optional(document_.materials.index(*reference)) : std::nullopt;
  const auto [known, is_new] = paints_.try_emplace(index, entries_.size());
  if (is_new) {
    Entry& entry = entries_.emplace_back();
    entry.material.physical.emplace();  // Its defaults are glTF's.
    if (reference) read(document_.materials[*reference], entry);
    if (!options_.own_materials) entry.needs.uv_sets = {0};
  }
  return known->second;
}

void Materials::read(const JsonValue& object, Entry& entry) {
  NamedMaterial& material = entry.material;
  material.name = read_name(object);
  if (read_flag(object, "doubleSided")) material.cull = Cull::kNone;
  read_alpha_mode(object, material);
  if (const auto pbr = object.find("pbrMetallicRoughness")) {
    if (const auto factor = pbr->find("baseColorFactor")) {
      const auto [red, green, blue, alpha] = read_factors<4>(*factor);
      material.diffuse = {red, green, blue};
      material.opacity = alpha;
    }
    read_map(*pbr, "baseColorTexture", kSrgb, entry, material.texture, material.texture_mapping);
  }
  if (find_extension(object, kUnlit)) {
    material.shading = Shading::kUnlit;
  } else {
    read_lit_surface(object, entry);
  }
}

void Materials::read_lit_surface(const JsonValue& object, Entry& entry) {
  PhysicalSurface& surface = *entry.material.physical;
  const auto has_map = [&](const JsonValue& holder, std::string_view key, bool srgb, TextureMap& map) {
    return read_map(holder, key, srgb, entry, map.texture, map.mapping);
  };
  if (const auto pbr = object.find("pbrMetallicRoughness")) {
    surface.metallic = read_factor(*pbr, "metallicFactor");
    surface.roughness = read_factor(*pbr, "roughnessFactor");
    entry.wants_metallic_map =
        has_map(*pbr, "metallicRoughnessTexture", kNotSrgb, surface.metallic_roughness_map);
  }
  if (has_map(object, "normalTexture", kNotSrgb, surface.normal_map)) {
    surface.normal_scale = static_cast<float>(read_number(object["normalTexture"], "scale", 1));
    entry.needs.tangents = surface.normal_map.mapping;
  }
  if (has_map(object, "occlusionTexture", kNotSrgb, surface.occlusion_map)) {
    surface.occlusion_strength = read_factor(object["occlusionTexture"], "strength");
  }
  Color& emissive = entry.material.emissive;
  if (const auto factor = object.find("emissiveFactor"))
    emissive = read_numbers<float, 3>(*factor, kNotNegative);
  if (const auto extension = find_extension(object, kEmissiveStrength)) {
    const double strength = std::max(read_number(*extension, "emissiveStrength", 1), 0.0);
    for (float& channel : emissive)
      channel = static_cast<float>(std::min(channel * strength, kAnyNumber.high));
  }
  entry.wants_emissive_map =
      emissive != Color{0, 0, 0} && has_map(object, "emissiveTexture", kSrgb, surface.emissive_map);
}

// Returns whether `holder` names such a map, even one that cannot be drawn.
bool Materials::read_map(const JsonValue& holder, std::string_view key, bool srgb, Entry& entry,
                         TextureLoader::Slot& texture, UvMapping& mapping) {
  const auto info = holder.find(key);
  if (!info) return false;
  size_t set = read_size(*info, "texCoord", 0);
  if (const auto transform = find_extension(*info, kTextureTransform)) {
    set = read_size(*transform, "texCoord", set);
    mapping.matrix = read_uv_matrix(*transform);
  }
  std::vector<size_t>& sets = entry.needs.uv_sets;
  const auto place = static_cast<size_t>(std::ranges::find(sets, set) - sets.begin());
  if (place == 2) {
    document_.assets().warn(
        fmt::format("{}: the material {} uses a third set of texture coordinates; its {} is left out",
                    document_.file().string(), in_quotes(entry.material.name), key));
    return true;
  }
  if (place == sets.size()) sets.push_back(set);
  mapping.set = static_cast<int>(place);
  textures_.request((*info)["index"], srgb, texture);
  return true;
}

std::vector<ModelData::Paint> Materials::load_paints() {
  textures_.load();
  std::vector<ModelData::Paint> paints;
  for (const Entry& entry : entries_) {
    Material& material = paints.emplace_back(ModelData::Paint{entry.material}).material;
    // With these maps the factor is usually 1. Alone, it would make the whole surface glow, or metal.
    if (entry.wants_emissive_map && !material.physical->emissive_map.texture) material.emissive = {0, 0, 0};
    if (entry.wants_metallic_map && !material.physical->metallic_roughness_map.texture) {
      material.physical->metallic = 0;
    }
  }
  return paints;
}

}  // namespace rastrum::gltf
