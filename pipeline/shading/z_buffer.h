#pragma once

// The FragmentProcessor's depth steps, a block at a time.

#include <utility>

#include <rastrum/pipeline/stages/batches.h>
#include <rastrum/pipeline/stages/tile.h>
#include <rastrum/raster/block_lanes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE::z_buffer {

// The x of the pixels of a block at x, from entry 4 * x on; and likewise y.
struct alignas(kVectorBytes) PixelCoordinates {
  std::array<float, kTileWidth * kBlockSide> x;
  std::array<float, kTileHeight * kBlockSide> y;
};

inline constexpr PixelCoordinates kPixels = [] {
  PixelCoordinates pixels{};
  for (size_t i = 0; i < pixels.x.size(); ++i)
    pixels.x[i] = static_cast<int>(i / kBlockPixels * kBlockSide + i % kBlockSide);
  for (size_t i = 0; i < pixels.y.size(); ++i) pixels.y[i] = static_cast<int>(i / kBlockSide);
  return pixels;
}();

// Evaluates depth planes at a tile's samples.
template <class SampleCount>
class DepthReader {
 public:
  HWY_INLINE DepthReader(const DepthPlanes& planes, const SamplePattern& pattern, SampleCount samples)
      : planes_(planes), samples_(samples) {
    for (int sample = 0; sample < samples; ++sample) {
      const auto [x, y] = pattern.positions[sample];
      offsets_[sample] = {static_cast<float>(x - kHalfPixel) / kSubpixels,
                          static_cast<float>(y - kHalfPixel) / kSubpixels};
    }
  }

  HWY_INLINE Floats at(Place block, int sample, int lane) const {
    const int primitive = primitive_of(block);
    Floats x = load(&kPixels.x[x_of(block) * kBlockSide]);
    Floats y = load(&kPixels.y[y_of(block) * kBlockSide + lane]);
    if (samples_ > 1) {
      x += splat(offsets_[sample][0]);
      y += splat(offsets_[sample][1]);
    }
    const Floats rise = splat(planes_.per_x[primitive]) * x + splat(planes_.per_y[primitive]) * y;
    return at_least(splat(planes_.origin[primitive]) + rise, planes_.nearest[primitive]);
  }

 private:
  const DepthPlanes& planes_;
  SampleCount samples_;
  std::array<Float2, SamplePattern::kMaxSamples> offsets_;
};

HWY_INLINE bool hides(const Tile& tile, const TileShare& share) {
  const int samples = tile.area.samples();
  const int left = share.left & -kBlockSide;
  const int length = (share.right + kBlockSide - left) / kBlockSide * kBlockPixels * samples;
  for (int y = share.top & -kBlockSide; y <= share.bottom; y += kBlockSide) {
    const float* row = &tile.depth[Tile::block_start(left, y, samples)];
    Floats farthest = splat(0.0F);
    for (int i = 0; i < length; i += kLanes) farthest = hn::Max(farthest, load(row + i));
    if (bits_of(farthest >= splat(share.nearest)) != 0) return false;
  }
  return true;
}

template <class SampleCount>
HWY_INLINE void test(const DepthPlanes& planes, DepthTest function, bool write, SampleCount samples,
                     CoverageBatch& coverage, Tile& tile) {
  const DepthReader reader(planes, *tile.area.pattern, samples);
  const auto passes_if = [&](DepthTest outcome) {
    return (static_cast<int>(function) & static_cast<int>(outcome)) != 0 ? kAllLanes : 0;
  };
  const uint32_t nearer = passes_if(DepthTest::kLess);
  const uint32_t equal = passes_if(DepthTest::kEqual);
  const uint32_t farther = passes_if(DepthTest::kGreater);
  const int count = std::exchange(coverage.count, 0);
  keep_covered(coverage.places.data(), count, samples, coverage, [&](int i, Place block, int sample) {
    float* stored = &tile.depth[Tile::block_start(block, samples) + sample * kBlockPixels];
    const uint32_t covered = coverage.masks[i * samples + sample];
    uint32_t passed = 0;
    for (int lane = 0; lane < kBlockPixels; lane += kLanes) {
      const Floats depth = reader.at(block, sample, lane);
      const Floats old = load(stored + lane);
      const uint32_t bits =
          covered >> lane & ((bits_of(depth < old) & nearer) | (bits_of(depth == old) & equal) |
                             (bits_of(depth > old) & farther));
      if (write) store(select(mask_of(bits), depth, old), stored + lane);
      passed |= bits << lane;
    }
    return passed;
  });
}

