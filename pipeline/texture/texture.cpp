#include <algorithm>
#include <bit>
#include <optional>

#include <rastrum/pipeline/texture/mipmap.h>
#include <rastrum/pipeline/texture/texture.h>

namespace rastrum {

Texture::Texture(const Image& image, Filter filter, Wrap wrap)
    : filter_(filter),
      wrap_(wrap),
      level_count_(filter == Filter::kTrilinear ? static_cast<int>(std::bit_width(static_cast<unsigned>(
                                                      std::max(image.width(), image.height()))))
                                                : 1) {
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
    mipmap = next_mipmap(mipmap ? *mipmap : image);
    store_level(level, *mipmap);
  }
}

void Texture::store_level(int level, const Image& image) {
  // One texel past the edge, mirroring and clamping agree.
  const auto wrapped = [&](int i, int size) {
    return wrap_ == Wrap::kRepeat ? (i + size) % size : std::clamp(i, 0, size - 1);
  };
  const auto pair_of = [](Rgba8 lower, Rgba8 upper) {
    return TexelPair{lower.r, upper.r, lower.b, upper.b, lower.g, upper.g, lower.a, upper.a};
  };
  const int width = image.width();
  const int height = image.height();
  TexelPair* row = &pairs_[levels_.first[level]];
  for (int y = -1; y < height; ++y, row += width + 2) {
    std::ranges::transform(image.row(height - 1 - wrapped(y, height)),
                           image.row(height - 1 - wrapped(y + 1, height)), row + 1, pair_of);
    row[0] = row[1 + wrapped(-1, width)];
    row[width + 1] = row[1 + wrapped(width, width)];
  }
}

}  // namespace rastrum
