#pragma once

#include <array>
#include <cstdint>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/pipeline/image/image.h>

namespace rastrum {

enum class Filter { kNearest, kBilinear, kTrilinear };
enum class Wrap { kRepeat, kClamp, kMirror };

// An image and its mipmaps, laid out so that the 2x2 texels of a bilinear sample are one 16-byte load.
class Texture {
 public:
  // A texel and the one above it, interleaved by channel: red, blue, green, alpha.
  using TexelPair = std::array<uint8_t, 8>;

  // One entry per mipmap; entries past the last repeat it. A level has a border of one texel that follows
  // the wrap mode, so texel (x, y), counted from the bottom left, is the lower half of pair
  // first + (y + 1) * (width + 2) + x + 1.
  struct alignas(kVectorBytes) Levels {
    std::array<float, kMaxLanes> width, height;
    std::array<int32_t, kMaxLanes> first;
  };

  explicit Texture(const Image& image, Filter filter = Filter::kTrilinear, Wrap wrap = Wrap::kRepeat);

  Filter filter() const { return filter_; }
  Wrap wrap() const { return wrap_; }
  int level_count() const { return level_count_; }
  const Levels& levels() const { return levels_; }
  const TexelPair* pairs() const { return pairs_.data(); }

 private:
  void store_level(int level, const Image& image);

  Levels levels_{};
  AlignedVector<TexelPair> pairs_;
  Filter filter_;
  Wrap wrap_;
  int level_count_;
};

}  // namespace rastrum
