#include <fmt/core.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/image/decode.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/gltf/textures.h>
#include <rastrum/scenes/gltf/uri.h>

namespace rastrum::gltf {
namespace {

// OpenGL's numbers.
enum GlEnum : size_t {
  kNearest = 9728,
  kLinear = 9729,
  kNearestMipmapNearest = 9984,
  kLinearMipmapNearest = 9985,
  kNearestMipmapLinear = 9986,
  kLinearMipmapLinear = 9987,
  kRepeat = 10497,
  kClampToEdge = 33071,
  kMirroredRepeat = 33648,
};

Wrap read_wrap(const JsonValue& sampler, std::string_view key) {
  const size_t mode = read_size(sampler, key, kRepeat);
  return mode == kClampToEdge ? Wrap::kClamp : mode == kMirroredRepeat ? Wrap::kMirror : Wrap::kRepeat;
}

Sampling read_sampler(const JsonValue& sampler) {
  const size_t minify = read_size(sampler, "minFilter", kLinearMipmapLinear);
  const auto is = [&](auto... filters) { return ((minify == filters) || ...); };
  return {.smooth_magnified = read_size(sampler, "magFilter", kLinear) != kNearest,
          .smooth_minified = !is(kNearest, kNearestMipmapNearest, kNearestMipmapLinear),
          .mipmaps = is(kNearest, kLinear)                             ? Sampling::Mipmaps::kNone
                     : is(kNearestMipmapNearest, kLinearMipmapNearest) ? Sampling::Mipmaps::kNearest
                                                                       : Sampling::Mipmaps::kLinear,
          .wrap_u = read_wrap(sampler, "wrapS"),
          .wrap_v = read_wrap(sampler, "wrapT")};
}

}  // namespace

void TextureLoader::request(const JsonValue& reference, bool srgb, Slot& slot) {
  const JsonValue& texture = document_.textures[reference];
  const auto source = texture.find("source"), sampler = texture.find("sampler");
  if (!source) {
    document_.warn(fmt::format("{}: textures[{}] has no PNG or JPEG image", document_.file().string(),
                               document_.textures.index(reference)));
    return;
  }
  const Use use{sampler ? std::optional(document_.samplers.index(*sampler)) : std::nullopt, srgb};
  slots_[document_.images.index(*source)][use].push_back(&slot);
}

std::optional<Image> TextureLoader::decode(size_t image) const {
  const JsonValue& entry = document_.images.entries()[image];
  try {
    const auto uri = entry.find("uri");
    const bool is_file = uri && !is_data_uri(uri->string());
    const std::string name =
        fmt::format("{}: {}", document_.file().string(),
                    is_file ? in_quotes(uri->string()) : fmt::format("images[{}]", image));
    return uri ? decode_image(document_.read_uri(*uri), name)
               : decode_image(document_.view(entry["bufferView"]), name);
  } catch (const Error& error) {
    document_.warn(error.what());
    return std::nullopt;
  }
}

void TextureLoader::load() {
  const std::vector jobs(slots_.begin(), slots_.end());
  run_jobs(jobs.size(), [&](size_t i) {
    const std::optional<Image> image = decode(jobs[i].first);
    if (!image) return;
    for (const auto& [use, slots] : jobs[i].second) {
      Sampling sampling = use.first ? read_sampler(document_.samplers.entries()[*use.first]) : Sampling{};
      sampling.srgb = use.second;
      const auto texture = std::make_shared<Texture>(*image, sampling);
      for (Slot* slot : slots) *slot = texture;
    }
  });
}

}  // namespace rastrum::gltf
