#pragma once

#include <tuple>

#include <rastrum/pipeline/texture/texture.h>
#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/models/texture_alpha.h>
#include <rastrum/scenes/obj/mtl_file.h>

// Makes one texture of an MTL material's colour map and opacity map.
namespace rastrum {

struct MtlMaps {
  std::filesystem::path color{}, opacity{};  // Empty if there is no such image.
  MtlFile::MapOptions options{};

  auto key() const {
    return std::tie(color, opacity, options.wrap, options.color_range, options.opacity_range,
                    options.opacity_channel);
  }
  bool operator<(const MtlMaps& other) const { return key() < other.key(); }
};

struct MtlTexture {
  std::shared_ptr<const Texture> texture{};
  AlphaUse alpha = AlphaUse::kNone;
  bool has_color = false;
};

// An image that cannot be read costs a warning, and is left out.
MtlTexture load_texture(const MtlMaps& source, Assets& assets);

}  // namespace rastrum
