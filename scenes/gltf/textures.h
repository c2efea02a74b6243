#pragma once

#include <map>
#include <memory>
#include <vector>

#include <rastrum/pipeline/texture/texture.h>
#include <rastrum/scenes/gltf/document.h>

namespace rastrum::gltf {

// Collects the textures that materials ask for, and then decodes each of their images once.
class TextureLoader {
 public:
  using Slot = std::shared_ptr<const Texture>;

  explicit TextureLoader(const Document& document) : document_(document) {}

  // Has load() put the texture that `reference` names into `slot`.
  void request(const JsonValue& reference, bool srgb, Slot& slot);
  // An image that is missing or unreadable gives a warning, and leaves its slots empty.
  void load();

 private:
  // One way of reading an image: a sampler's index, if there is one, and whether it is sRGB.
  using Use = std::pair<std::optional<size_t>, bool>;

  std::optional<Image> decode(size_t image) const;

  const Document& document_;
  std::map<size_t, std::map<Use, std::vector<Slot*>>> slots_;  // By image.
};

}  // namespace rastrum::gltf
