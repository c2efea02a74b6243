#pragma once

// Texture filtering. Each step is its own loop, so that many texel loads are under way at once.

#include <algorithm>

#include <rastrum/math/simd/exponential.h>
#include <rastrum/math/simd/lookup.h>
#include <rastrum/pipeline/shading/fragments.h>
#include <rastrum/pipeline/texture/texture.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

class Sampler {
 public:
  HWY_NOINLINE void sample(const Texture& texture, const UvMapping& mapping, const FragmentBatch& fragments,
                           FragmentBatch::Colors& out) {
    const Coordinates& given = fragments.uvs[mapping.set == 1 ? 1 : 0];
    const int count = fragments.count;
    const bool gradients = texture.sampling().needs_gradients();
    const Coordinates& uvs =
        mapping.matrix == UvMapping().matrix ? given : transform(mapping, given, gradients, count);
    const LevelRange levels = gradients ? choose_levels(texture, uvs, count) : LevelRange{};
    if (levels.highest == 0) {
      locate<1>(texture, SameLevel{0}, uvs, count);
      filter<1>(texture, count, out);
      return;
    }
    if (levels.lowest >> kLevelBits == levels.highest >> kLevelBits) {
      locate<2>(texture, SameLevel{levels.lowest >> kLevelBits}, uvs, count);
    } else {
      locate<2>(texture, OwnLevels{levels_.data()}, uvs, count);
    }
    filter<2>(texture, count, out);
  }

 private:
  // Positions in a level have this many bits of fraction.
  static constexpr int kBits = 7;
  static constexpr int kTexel = 1 << kBits;
  // And levels this many.
  static constexpr int kLevelBits = 15;

  // Where each fragment's 2x2 texels are, and the weights of the right and the upper ones: x | y << 16.
  struct Footprints {
    FragmentBatch::Plane<int32_t> pair, fractions;
  };

  using Coordinates = FragmentPlanes<6>;  // As FragmentBatch::uvs.

  struct LevelRange {
    int32_t lowest = 0, highest = 0;
  };

  // Two ways to read Texture::Levels for a vector of fragments, at their level or, with `next` 1, the one
  // after.
  struct SameLevel {
    int level;

    template <class Table>
    HWY_INLINE auto read(const Table& table, int /*fragment*/, int next) const {
      return splat(table[level + next]);
    }
  };

  struct OwnLevels {
    const int32_t* levels;

    template <class Table>
    HWY_INLINE auto read(const Table& table, int fragment, int next) const {
      return look_up_16(table.data(), hn::ShiftRight<kLevelBits>(load(levels + fragment)) + splat(next));
    }
  };

  HWY_INLINE const Coordinates& transform(const UvMapping mapping, const Coordinates& uvs, bool gradients,
                                          int count) {
    for (int plane = 0; plane < (gradients ? 6 : 2); ++plane) {
      const Float3& row = mapping.matrix[plane % 2];
      for (int i = 0; i < count; i += kLanes) {
        const Floats3 uv{load(&uvs[plane & ~1][i]), load(&uvs[plane | 1][i]), splat(plane < 2 ? 1.0F : 0.0F)};
        store(dot(splat(row), uv), &mapped_[plane][i]);
      }
    }
    return mapped_;
  }

  // The level is log2 of the longer side of a pixel, measured in texels, to within 0.004.
  HWY_NOINLINE LevelRange choose_levels(const Texture& texture, const Coordinates& uvs, int count) {
    const Floats width = splat(texture.levels().width[0]);
    const Floats height = splat(texture.levels().height[0]);
    // Without mipmaps, a level above 0 still says that the texture is minified.
    const Floats longest = splat(static_cast<float>(1 << 2 * std::max(texture.level_count() - 1, 1)));
    const bool whole_levels = texture.sampling().mipmaps == Sampling::Mipmaps::kNearest;
    Ints low = splat(INT32_MAX);
    Ints high = splat(0);
    for (int i = 0; i < count; i += kLanes) {
      const auto squared_side = [&](int plane) {
        const Floats u = load(&uvs[plane][i]) * width;
        const Floats v = load(&uvs[plane + 1][i]) * height;
        return u * u + v * v;
      };
      // With one bit less of fraction, the logarithm of the square is that of the side.
      Ints level = rough_log2<kLevelBits - 1>(
          hn::Min(hn::Max(squared_side(2), at_least(squared_side(4), 1)), longest));
      if (whole_levels) {
        constexpr int kOne = 1 << kLevelBits;
        level = hn::Max((level + splat(kOne / 2 - 1)) & splat(-kOne), hn::Min(level, splat(1)));
      }
      store(level, &levels_[i]);
      low = hn::Min(low, level);
      high = hn::Max(high, level);
    }
    return {lowest(low), highest(high)};
  }

