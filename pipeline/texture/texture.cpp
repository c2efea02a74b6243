#include <algorithm>
#include <bit>
#include <optional>

#include <rastrum/pipeline/texture/mipmap.h>
#include <rastrum/pipeline/texture/texture.h>

namespace rastrum {

Texture::Texture(const Image& image, Filter filter, Wrap wrap)
    : Texture(image, {filter != Filter::kNearest, filter != Filter::kNearest,
                      filter == Filter::kTrilinear ? Sampling::Mipmaps::kLinear : Sampling::Mipmaps::kNone,
                      wrap, wrap}) {}

Texture::Texture(const Image& image, const Sampling& sampling) : sampling_(sampling) {
  const auto longer_side = static_cast<unsigned>(std::max(image.width(), image.height()));
  level_count_ =
      sampling.mipmaps == Sampling::Mipmaps::kNone ? 1 : static_cast<int>(std::bit_width(longer_side));
  int32_t first = 0;
  for (int entry = 0; entry < kMaxLanes; ++entry) {
    const int level = std::min(entry, level_count_ - 1);
    const int width = std::max(image.width() >> level, 1);
    const int height = std::max(image.height() >> level, 1);
    levels_.width[entry] = static_cast<float>(width);
    levels_.height[entry] = static_cast<float>(height);
    levels_.first[entry] = entry == level ? first : levels_.first[level];
    if (entry == level) first += (width + 2) * (height + 1);
  }
  pairs_.resize(first);

  store_level(0, image);
  std::optional<Image> mipmap;
  for (int level = 1; level < level_count_; ++level) {
    mipmap = next_mipmap(mipmap ? *mipmap : image, sampling.srgb);
    store_level(level, *mipmap);
  }
}

void Texture::store_level(int level, const Image& image) {
  // One texel past the edge, mirroring and clamping agree.
  const auto wrapped = [](int i, int size, Wrap wrap) {
    return wrap == Wrap::kRepeat ? (i + size) % size : std::clamp(i, 0, size - 1);
  };
  const auto pair_of = [](Rgba8 lower, Rgba8 upper) {
    return TexelPair{lower.r, upper.r, lower.b, upper.b, lower.g, upper.g, lower.a, upper.a};
  };
  const int width = image.width();
  const int height = image.height();
  TexelPair* row = &pairs_[levels_.first[level]];
  for (int y = -1; y < height; ++y, row += width + 2) {
    std::ranges::transform(image.row(height - 1 - wrapped(y, height, sampling_.wrap_v)),
                           image.row(height - 1 - wrapped(y + 1, height, sampling_.wrap_v)), row + 1,
                           pair_of);
    row[0] = row[1 + wrapped(-1, width, sampling_.wrap_u)];
    row[width + 1] = row[1 + wrapped(width, width, sampling_.wrap_u)];
  }
}

}  // namespace rastrum
