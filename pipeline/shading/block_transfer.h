#pragma once

// Between lists of blocks and batches of fragments: a block's covered pixels are packed on the way in, and
// dealt back to their places on the way out.

#include <rastrum/pipeline/shading/blending.h>
#include <rastrum/raster/block_lanes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// The pixels of a listed block with any sample covered.
template <class SampleCount>
HWY_INLINE uint32_t pixels_of(const CoverageBatch& coverage, size_t block, SampleCount samples) {
  uint32_t pixels = 0;
  for (int sample = 0; sample < samples; ++sample) pixels |= coverage.masks[block * samples + sample];
  return pixels;
}

// Packs the fragments of blocks from `block` on until there are enough, and returns the block to go on from.
// With kFromOwners, the tile's `owners` name the primitives.
template <bool kFromOwners, class SampleCount>
HWY_NOINLINE int gather(const CoverageBatch& coverage, size_t block, SampleCount samples, const Owner* owners,
                        FragmentBatch& fragments) {
  const auto owners_at = [&](Place place) {
    return owners + Tile::block_start(place, samples) + primitive_of(place) * kBlockPixels;
  };
  const int pixel = std::countr_zero(pixels_of(coverage, block, samples));
  Place first = coverage.places[block] + place_at(pixel % kBlockSide, pixel / kBlockSide);
  if constexpr (kFromOwners)
    first = place_at(x_of(first), y_of(first), owners_at(coverage.places[block])[pixel] % kBatchPrimitives);

  const Ints primitive = splat(place_at(0, 0, 0xff));
  Ints others = splat(0);  // Has a primitive's bits once a fragment differs from the first.
  const bool large = coverage.large;
  size_t count = 0;
  for (const size_t end = coverage.count; block < end && count < FragmentBatch::kEnough; ++block) {
    const Place place = coverage.places[block];
    // A batch of one primitive is the cheaper to interpolate.
    if (!kFromOwners && large && primitive_of(place) != primitive_of(first)) break;
    for_each_part(pixels_of(coverage, block, samples), large, [&](int lane, auto part) RASTRUM_INLINE_LAMBDA {
      Ints places = splat(place) + places_in_block(lane);
      if constexpr (kFromOwners) {
        const Ints owner = hn::ShiftLeft<8>(load(owners_at(place) + lane));
        places = hn::OrAnd(samples == 1 ? places : hn::AndNot(primitive, places),
                           splat(place_at(0, 0, kBatchPrimitives - 1)), owner);
      }
      if constexpr (kFromOwners) others = others | part.select(places ^ splat(first), splat(0));
      count += part.pack(places, &fragments.places[count]);
    });
  }
  // Spare lanes repeat a real fragment, so that every step can treat them as one.
  store(splat(first), &fragments.places[count]);
  fragments.count = static_cast<int>(count);
  fragments.one_primitive = kFromOwners ? hn::AllTrue(kInt, (others & primitive) == splat(0)) : large;
  return static_cast<int>(block);
}

// The least alpha that a fragment needs to keep each sample.
struct AlphaThresholds {
  std::array<int, SamplePattern::kMaxSamples> least;
  bool same;  // Whether all are the first.
};

// Moves the blocks from `begin` to `end` down to `kept`, without the samples whose fragment has too little
// alpha.
HWY_INLINE int discard(const FragmentBatch& fragments, CoverageBatch& coverage, int begin, int end, int kept,
                       const AlphaThresholds thresholds) {
  const int samples = coverage.samples;
  const int32_t* next = fragments.colors.green_alpha.data();
  for (int block = begin; block < end; ++block) {
    const uint32_t pixels = pixels_of(coverage, block, samples);
    std::array<Ints, kBlockPixels / kLanes> alphas;
    for (int lane = 0; lane < kBlockPixels; lane += kLanes) {
      const uint32_t bits = pixels >> lane & kAllLanes;
      alphas[lane / kLanes] = hn::ShiftRight<16>(expand(load(next), bits));
      next += std::popcount(bits);
    }
    coverage.places[kept] = coverage.places[block];
    uint32_t solid = 0, any = 0;
    for (int sample = 0; sample < samples; ++sample) {
      if (sample == 0 || !thresholds.same)
        solid = pixels_where(
            [&](int lane) { return alphas[lane / kLanes] > splat(thresholds.least[sample] - 1); });
      any |= coverage.masks[kept * samples + sample] = coverage.mask(block, sample) & solid;
    }
    kept += static_cast<int>(any != 0);
  }
  return kept;
}

// Blends the fragments of the blocks from `begin` to `end` into the tile.
template <class BlenderFor>
HWY_NOINLINE void write(const BlenderFor& blender_for, const FragmentBatch& fragments,
                        const CoverageBatch& coverage, int begin, int end, Tile& tile) {
  with_sample_count(coverage.samples, [&](auto samples) {
    const FragmentBatch::Colors& colors = fragments.colors;
    const bool large = coverage.large;
    size_t next = 0;
    for (size_t block = begin; block < static_cast<size_t>(end); ++block) {
      PackedColor* stored = &tile.color[Tile::block_start(coverage.places[block], samples)];
      for_each_part(
          pixels_of(coverage, block, samples), large, [&](int lane, auto part) RASTRUM_INLINE_LAMBDA {
            const auto blender = blender_for(colors.get(next), part);
            next += part.count();
            for (int sample = 0; sample < samples; ++sample) {
              PackedColor* at = stored + sample * kBlockPixels + lane;
              const Ints under = load(at);
              const Ints color = blender.over(under);
              store(samples == 1
                        ? part.select(color, under)
                        : LaneChooser(coverage.masks[block * samples + sample]).choose(lane, color, under),
                    at);
            }
          });
    }
  });
}

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
