#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <tbb/parallel_for.h>

#include <rastrum/math/elementary.h>
#include <rastrum/pipeline/texture/mipmap.h>

namespace rastrum {
namespace {

// How a side of `size` texels shrinks. Texel i of the result covers 2i and 2i + 1 and, if the size is odd,
// parts of 2i + 2; the weights are the lengths covered, scaled to whole numbers.
struct Halving {
  int size;

  int result() const { return std::max(size / 2, 1); }
  int total_weight() const { return size % 2 == 0 ? 2 : size; }
  int source(int i, int tap) const { return std::min(2 * i + tap, size - 1); }
  std::array<int, 3> weights(int i) const {
    return size % 2 == 0 ? std::array{1, 1, 0} : std::array{size / 2 - i, size / 2, i + 1};
  }
};

// Between a channel's codes and numbers that can be averaged.
struct PlainCodes {
  static int value(uint8_t code, int /*channel*/) { return code; }
  // Ties go to even, or each level would be brighter than the last.
  static uint8_t code(double value, int /*channel*/) { return static_cast<uint8_t>(std::lrint(value)); }
};

class SrgbCodes {
 public:
  SrgbCodes() {
    for (int code = 0; code < 256; ++code)
      light_[code] = static_cast<int>(std::lrint(decode(code / 255.0) * kWhite));
    for (int light = 0, code = 0; light <= kWhite; ++light) {
      if (code < 255 && 2 * light > light_[code] + light_[code + 1]) ++code;
      codes_[light] = static_cast<uint8_t>(code);
    }
  }

  int value(uint8_t code, int channel) const { return channel == 3 ? code : light_[code]; }
  uint8_t code(double value, int channel) const {
    return channel == 3 ? PlainCodes::code(value, 3) : codes_[std::lrint(value)];
  }

 private:
  static constexpr int kWhite = 16383;

  static double decode(double code) {
    return code <= 0.04045 ? code / 12.92 : raised((code + 0.055) / 1.055, 2.4);
  }

  std::array<int, 256> light_{};
  std::array<uint8_t, kWhite + 1> codes_{};
};

// Fills rows of layer `z` of the result. For a flat image, `slices` is that one image.
template <class Sum, class Codes>
void halve_rows(std::span<const Image> slices, int z, const Codes& codes, int begin, int end, Image& half) {
  const Image& image = slices[0];
  const Halving layers{static_cast<int>(slices.size())};
  const auto through = layers.weights(z);
  const Halving columns{image.width()};
  const Halving rows{image.height()};
  const double total_weight =
      static_cast<double>(columns.total_weight()) * rows.total_weight() * layers.total_weight();
  std::vector<std::array<Sum, 4>> sums(image.width());
  for (int y = begin; y < end; ++y) {
    const auto down = rows.weights(y);
    std::ranges::fill(sums, std::array<Sum, 4>{});
    for (int tap = 0; tap < (slices.size() > 1 ? 9 : 3); ++tap) {
      const Image& slice = slices[layers.source(z, tap / 3)];
      const auto* bytes = reinterpret_cast<const uint8_t*>(slice.row(rows.source(y, tap % 3)).data());
      const Sum weight = down[tap % 3] * (slices.size() > 1 ? through[tap / 3] : 1);
      for (size_t x = 0; weight != 0 && x < sums.size(); ++x) {
        for (int channel = 0; channel < 4; ++channel)
          sums[x][channel] += weight * codes.value(bytes[4 * x + channel], channel);
      }
    }
    const std::span<Rgba8> row = half.row(y);
    for (int x = 0; x < columns.result(); ++x) {
      const auto across = columns.weights(x);
      std::array<double, 4> sum{};
      for (int tap = 0; tap < 3; ++tap) {
        for (int channel = 0; channel < 4; ++channel)
          sum[channel] += static_cast<double>(across[tap]) * sums[columns.source(x, tap)][channel];
      }
      const auto mean = [&](int channel) { return codes.code(sum[channel] / total_weight, channel); };
      row[x] = {mean(0), mean(1), mean(2), mean(3)};
    }
  }
}

Image halved(std::span<const Image> slices, int z, bool srgb) {
  Image half(Halving{slices[0].width()}.result(), Halving{slices[0].height()}.result());
  const auto halve = [&](const auto& codes) {
    tbb::parallel_for(tbb::blocked_range<int>(0, half.height(), 64), [&](const auto& rows) {
      if (slices.size() == 1) return halve_rows<int>(slices, z, codes, rows.begin(), rows.end(), half);
      halve_rows<int64_t>(slices, z, codes, rows.begin(), rows.end(), half);
    });
  };
  if (srgb) {
    static const SrgbCodes kSrgb;
    halve(kSrgb);
  } else {
    halve(PlainCodes());
  }
  return half;
}

}  // namespace

Image next_mipmap(const Image& image, bool srgb) { return halved({&image, 1}, 0, srgb); }

std::vector<Image> next_mipmaps(std::span<const Image> images, bool solid, bool srgb) {
  const int count = static_cast<int>(images.size());
  std::vector<Image> halves(solid ? Halving{count}.result() : count, Image(1, 1));
  tbb::parallel_for(size_t{0}, halves.size(), [&](size_t i) {
    halves[i] = solid ? halved(images, static_cast<int>(i), srgb) : next_mipmap(images[i], srgb);
  });
  return halves;
}

}  // namespace rastrum
