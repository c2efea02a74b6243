#pragma once

// Texture filtering. Each step is its own loop, so that many texel loads are under way at once.

#include <rastrum/math/simd/exponential.h>
#include <rastrum/math/simd/lookup.h>
#include <rastrum/pipeline/shading/fragments.h>
#include <rastrum/pipeline/texture/texture.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

class Sampler {
 public:
  // Sets each fragment's colour to the texture's, at attributes 0 and 1.
  HWY_INLINE void sample(const Texture& texture, FragmentBatch& fragments) {
    const bool minified = texture.filter() == Filter::kTrilinear && choose_levels(texture, fragments);
    if (minified) {
      locate<true>(texture, fragments);
      filter<true>(texture, fragments);
    } else {
      locate<false>(texture, fragments);
      filter<false>(texture, fragments);
    }
  }

 private:
  // Positions in a level have this many bits of fraction.
  static constexpr int kBits = 7;
  static constexpr int kTexel = 1 << kBits;

  // Where each fragment's 2x2 texels are, and the weights of the right and the upper ones: x | y << 16.
  struct Footprints {
    FragmentBatch::Plane<int32_t> pair, fractions;
  };

  // The level is log2 of the longer side of a pixel, measured in texels. Returns whether any is above 0.
  HWY_NOINLINE bool choose_levels(const Texture& texture, const FragmentBatch& fragments) {
    const Floats width = splat(texture.levels().width[0]);
    const Floats height = splat(texture.levels().height[0]);
    const auto last = static_cast<float>(texture.level_count() - 1);
    Ints any = splat(0);
    for (int i = 0, count = fragments.count; i < count; i += kLanes) {
      const auto squared_side = [&](int plane) {
        const Floats u = load(&fragments.uv_gradients[plane][i]) * width;
        const Floats v = load(&fragments.uv_gradients[plane + 1][i]) * height;
        return u * u + v * v;
      };
      const Floats twice_level = log2(hn::Max(squared_side(0), at_least(squared_side(2), 1)));
      const Ints level = round_to_ints(hn::Min(twice_level, splat(2 * last)) * splat(0x1p14F));
      store(level, &levels_[i]);
      any = any | level;
    }
    return !hn::AllTrue(kInt, any == splat(0));
  }

  // Into 0..1.
  static HWY_INLINE Floats wrapped(Floats t, Wrap wrap) {
    if (wrap == Wrap::kRepeat) return at_least(t - hn::Floor(t), 0);
    if (wrap == Wrap::kClamp) return clamp(t, 0, 1);
    return at_least(hn::Abs(t - hn::Round(t * splat(0.5F)) * splat(2.0F)), 0);
  }

  template <bool kMipmapped>
  HWY_NOINLINE void locate(const Texture& texture, const FragmentBatch& fragments) {
    const Texture::Levels levels = texture.levels();
    const Wrap wrap = texture.wrap();
    const bool nearest = !kMipmapped && texture.filter() == Filter::kNearest;
    for (int i = 0, count = fragments.count; i < count; i += kLanes) {
      const Floats u = wrapped(load(&fragments.attributes[0][i]), wrap);
      const Floats v = wrapped(load(&fragments.attributes[1][i]), wrap);
      // From the centre of the border texel.
      const auto position = [&](Floats t, Floats size) RASTRUM_INLINE_LAMBDA {
        if (nearest)
          return hn::ShiftLeft<kBits>(round_to_ints(hn::Min(hn::Floor(t * size) + splat(1.0F), size)));
        return round_to_ints(t * splat(float{kTexel}) * size) + splat(kTexel / 2);
      };
      const auto place = [&](Floats width, Floats height, Ints first, Footprints& out) RASTRUM_INLINE_LAMBDA {
        const Ints x = position(u, width);
        const Ints y = position(v, height);
        const Ints rows =
            dot_pairs(as_shorts(hn::ShiftRight<kBits>(y)), as_shorts(round_to_ints(width) + splat(2)));
        store(first + rows + hn::ShiftRight<kBits>(x), &out.pair[i]);
        store(hn::ShiftLeft<16>(y) | (x & splat(kTexel - 1)), &out.fractions[i]);
      };
      if constexpr (kMipmapped) {
        for (int k = 0; k < 2; ++k) {
          const Ints level = hn::ShiftRight<15>(load(&levels_[i])) + splat(k);
          place(look_up_16(levels.width.data(), level), look_up_16(levels.height.data(), level),
                look_up_16(levels.first.data(), level), footprints_[k]);
        }
      } else {
        place(splat(levels.width[0]), splat(levels.height[0]), splat(0), footprints_[0]);
      }
    }
  }

  // The colour comes out negated: the full vertical weight, 128, fits a signed byte only with a minus.
  static HWY_INLINE ColorLanes bilinear(const Texture::TexelPair* pairs, const Footprints& footprints,
                                        int i) {
    const Columns texels =
        load_rows([&](int lane) { return pairs + static_cast<uint32_t>(footprints.pair[i + lane]); });
    const Ints fractions = load(&footprints.fractions[i]);
    const Shorts up = repeat_half<1>(fractions) & splat_short(kTexel - 1);
    const Shorts weights = splat_short(kTexel) + up - hn::ShiftLeft<8>(up);  // The bytes up - 128 and -up.
    const auto column = [&](int first) {
      return ColorLanes{dot_byte_pairs(as_shorts(texels[first]), weights),
                        dot_byte_pairs(as_shorts(texels[first + 1]), weights)};
    };
    return mix(column(0), column(2), hn::ShiftLeft<15 - kBits>(repeat_half<0>(fractions)));
  }

  template <bool kMipmapped>
  HWY_NOINLINE void filter(const Texture& texture, FragmentBatch& fragments) const {
    const Texture::TexelPair* pairs = texture.pairs();
    for (int i = 0, count = fragments.count; i < count; i += kLanes) {
      ColorLanes color = bilinear(pairs, footprints_[0], i);
      if constexpr (kMipmapped) {
        color = mix(color, bilinear(pairs, footprints_[1], i),
                    repeat_half<0>(load(&levels_[i])) & splat_short(INT16_MAX));
      }
      fragments.colors.set(i, {hn::Neg(color.red_blue), hn::Neg(color.green_alpha)});
    }
  }

  FragmentBatch::Plane<int32_t> levels_;  // With 15 bits of fraction.
  std::array<Footprints, 2> footprints_;
};

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
