#pragma once

// The z-buffer's route for order-free draws: primitives claim samples, and later find those that they have
// kept.

#include <rastrum/pipeline/shading/z_buffer.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE::z_buffer {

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
  Mask won = mask_of(0);
  // With `large`, it takes all the blocks of one primitive that follow each other. Returns the next block.
  const auto claim_from = [&](size_t i, size_t end, auto large) RASTRUM_INLINE_LAMBDA {
    const size_t primitive = primitive_of(coverage.places[i]);
    const auto plane = reader.plane(primitive);
    const Ints claimant = splat(claimants[primitive]);
    do {
      const auto block = reader.block(coverage.places[i]);
      for (int sample = 0; sample < samples; ++sample) {
        const uint32_t covered = coverage.masks[i * samples + sample];
        float* depths = &tile.depth[block.start + sample * kBlockPixels];
        Owner* owners = &tile.owner[block.start + sample * kBlockPixels];
        Mask any_tie = mask_of(0);
        std::array<Mask, kBlockPixels / kLanes> tied;
        for_each_part(covered, large, [&](int lane, auto part) RASTRUM_INLINE_LAMBDA {
          const Floats depth = reader.at(plane, block, sample, lane);
          const Floats old = load(depths + lane);
          const Mask wins = part.keep(where(depth < old));
          store(part.select(hn::Min(depth, old), old), depths + lane);
          store(select(wins, claimant, load(owners + lane)), owners + lane);
          won = hn::Or(won, wins);
          any_tie = hn::Or(any_tie, tied[lane / kLanes] = part.keep(where(depth == old)));
        });
        if (HWY_LIKELY(hn::AllFalse(kInt, any_tie))) continue;
        const uint32_t ties = pixels_where([&](int lane) { return tied[lane / kLanes]; });
        if (break_ties(ties, claimants[primitive], owners, slots)) won = mask_of(1);
      }
    } while (++i < end && large && primitive_of(coverage.places[i]) == primitive);
    return i;
  };
  const size_t count = coverage.count;
  if (coverage.large) {
    for (size_t i = 0; i < count;) i = claim_from(i, count, std::true_type());
  } else {
    for (size_t i = 0; i < count;) i = claim_from(i, count, std::false_type());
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
