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

// The pixels of a block for which `condition` holds, given the first lane of each part.
template <class Condition>
HWY_INLINE uint32_t pixels_where(const Condition& condition) {
  uint32_t bits = 0;
  for (int lane = 0; lane < kBlockPixels; lane += kLanes) bits |= bits_of(condition(lane)) << lane;
  return bits;
}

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

  // One primitive's plane over one block.
  struct Block {
    size_t primitive, start;  // `start` is where the block's samples begin in a Tile.
    Floats origin, per_x, per_y, nearest, x;
    const float* y;
  };

  HWY_INLINE Block block(const Place& place) const {
    // Loading the bytes takes fewer instructions than shifting them out.
    const auto* bytes = reinterpret_cast<const uint8_t*>(&place);
    const size_t x = bytes[0], primitive = bytes[1], y = bytes[2];
    return {primitive,
            Tile::block_start(x, y, samples_),
            splat(planes_.origin[primitive]),
            splat(planes_.per_x[primitive]),
            splat(planes_.per_y[primitive]),
            splat(planes_.nearest[primitive]),
            load(&kPixels.x[x * kBlockSide]),
            &kPixels.y[y * kBlockSide]};
  }

  HWY_INLINE Floats at(const Block& block, int sample, int lane) const {
    Floats x = block.x;
    Floats y = load(block.y + lane);
    if (samples_ > 1) {
      x += splat(offsets_[sample][0]);
      y += splat(offsets_[sample][1]);
    }
    return hn::Max(block.origin + (block.per_x * x + block.per_y * y), block.nearest);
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

// Whether the planes are nearer than every sample, anywhere in the tile. Rounding keeps a plane monotonic.
HWY_INLINE bool all_in_front(const DepthPlanes& planes, const Tile& tile) {
  for (int i = 0; i < planes.count; i += kLanes) {
    const auto rise = [](Floats slope, float side) { return hn::Max(slope * splat(side), hn::Neg(slope)); };
    const Floats farthest = load(&planes.origin[i]) + (rise(load(&planes.per_x[i]), kTileWidth) +
                                                       rise(load(&planes.per_y[i]), kTileHeight));
    const Floats limit = splat(tile.nearest);
    if ((first_bits(planes.count - i) &
         ~bits_of(hn::And(farthest < limit, load(&planes.nearest[i]) < limit))) != 0)
      return false;
  }
  return true;
}

// A depth function as one comparison. Depths are not negative, so their bits order as they do, and each
// function passes one range of the difference of those bits, counted round the 32-bit circle.
class DepthComparison {
 public:
  explicit HWY_INLINE DepthComparison(DepthTest function) {
    constexpr int32_t kMin = INT32_MIN;
    // For each function, a shift that moves its range to start at kMin, and where the range then ends.
    constexpr std::array<std::array<int32_t, 2>, 8> kRanges{{{0, kMin},
                                                             {0, 0},
                                                             {kMin, kMin + 1},
                                                             {0, 1},
                                                             {INT32_MAX, -1},
                                                             {INT32_MAX, INT32_MAX},
                                                             {kMin, 0},
                                                             {0, INT32_MAX}}};
    shift_ = splat(kRanges[static_cast<size_t>(function)][0]);
    end_ = splat(kRanges[static_cast<size_t>(function)][1]);
  }

  HWY_INLINE Mask passes(Floats depth, Floats old) const {
    return as_ints(depth) + (shift_ - as_ints(old)) < end_;
  }

 private:
  Ints shift_, end_;
};

template <class SampleCount>
HWY_INLINE void test(const DepthPlanes& planes, DepthTest function, bool write, SampleCount samples,
                     CoverageBatch& coverage, Tile& tile) {
  const DepthReader reader(planes, *tile.area.pattern, samples);
  const DepthComparison comparison(function);
  size_t kept = 0;
  for (size_t i = 0, count = coverage.count; i < count; ++i) {
    const auto block = reader.block(coverage.places[i]);
    coverage.places[kept] = coverage.places[i];
    uint32_t any = 0;
    for (int sample = 0; sample < samples; ++sample) {
      float* stored = &tile.depth[block.start + sample * kBlockPixels];
      const uint32_t covered = coverage.masks[i * samples + sample];
      const uint32_t passed =
          covered & pixels_where([&](int lane) RASTRUM_INLINE_LAMBDA {
            const Floats depth = reader.at(block, sample, lane);
            const Floats old = load(stored + lane);
            const Mask passes = comparison.passes(depth, old);
            if (write) store(select(hn::And(passes, mask_of(covered >> lane)), depth, old), stored + lane);
            return passes;
          });
      coverage.masks[kept * samples + sample] = passed;
      any |= passed;
    }

    kept += static_cast<size_t>(any != 0);
  }
  coverage.count = static_cast<int>(kept);
}

// Gives the claimant those of a block's samples in `ties` whose owner was submitted later. Says whether there
// were any.
HWY_NOINLINE inline bool break_ties(uint32_t ties, Owner claimant, Owner* owners,
                                    std::span<const Claimant> slots) {
  const uint32_t rank = rank_of(claimant, slots);
  bool won = false;
  for (; ties != 0; ties &= ties - 1) {
    Owner& owner = owners[std::countr_zero(ties)];
    if (rank >= rank_of(owner, slots)) continue;
    owner = claimant;
    won = true;
  }
  return won;
}

template <class SampleCount>
HWY_INLINE bool claim(const PrimitiveBatch& primitives, const DepthPlanes& planes,
                      const CoverageBatch& coverage, std::span<const Claimant> slots, SampleCount samples,
                      Tile& tile) {
  const DepthReader reader(planes, *tile.area.pattern, samples);
  const Owner slot = static_cast<Owner>(slots.size() - 1) << kSlotShift;
  PerPrimitive<Owner> claimants;
  for (int i = 0; i < primitives.count(); i += kLanes) {
    store(splat(slot) + hn::ShiftRight<24>(load(&primitives.corners[i])), &claimants[i]);
  }
  const bool large = coverage.large;
  Mask won = mask_of(0);
  for (size_t i = 0, count = coverage.count; i < count; ++i) {
    const auto block = reader.block(coverage.places[i]);
    const Ints claimant = splat(claimants[block.primitive]);
    for (int sample = 0; sample < samples; ++sample) {
      const uint32_t covered = coverage.masks[i * samples + sample];
      float* depths = &tile.depth[block.start + sample * kBlockPixels];
      Owner* owners = &tile.owner[block.start + sample * kBlockPixels];
      uint32_t ties = 0;
      for_each_part(covered, large, [&](int lane, auto part) RASTRUM_INLINE_LAMBDA {
        const Floats depth = reader.at(block, sample, lane);
        const Floats old = load(depths + lane);
        const Mask wins = part.keep(where(depth < old));
        store(part.select(hn::Min(depth, old), old), depths + lane);
        store(select(wins, claimant, load(owners + lane)), owners + lane);
        won = hn::Or(won, wins);
        ties |= bits_of(depth == old) << lane;
      });
      ties &= covered;
      if (HWY_UNLIKELY(ties != 0) && break_ties(ties, hn::GetLane(claimant), owners, slots)) won = mask_of(1);
    }
  }
  return bits_of(won) != 0;
}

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
  size_t count = 0;
  for_each_block(tile, box, samples, [&](Place place, const Owner* owners) RASTRUM_INLINE_LAMBDA {
    const auto of = [&](int sample, int lane) { return load(owners + sample * kBlockPixels + lane); };
    std::array<uint32_t, SamplePattern::kMaxSamples> unlisted;
    for (int sample = 0; sample < samples; ++sample) {
      unlisted[sample] =
          pixels_where([&](int lane) { return hn::ShiftRight<kSlotShift>(of(sample, lane)) == splat(slot); });
    }
    // Each sample not yet listed starts a fragment, which takes along the later samples with the same owner.
    for (int first = 0; first < samples; ++first) {
      const uint32_t pixels = unlisted[first];
      if (samples > 1 && pixels == 0) continue;
      out.places[count] = place | place_at(0, 0, first);
      for (int sample = 0; sample < samples; ++sample) {
        uint32_t mask = sample < first ? 0 : pixels;
        if (sample > first)
          mask &= pixels_where([&](int lane) { return of(sample, lane) == of(first, lane); });
        unlisted[sample] &= ~mask;
        out.masks[count * samples + sample] = mask;
      }
      count += static_cast<size_t>(pixels != 0);
    }
  });
  out.reset(samples);
  out.count = static_cast<int>(count);
}

}  // namespace rastrum::HWY_NAMESPACE::z_buffer
HWY_AFTER_NAMESPACE();
