#pragma once

// Where in a texture each fragment's texels lie, and how they are weighed.

#include <algorithm>

#include <rastrum/math/simd/exponential.h>
#include <rastrum/math/simd/lookup.h>
#include <rastrum/pipeline/shading/texel_filter.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// The texels that start at a pair.
inline Footprint footprint_at(const Texture& texture, int level, int32_t pair, Float2 fraction) {
  const Texture::Levels& table = texture.levels();
  const int width = static_cast<int>(table.width[level]), offset = pair - table.first[level];
  const int in_layer = offset % table.per_layer[level];
  const auto texel = [&](int right, int up) {
    const Texture::TexelPair& bytes = texture.pairs()[pair + right];
    return Rgba8{bytes[up], bytes[4 + up], bytes[2 + up], bytes[6 + up]};
  };
  return {level,
          offset / table.per_layer[level],
          in_layer % (width + 2) - 1,
          in_layer / (width + 2) - 1,
          width,
          static_cast<int>(table.height[level]),
          fraction,
          {texel(0, 0), texel(1, 0), texel(0, 1), texel(1, 1)}};
}

class TexelLocator {
 public:
  using Coordinates = FragmentPlanes<6>;  // As FragmentBatch::uvs.

  // The third coordinate, for a texture that is not flat.
  struct Layers {
    FragmentBatch::Plane<int32_t> faces;  // Of a cube map.
    FragmentPlanes<3> r;                  // Of a solid texture, with its change along x and y.
  };

  struct LevelRange {
    int32_t lowest = 0, highest = 0;
  };

  // In texels, from the gradient whose first plane is given.
  static HWY_INLINE Floats squared_side(const Texture& texture, const Coordinates& uvs, int plane, int i) {
    const Floats u = load(&uvs[plane][i]) * splat(texture.levels().width[0]);
    const Floats v = load(&uvs[plane + 1][i]) * splat(texture.levels().height[0]);
    return u * u + v * v;
  }

  // The level is log2 of the longer side of a pixel, measured in texels, to within 0.004.
  template <bool kSolid>
  HWY_NOINLINE LevelRange choose_levels(const Texture& texture, const Coordinates& uvs, const Layers* layers,
                                        int count) {
    // Without mipmaps, a level above 0 still says that the texture is minified.
    const Floats longest = splat(static_cast<float>(1 << 2 * std::max(texture.level_count() - 1, 1)));
    const bool whole_levels = texture.sampling().mipmaps == Sampling::Mipmaps::kNearest;
    Ints low = splat(INT32_MAX);
    Ints high = splat(0);
    for (int i = 0; i < count; i += kLanes) {
      const auto side = [&](int axis) RASTRUM_INLINE_LAMBDA {
        const Floats flat = squared_side(texture, uvs, 2 * axis, i);
        if constexpr (!kSolid) return flat;
        const Floats r = load(&layers->r[axis][i]) * splat(texture.levels().layers[0]);
        return flat + r * r;
      };
      // With one bit less of fraction, the logarithm of the square is that of the side.
      Ints level = rough_log2<kLevelBits - 1>(hn::Min(hn::Max(side(1), at_least(side(2), 1)), longest));
      if (whole_levels) {
        constexpr int kOne = 1 << kLevelBits;
        level = hn::Max((level + splat(kOne / 2 - 1)) & splat(-kOne), hn::Min(level, splat(1)));
      }
      store(level, &places_.levels[i]);
      low = hn::Min(low, level);
      high = hn::Max(high, level);
    }
    return {lowest(low), highest(high)};
  }

  // At the levels that were last chosen, or with an empty range at level 0.
  HWY_INLINE const TexelPlaces& locate(const Texture& texture, const LevelRange& levels,
                                       const Coordinates& uvs, const Layers* layers, int count) {
    const bool two = places_.two_levels = levels.highest > 0;
    places_.two_slices = layers != nullptr && texture.kind() == Texture::Kind::kSolid;
    if (!two) {
      locate_in<1>(texture, SameLevel(texture.levels(), 0), uvs, count);
    } else if (levels.lowest >> kLevelBits == levels.highest >> kLevelBits) {
      locate_in<2>(texture, SameLevel(texture.levels(), levels.lowest >> kLevelBits), uvs, count);
    } else {
      locate_in<2>(texture, OwnLevels{texture.levels(), places_.levels.data()}, uvs, count);
    }
    if (layers != nullptr) locate_layers(texture, two, *layers, count);
    return places_;
  }

  // For observers: the level and the texels of the first fragment that was last located.
  HWY_NOINLINE void note(const Texture& texture, const LevelRange& levels, bool solid,
                         TextureRecord& record) const {
    const int32_t level = levels.highest > 0 && texture.level_count() > 1 ? places_.levels[0] : 0;
    record.level = static_cast<float>(level) / (1 << kLevelBits);
    for (int k = 0; k < (level % (1 << kLevelBits) > 1 ? 2 : 1); ++k) {
      const auto add = [&](const Footprints& footprints) {
        const int32_t fractions = footprints.fractions[0];
        record.footprints.push_back(footprint_at(
            texture, (level >> kLevelBits) + k, footprints.pair[0],
            {static_cast<float>(fractions & 0xffff) / kTexel, static_cast<float>(fractions >> 16) / kTexel}));
      };
      add(places_.footprints[k]);
      if (solid) add(places_.upper_slices[k]);
    }
  }

 private:
  using Footprints = TexelPlaces::Footprints;
  static constexpr int kBits = TexelPlaces::kBits, kTexel = 1 << kBits, kLevelBits = TexelPlaces::kLevelBits;

