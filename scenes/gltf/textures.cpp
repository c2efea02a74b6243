#include <fmt/format.h>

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
    document_.assets().warn(fmt::format("{}: textures[{}] has no PNG or JPEG image",
                                        document_.file().string(), document_.textures.index(reference)));
    return;
  }
  const Use use{sampler ? std::optional(document_.samplers.index(*sampler)) : std::nullopt, srgb};
  slots_[document_.images.index(*source)][use].push_back(&slot);
}

std::optional<TextureLoader::Source> TextureLoader::locate(size_t image) const try {
  const JsonValue& entry = document_.images.entries()[image];
  const auto uri = entry.find("uri");
  const bool is_file = uri && !is_data_uri(uri->string());
  Source source{fmt::format("{}: {}", document_.file().string(),
                            is_file ? in_quotes(uri->string()) : fmt::format("images[{}]", image))};
  if (is_file) {
    source.file = document_.find_file(*uri);
  } else {
    source.bytes = uri ? std::span<const char>(source.decoded = decode_data_uri(*uri))
                       : document_.view(entry["bufferView"]);
  }
  return source;
} catch (const Error& error) {
  document_.assets().warn(error.what());
  return std::nullopt;
}

std::optional<Image> TextureLoader::decode(const Source& source) const try {
  return source.file.empty() ? decode_image(source.bytes, source.name)
                             : decode_image(document_.assets().read(source.file), source.name);
} catch (const Error& error) {
  document_.assets().warn(error.what());
  return std::nullopt;
}

// Also those that only an extension, or another of the file's scenes, would draw.
void TextureLoader::note_files() const {
  for (const JsonValue& entry : document_.images.entries()) {
    const auto uri = entry.is_object() ? entry.find("uri") : std::nullopt;
    if (uri && uri->is_string() && !is_data_uri(uri->string()))
      document_.assets().note_for_model(document_.file(), document_.file(), path_of_uri(uri->string()));
  }
}

void TextureLoader::load() {
  note_files();
  const std::vector jobs(slots_.begin(), slots_.end());
  std::vector<std::optional<Source>> sources(jobs.size());
  run_jobs(jobs.size(), [&](size_t i) {
    const std::optional<Source>& source = sources[i] = locate(jobs[i].first);
    for (size_t uses = source ? jobs[i].second.size() : 0; uses > 0; --uses) {
      if (source->file.empty()) {
        document_.assets().reserve_texture(document_.file(), source->bytes, source->name);
      } else {
        document_.assets().reserve_texture(document_.file(), source->file);
      }
    }
  });
  run_jobs(jobs.size(), [&](size_t i) {
    const std::optional<Image> image = sources[i] ? decode(*sources[i]) : std::nullopt;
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
