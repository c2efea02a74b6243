#pragma once

// Finds the samples that a batch still owns when all have made their claims.

#include <rastrum/pipeline/stages/tile.h>
#include <rastrum/raster/block_lanes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE::z_buffer {

// Calls visit(place, owners) for each block of a box.
template <class SampleCount, class Visit>
HWY_INLINE void for_each_block(const Tile& tile, const PixelBox box, SampleCount samples,
                               const Visit& visit) {
  for (int y = box.top & -kBlockSide; y <= box.bottom; y += kBlockSide) {
    const Place last = place_at(box.right, y);
    Place place = place_at(box.left & -kBlockSide, y);
    for (const Owner* owners = &tile.owner[Tile::block_start(place, samples)]; place <= last;
         place += kBlockSide) {
      visit(place, owners);
      owners += kBlockPixels * samples;
    }
  }
}

template <class SampleCount>
HWY_INLINE void find_owned(const Tile& tile, Owner owner, const PixelBox& box, SampleCount samples,
                           CoverageBatch& out) {
  size_t count = 0;
  const Place primitive = place_at(0, 0, owner % kBatchPrimitives);
  for_each_block(tile, box, samples, [&](Place place, const Owner* owners) RASTRUM_INLINE_LAMBDA {
    uint32_t any = 0;
    for (int sample = 0; sample < samples; ++sample, owners += kBlockPixels) {
      any |= out.masks[count * samples + sample] =
          pixels_where([&](int lane) { return load(owners + lane) == splat(owner); });
    }
    out.places[count] = place | primitive;
    count += static_cast<size_t>(any != 0);
  });
  out.reset(samples);
  out.count = static_cast<int>(count);
  out.large = true;
}

template <class SampleCount>
HWY_INLINE void find_claimed(const Tile& tile, int slot, const PixelBox& box, SampleCount samples,
                             CoverageBatch& out) {
  const auto ours = [&](const Owner* owners) RASTRUM_INLINE_LAMBDA {
    return hn::ShiftRight<kSlotShift>(load(owners)) == splat(slot);
  };
  size_t count = 0;
  const auto list = [&](Place place, const Owner* owners) RASTRUM_INLINE_LAMBDA {
    const auto of = [&](int sample, int lane) { return owners + sample * kBlockPixels + lane; };
    std::array<uint32_t, SamplePattern::kMaxSamples> unlisted;
    for (int sample = 0; sample < samples; ++sample)
      unlisted[sample] = pixels_where([&](int lane) { return ours(of(sample, lane)); });
    // Each sample not yet listed starts a fragment, which takes along the later samples with the same owner.
    const int end = samples;
    HWY_UNROLL(4)
    for (int first = 0; first < end; ++first) {
      const uint32_t pixels = unlisted[first];
      out.places[count] = place | place_at(0, 0, first);
      for (int sample = 0; sample < samples; ++sample) {
        uint32_t mask = sample < first ? 0 : pixels;
        if (sample > first)
          mask &= pixels_where([&](int lane) { return load(of(sample, lane)) == load(of(first, lane)); });
        unlisted[sample] &= ~mask;
        out.masks[count * samples + sample] = mask;
      }
      count += static_cast<size_t>(pixels != 0);
    }
  };
  if (samples == 1) {
    for_each_block(tile, box, samples, list);
  } else {
    // Listing takes longer than finding the blocks that need it.
    std::array<Place, kTileBlocks + 1> blocks;
    size_t found = 0;
    for_each_block(tile, box, samples, [&](Place place, const Owner* owners) RASTRUM_INLINE_LAMBDA {
      Mask any = ours(owners);
      for (int i = kLanes; i < samples * kBlockPixels; i += kLanes) any = hn::Or(any, ours(owners + i));
      blocks[found] = place;
      found += static_cast<size_t>(bits_of(any) != 0);
    });
    for (size_t i = 0; i < found; ++i) list(blocks[i], &tile.owner[Tile::block_start(blocks[i], samples)]);
  }
  out.reset(samples);
  out.count = static_cast<int>(count);
}

}  // namespace rastrum::HWY_NAMESPACE::z_buffer
HWY_AFTER_NAMESPACE();
