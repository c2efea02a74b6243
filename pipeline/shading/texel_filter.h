#pragma once

// Loads and weighs texels. Nearest, bilinear and trilinear filtering differ only in the weights.

#include <algorithm>

#include <rastrum/math/prefetch.h>
#include <rastrum/math/simd/lookup.h>
#include <rastrum/pipeline/shading/fragments.h>
#include <rastrum/pipeline/texture/texture.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// Which texels a batch's fragments read. They are all found first, so that many loads are under way at once.
struct TexelPlaces {
  // The bits of fraction in a position within a level, and in a level.
  static constexpr int kBits = 7, kLevelBits = 15;

  // Where each fragment's 2x2 texels are, and the weights of the right and the upper ones: x | y << 16.
  struct Footprints {
    FragmentBatch::Plane<int32_t> pair, fractions;
  };

  bool two_levels, two_slices;
  FragmentBatch::Plane<int32_t> levels;
  // For the finer level and the coarser.
  std::array<Footprints, 2> footprints, upper_slices;
  std::array<FragmentBatch::Plane<int32_t>, 2> slice_weights;
};

// The colour comes out negated: the full vertical weight, 128, fits a signed byte only with a minus.
HWY_INLINE ColorLanes bilinear(const Texture::TexelPair* pairs, const TexelPlaces::Footprints& footprints,
                               int i) {
  constexpr int kBits = TexelPlaces::kBits;
  const Columns texels =
      load_rows([&](int lane) { return pairs + static_cast<uint32_t>(footprints.pair[i + lane]); });
  const Ints fractions = load(&footprints.fractions[i]);
  const Shorts up = repeat_half<1>(fractions);
  const Shorts weights = splat_short(1 << kBits) + up * splat_short(-255);  // The bytes up - 128 and -up.
  const auto column = [&](int first) {
    return ColorLanes{dot_byte_pairs(as_shorts(texels[first]), weights),
                      dot_byte_pairs(as_shorts(texels[first + 1]), weights)};
  };
  return mix(column(0), column(2), hn::ShiftLeft<15 - kBits>(repeat_half<0>(fractions)));
}

// Asks the cache for the texels of a block's worth of fragments. In a whole block, those of the diagonal lie
// in most of the lines that the others need; at the coarser level, those of two corners do.
HWY_INLINE void prefetch_texels(const Texture::TexelPair* pairs, const TexelPlaces& places, int levels,
                                int first) {
  for (int k = 0; k < levels; ++k) {
    for (int pixel = 0; pixel < kBlockPixels; pixel += k == 0 ? kBlockSide + 1 : kBlockPixels - 1)
      prefetch(pairs + static_cast<uint32_t>(places.footprints[k].pair[first + pixel]));
  }
}

template <int kLevels, bool kSlices>
HWY_NOINLINE void filter_with(const Texture::TexelPair* pairs, const TexelPlaces& places, int count,
                              FragmentBatch::Colors& out) {
  constexpr int kAhead = 8 * kBlockPixels;
  for (int i = 0; i + kBlockPixels <= std::min(count, kAhead); i += kBlockPixels)
    prefetch_texels(pairs, places, kLevels, i);
  for (int i = 0; i < count; i += kLanes) {
    if (i % kBlockPixels == 0 && i + kAhead + kBlockPixels <= count)
      prefetch_texels(pairs, places, kLevels, i + kAhead);
    const auto of_level = [&](int k) RASTRUM_INLINE_LAMBDA {
      const ColorLanes color = bilinear(pairs, places.footprints[k], i);
      if constexpr (!kSlices) return color;
      return mix(color, bilinear(pairs, places.upper_slices[k], i),
                 as_shorts(load(&places.slice_weights[k][i])));
    };
    ColorLanes color = of_level(0);
    if constexpr (kLevels == 2)
      color = mix(color, of_level(1), repeat_half<0>(load(&places.levels[i])) & splat_short(INT16_MAX));
    out.set(i, {hn::Neg(color.red_blue), hn::Neg(color.green_alpha)});
  }
}

HWY_INLINE void filter(const Texture& texture, const TexelPlaces& places, int count,
                       FragmentBatch::Colors& out) {
  const auto loop = places.two_slices ? (places.two_levels ? filter_with<2, true> : filter_with<1, true>)
                                      : (places.two_levels ? filter_with<2, false> : filter_with<1, false>);
  loop(texture.pairs(), places, count, out);
}

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
