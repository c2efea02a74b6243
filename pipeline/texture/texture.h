#pragma once

#include <array>
#include <cstdint>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/pipeline/image/image.h>

namespace rastrum {

enum class Filter { kNearest, kBilinear, kTrilinear };
enum class Wrap { kRepeat, kClamp, kMirror };

// All that there is to choose about how a texture is read. The default is Filter::kTrilinear and
// Wrap::kRepeat.
struct Sampling {
  enum class Mipmaps { kNone, kNearest, kLinear };

  // Bilinear or nearest within a level, where texels are larger and where they are smaller than pixels.
  bool smooth_magnified = true, smooth_minified = true;
  Mipmaps mipmaps = Mipmaps::kLinear;
  Wrap wrap_u = Wrap::kRepeat, wrap_v = Wrap::kRepeat;
  bool srgb = false;  // Red, green and blue are sRGB-encoded, so mipmaps average them as light.

  // The named filter that is most like it.
  Filter filter() const {
    return mipmaps != Mipmaps::kNone ? Filter::kTrilinear
           : smooth_magnified        ? Filter::kBilinear
                                     : Filter::kNearest;
  }
  bool needs_gradients() const { return mipmaps != Mipmaps::kNone || smooth_magnified != smooth_minified; }
};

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

  Texture(const Image& image, const Sampling& sampling);

  const Sampling& sampling() const { return sampling_; }
  int level_count() const { return level_count_; }
  const Levels& levels() const { return levels_; }
  const TexelPair* pairs() const { return pairs_.data(); }

 private:
  void store_level(int level, const Image& image);

  Levels levels_{};
  AlignedVector<TexelPair> pairs_;
  Sampling sampling_;
  int level_count_;
};

}  // namespace rastrum