  // Two ways to read Texture::Levels for a vector of fragments, at their level or, with `next` 1, the one
  // after.
  struct SameLevel {
    Float2 widths, heights;
    std::array<int32_t, 2> firsts;

    HWY_INLINE SameLevel(const Texture::Levels& table, int level)
        : widths{table.width[level], table.width[level + 1]},
          heights{table.height[level], table.height[level + 1]},
          firsts{table.first[level], table.first[level + 1]} {}
    HWY_INLINE Floats width(int /*fragment*/, int next) const { return splat(widths[next]); }
    HWY_INLINE Floats height(int /*fragment*/, int next) const { return splat(heights[next]); }
    HWY_INLINE Ints first(int /*fragment*/, int next) const { return splat(firsts[next]); }
  };

  struct OwnLevels {
    const Texture::Levels& table;
    const int32_t* levels;

    template <class Column>
    HWY_INLINE auto read(const Column& column, int fragment, int next) const {
      return look_up_16(column.data(), hn::ShiftRight<kLevelBits>(load(levels + fragment)) + splat(next));
    }
    HWY_INLINE Floats width(int fragment, int next) const { return read(table.width, fragment, next); }
    HWY_INLINE Floats height(int fragment, int next) const { return read(table.height, fragment, next); }
    HWY_INLINE Ints first(int fragment, int next) const { return read(table.first, fragment, next); }
  };

  // Into 0..1.
  static HWY_INLINE Floats wrapped(Floats t, Wrap wrap) {
    if (wrap == Wrap::kRepeat) return at_least(t - hn::Floor(t), 0);
    if (wrap == Wrap::kClamp) return clamp(t, 0, 1);
    return at_least(hn::Abs(t - hn::Round(t * splat(0.5F)) * splat(2.0F)), 0);
  }

  template <int kLevels, class Levels>
  HWY_NOINLINE void locate_in(const Texture& texture, const Levels& levels, const Coordinates& uvs,
                              int count) {
    // As constants, the usual choices leave the loop without branches.
    const Sampling& given = texture.sampling();
    const bool usual =
        given.smooth_magnified && (kLevels == 1 || given.smooth_minified) && given.wrap_u == given.wrap_v;
    if (usual && given.wrap_u == Wrap::kRepeat) return locate_with<kLevels>(Sampling{}, levels, uvs, count);
    if (usual && given.wrap_u == Wrap::kClamp)
      return locate_with<kLevels>({.wrap_u = Wrap::kClamp, .wrap_v = Wrap::kClamp}, levels, uvs, count);
    locate_with<kLevels>(given, levels, uvs, count);
  }

  template <int kLevels, class Levels>
  HWY_INLINE void locate_with(const Sampling sampling, const Levels levels, const Coordinates& uvs,
                              int count) {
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
        return select(load(&places_.levels[i]) == splat(0), magnified,
                      sampling.smooth_minified ? between : nearest);
      };
      for (int k = 0; k < kLevels; ++k) {
        const Floats width = levels.width(i, k);
        const Ints x = position(u, width);
        const Ints y = position(v, levels.height(i, k));
        const Ints rows =
            dot_pairs(as_shorts(hn::ShiftRight<kBits>(y)), as_shorts(round_to_ints(width) + splat(2)));
        store(levels.first(i, k) + rows + hn::ShiftRight<kBits>(x), &places_.footprints[k].pair[i]);
        store(as_ints(hn::OddEven(as_shorts(hn::ShiftLeft<16>(y)), as_shorts(x)) & splat_short(kTexel - 1)),
              &places_.footprints[k].fractions[i]);
      }
    }
  }

  // Moves the footprints to their face, or to the slice below them, and finds the slice above.
  HWY_NOINLINE void locate_layers(const Texture& texture, bool two, const Layers& layers, int count) {
    const Texture::Levels& table = texture.levels();
    const Sampling sampling = texture.sampling();
    const OwnLevels own{table, places_.levels.data()};
    for (int k = 0; k < (two ? 2 : 1); ++k) {
      for (int i = 0; i < count; i += kLanes) {
        const Ints pair = load(&places_.footprints[k].pair[i]);
        const Ints per_layer = two ? own.read(table.per_layer, i, k) : splat(table.per_layer[0]);
        if (texture.kind() == Texture::Kind::kCube) {
          store(pair + load(&layers.faces[i]) * per_layer, &places_.footprints[k].pair[i]);
          continue;
        }
        const Floats size = two ? own.read(table.layers, i, k) : splat(table.layers[0]);
        const Floats at = wrapped(load(&layers.r[0][i]), sampling.wrap_r) * size;
        const Floats nearest = hn::Min(hn::Floor(at), size - splat(1.0F)), between = at - splat(0.5F);
        Floats position = sampling.smooth_magnified ? between : nearest;
        if (two)
          position = select(load(&places_.levels[i]) == splat(0), position,
                            sampling.smooth_minified ? between : nearest);
        const Floats lower = hn::Floor(position);
        const Ints last = round_to_ints(size) - splat(1), below = round_to_ints(lower);
        const bool repeats = sampling.wrap_r == Wrap::kRepeat;
        store(pair + select(below < splat(0), repeats ? last : splat(0), below) * per_layer,
              &places_.footprints[k].pair[i]);
        store(pair + select(below == last, repeats ? splat(0) : last, below + splat(1)) * per_layer,
              &places_.upper_slices[k].pair[i]);
        store(load(&places_.footprints[k].fractions[i]), &places_.upper_slices[k].fractions[i]);
        store(as_ints(to_fixed(position - lower, position - lower, kFullWeight)),
              &places_.slice_weights[k][i]);
      }
    }
  }

  TexelPlaces places_;
};

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
