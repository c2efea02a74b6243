#include <algorithm>
#include <array>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/models/classic_material.h>
#include <rastrum/scenes/obj/texture_maps.h>

namespace rastrum {
namespace {

using Channel = MtlFile::Channel;

std::optional<Image> read_map(const std::filesystem::path& file, Assets& assets) {
  try {
    if (!file.empty()) return assets.read_image(file);
  } catch (const Error& error) {
    assets.warn(error.what());
  }
  return std::nullopt;
}

uint8_t channel_of(const Rgba8& texel, Channel channel) {
  if (channel == Channel::kRed) return texel.r;
  if (channel == Channel::kGreen) return texel.g;
  if (channel == Channel::kBlue) return texel.b;
  if (channel == Channel::kMatte) return texel.a;
  return (54 * texel.r + 183 * texel.g + 19 * texel.b + 128) / 256;  // The weights of ITU-R BT.709.
}

// The sizes may differ.
void take_alpha_from(const Image& mask, Channel channel, Image& image) {
  if (channel == Channel::kMatte && guess_alpha_use(mask) == AlphaUse::kNone) channel = Channel::kLuminance;
  const auto nearest = [](int place, int size, int mask_size) {
    return (2 * place + 1) * mask_size / (2 * size);
  };
  for (int y = 0; y < image.height(); ++y) {
    const auto mask_row = mask.row(nearest(y, image.height(), mask.height()));
    for (int x = 0; x < image.width(); ++x)
      image.at(x, y).a = channel_of(mask_row[nearest(x, image.width(), mask.width())], channel);
  }
}

void rescale(const MtlFile::Range& range, std::initializer_list<uint8_t Rgba8::*> channels, Image& image) {
  if (range == MtlFile::kPlainRange) return;
  const auto [base, gain] = range;
  std::array<uint8_t, 256> levels{};
  for (int i = 0; i < 256; ++i)
    levels[i] = static_cast<uint8_t>(clamped(255 * base + gain * i + 0.5, 0, 255));
  for (int y = 0; y < image.height(); ++y) {
    for (Rgba8& texel : image.row(y)) {
      for (const auto channel : channels) texel.*channel = levels[texel.*channel];
    }
  }
}

}  // namespace

MtlTexture load_texture(const MtlMaps& source, Assets& assets) {
  const MtlFile::MapOptions& options = source.options;
  std::optional<Image> image = read_map(source.color, assets);
  // Exporters name the colour map again to ask for its alpha, even if it has none.
  const bool is_own_alpha = source.opacity == source.color && options.opacity_channel == Channel::kMatte;
  const std::optional<Image> mask = is_own_alpha ? std::nullopt : read_map(source.opacity, assets);
  const bool has_color = image.has_value();
  if (image) rescale(options.color_range, {&Rgba8::r, &Rgba8::g, &Rgba8::b}, *image);
  if (mask && !image) {
    image.emplace(mask->width(), mask->height());
    for (int y = 0; y < image->height(); ++y) std::ranges::fill(image->row(y), Rgba8{255, 255, 255, 255});
  }
  if (!image) return {};
  if (mask) take_alpha_from(*mask, options.opacity_channel, *image);
  if (mask || is_own_alpha) rescale(options.opacity_range, {&Rgba8::a}, *image);
  return {std::make_shared<Texture>(*image, Filter::kTrilinear, options.wrap), guess_alpha_use(*image),
          has_color};
}

}  // namespace rastrum