// Of the lanes in `ties`, those whose owner was submitted after the claimant.
HWY_NOINLINE inline uint32_t win_ties(uint32_t ties, Owner claimant, const Owner* owners,
                                      std::span<const Claimant> slots) {
  const uint32_t rank = rank_of(claimant, slots);
  uint32_t won = 0;
  for (; ties != 0; ties &= ties - 1) {
    const int lane = std::countr_zero(ties);
    won |= static_cast<uint32_t>(rank < rank_of(owners[lane], slots)) << lane;
  }
  return won;
}

template <class SampleCount>
HWY_INLINE int claim(const PrimitiveBatch& primitives, const DepthPlanes& planes,
                     const CoverageBatch& coverage, std::span<const Claimant> slots, SampleCount samples,
                     Tile& tile) {
  const DepthReader reader(planes, *tile.area.pattern, samples);
  const Owner slot = static_cast<Owner>(slots.size() - 1) << kSlotShift;
  PerPrimitive<Owner> claimants;
  for (int i = 0; i < primitives.count(); i += kLanes) {
    store(splat(slot) + hn::ShiftRight<24>(load(&primitives.corners[i])), &claimants[i]);
  }
  int won = 0;
  for (int i = 0, count = coverage.count; i < count; ++i) {
    const Place block = coverage.places[i];
    const Owner& claimant = claimants[primitive_of(block)];
    for (int sample = 0; sample < samples; ++sample) {
      const uint32_t covered = coverage.masks[i * samples + sample];
      for (int lane = 0; lane < kBlockPixels; lane += kLanes) {
        const size_t at = Tile::block_start(block, samples) + sample * kBlockPixels + lane;
        const Mask inside = mask_of(covered >> lane);
        const Floats depth = reader.at(block, sample, lane);
        const Floats old = load(&tile.depth[at]);
        Mask wins = hn::And(inside, where(depth < old));
        if (const uint32_t ties = bits_of(hn::And(inside, where(depth == old))); HWY_UNLIKELY(ties != 0)) {
          wins = hn::Or(wins, mask_of(win_ties(ties, claimant, &tile.owner[at], slots)));
        }
        store(select(inside, hn::Min(depth, old), old), &tile.depth[at]);
        store(select(wins, splat(claimant), load(&tile.owner[at])), &tile.owner[at]);
        won += std::popcount(bits_of(wins));
      }
    }
  }
  return won;
}

// The pixels of a block for which `condition` holds, given the first lane of each part.
template <class Condition>
HWY_INLINE uint32_t pixels_where(const Condition& condition) {
  uint32_t bits = 0;
  for (int lane = 0; lane < kBlockPixels; lane += kLanes) bits |= bits_of(condition(lane)) << lane;
  return bits;
}

template <class SampleCount>
HWY_INLINE void find_claimed(const Tile& tile, int slot, const PixelBox& box, SampleCount samples,
                             CoverageBatch& out) {
  int count = 0;
  for (int y = box.top & -kBlockSide; y <= box.bottom; y += kBlockSide) {
    for (int x = box.left & -kBlockSide; x <= box.right; x += kBlockSide) {
      const Owner* owners = &tile.owner[Tile::block_start(x, y, samples)];
      const auto of = [&](int sample, int lane) { return load(owners + sample * kBlockPixels + lane); };
      std::array<uint32_t, SamplePattern::kMaxSamples> unlisted;
      for (int sample = 0; sample < samples; ++sample) {
        unlisted[sample] = pixels_where(
            [&](int lane) { return hn::ShiftRight<kSlotShift>(of(sample, lane)) == splat(slot); });
      }
      // Each sample not yet listed starts a fragment, which takes along the later samples with the same
      // owner.
      for (int first = 0; first < samples; ++first) {
        const uint32_t pixels = unlisted[first];
        if (samples > 1 && pixels == 0) continue;
        out.places[count] = place_at(x, y, first);
        for (int sample = 0; sample < samples; ++sample) {
          uint32_t mask = sample < first ? 0 : pixels;
          if (sample > first)
            mask &= pixels_where([&](int lane) { return of(sample, lane) == of(first, lane); });
          unlisted[sample] &= ~mask;
          out.masks[count * samples + sample] = mask;
        }
        count += static_cast<int>(pixels != 0);
      }
    }
  }
  out.count = count;
  out.samples = samples;
}

}  // namespace rastrum::HWY_NAMESPACE::z_buffer
HWY_AFTER_NAMESPACE();