  // Into 0..1.
  static HWY_INLINE Floats wrapped(Floats t, Wrap wrap) {
    if (wrap == Wrap::kRepeat) return at_least(t - hn::Floor(t), 0);
    if (wrap == Wrap::kClamp) return clamp(t, 0, 1);
    return at_least(hn::Abs(t - hn::Round(t * splat(0.5F)) * splat(2.0F)), 0);
  }

  template <int kLevels, class Levels>
  HWY_NOINLINE void locate(const Texture& texture, const Levels levels, const Coordinates& uvs, int count) {
    const Texture::Levels table = texture.levels();
    const Sampling sampling = texture.sampling();
    const bool smooth = sampling.smooth_magnified && (kLevels == 1 || sampling.smooth_minified);
    for (int i = 0; i < count; i += kLanes) {
      const Floats u = wrapped(load(&uvs[0][i]), sampling.wrap_u);
      const Floats v = wrapped(load(&uvs[1][i]), sampling.wrap_v);
      // From the centre of the border texel.
      const auto position = [&](Floats t, Floats size) RASTRUM_INLINE_LAMBDA {
        const Ints between = round_to_ints(t * (splat(float{kTexel}) * size)) + splat(kTexel / 2);
        if (smooth) return between;
        const Ints nearest =
            hn::ShiftLeft<kBits>(round_to_ints(hn::Min(hn::Floor(t * size) + splat(1.0F), size)));
        const Ints magnified = sampling.smooth_magnified ? between : nearest;
        if constexpr (kLevels == 1) return magnified;
        return select(load(&levels_[i]) == splat(0), magnified, sampling.smooth_minified ? between : nearest);
      };
      for (int k = 0; k < kLevels; ++k) {
        const Floats width = levels.read(table.width, i, k);
        const Ints x = position(u, width);
        const Ints y = position(v, levels.read(table.height, i, k));
        const Ints rows =
            dot_pairs(as_shorts(hn::ShiftRight<kBits>(y)), as_shorts(round_to_ints(width) + splat(2)));
        store(levels.read(table.first, i, k) + rows + hn::ShiftRight<kBits>(x), &footprints_[k].pair[i]);
        store(as_ints(hn::OddEven(as_shorts(hn::ShiftLeft<16>(y)), as_shorts(x)) & splat_short(kTexel - 1)),
              &footprints_[k].fractions[i]);
      }
    }
  }

  // The colour comes out negated: the full vertical weight, 128, fits a signed byte only with a minus.
  static HWY_INLINE ColorLanes bilinear(const Texture::TexelPair* pairs, const Footprints& footprints,
                                        int i) {
    const Columns texels =
        load_rows([&](int lane) { return pairs + static_cast<uint32_t>(footprints.pair[i + lane]); });
    const Ints fractions = load(&footprints.fractions[i]);
    const Shorts up = repeat_half<1>(fractions);
    const Shorts weights = splat_short(kTexel) + up * splat_short(-255);  // The bytes up - 128 and -up.
    const auto column = [&](int first) {
      return ColorLanes{dot_byte_pairs(as_shorts(texels[first]), weights),
                        dot_byte_pairs(as_shorts(texels[first + 1]), weights)};
    };
    return mix(column(0), column(2), hn::ShiftLeft<15 - kBits>(repeat_half<0>(fractions)));
  }

  template <int kLevels>
  HWY_NOINLINE void filter(const Texture& texture, int count, FragmentBatch::Colors& out) const {
    const Texture::TexelPair* pairs = texture.pairs();
    for (int i = 0; i < count; i += kLanes) {
      ColorLanes color = bilinear(pairs, footprints_[0], i);
      if constexpr (kLevels == 2) {
        color = mix(color, bilinear(pairs, footprints_[1], i),
                    repeat_half<0>(load(&levels_[i])) & splat_short(INT16_MAX));
      }
      out.set(i, {hn::Neg(color.red_blue), hn::Neg(color.green_alpha)});
    }
  }

  FragmentBatch::Plane<int32_t> levels_;
  std::array<Footprints, 2> footprints_;
  Coordinates mapped_;
};

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
