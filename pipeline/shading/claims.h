#pragma once

// The z-buffer's route for order-free draws: primitives claim samples, and are shaded later.

#include <rastrum/pipeline/shading/z_buffer.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE::z_buffer {

// The primitives of a batch, taking the samples of a tile where they are the nearest.
template <class SampleCount>
class Claim {
 public:
  // The batch is in the last of `slots`.
  HWY_INLINE Claim(const PrimitiveBatch& primitives, const DepthPlanes& planes, const CoverageBatch& coverage,
                   std::span<const Claimant> slots, SampleCount samples, Tile& tile)
      : planes_(planes), coverage_(coverage), slots_(slots), samples_(samples), tile_(tile) {
    const Owner slot = static_cast<Owner>(slots.size() - 1) << kSlotShift;
    for (int i = 0; i < primitives.count(); i += kLanes)
      store(splat(slot) + hn::ShiftRight<24>(load(&primitives.corners[i])), &claimants_[i]);
  }

  // Says whether it took any.
  HWY_INLINE bool take() {
    bool won = coverage_.large ? take_nearer<true>() : take_nearer<false>();
    for (int i = 0; i < coverage_.count; i += kLanes) {
      uint32_t tied = first_bits(coverage_.count - i) & bits_of(load_widened(&tied_[i]) > splat(0));
      for (; tied != 0; tied &= tied - 1) won |= break_ties(i + std::countr_zero(tied));
    }
    return won;
  }

 private:
  // Ties are only noted, which keeps calls and unpredictable branches out of the loop.
  template <bool kLarge>
  HWY_NOINLINE bool take_nearer() {
    const CoverageBatch& coverage = coverage_;
    const SampleCount samples = samples_;
    const DepthReader reader(planes_, *tile_.area.pattern, samples);
    float* const depths = tile_.depth.data();
    Owner* const owners = tile_.owner.data();
    Mask won = mask_of(0);
    for (size_t i = 0, end = coverage.count; i < end;) {
      const size_t primitive = primitive_of(coverage.places[i]);
      const auto plane = reader.plane(primitive);
      const Ints claimant = splat(claimants_[primitive]);
      // A large primitive's blocks follow each other, and most are whole.
      do {
        const auto block = reader.block(coverage.places[i]);
        const auto take_block = [&](const auto& nearest_of) RASTRUM_INLINE_LAMBDA {
          Mask ties = mask_of(0);
          for (int sample = 0; sample < samples; ++sample) {
            const LaneChooser covered(coverage.masks[i * samples + sample]);
            for (int lane = 0; lane < kBlockPixels; lane += kLanes) {
              const size_t at = block.start + sample * kBlockPixels + lane;
              const Floats depth = reader.at(
                  {plane.origin, plane.per_x, plane.per_y, nearest_of(covered, lane)}, block, sample, lane);
              const Floats old = load(depths + at);
              store(hn::Min(depth, old), depths + at);
              store_where(where(depth < old), claimant, owners + at);
              won = hn::Or(won, where(depth < old));
              ties = sample + lane == 0 ? where(depth == old) : hn::Or(ties, where(depth == old));
            }
          }
          tied_[i] = bits_of(ties);
        };
        if (kLarge && kLanes < kBlockPixels && coverage.is_whole(i, samples)) {
          take_block([&](const LaneChooser&, int) RASTRUM_INLINE_LAMBDA { return plane.nearest; });
        } else {
          // What is not covered lies behind the far plane.
          take_block([&](const LaneChooser& covered, int lane)
                         RASTRUM_INLINE_LAMBDA { return covered.choose(lane, plane.nearest, splat(2.0F)); });
        }
      } while (++i < end && kLarge && primitive_of(coverage.places[i]) == primitive);
    }
    return bits_of(won) != 0;
  }

  // Gives a block's primitive the samples where it is as near as an owner that was submitted later.
  HWY_NOINLINE bool break_ties(size_t i) {
    const DepthReader reader(planes_, *tile_.area.pattern, samples_);
    const size_t primitive = primitive_of(coverage_.places[i]);
    const auto block = reader.block(coverage_.places[i]);
    const Owner claimant = claimants_[primitive];
    const uint32_t rank = rank_of(claimant, slots_);
    bool won = false;
    for (int sample = 0; sample < samples_; ++sample) {
      const size_t first = block.start + sample * kBlockPixels;
      uint32_t ties =
          coverage_.masks[i * samples_ + sample] & pixels_where([&](int lane) RASTRUM_INLINE_LAMBDA {
            const Floats depth = reader.at(reader.plane(primitive), block, sample, lane);
            return hn::AndNot(load(&tile_.owner[first + lane]) == splat(claimant),
                              where(depth == load(&tile_.depth[first + lane])));
          });
      for (; ties != 0; ties &= ties - 1) {
        Owner& owner = tile_.owner[first + std::countr_zero(ties)];
        const bool earlier = rank < rank_of(owner, slots_);
        owner = earlier ? claimant : owner;
        won |= earlier;
      }
    }
    return won;
  }

  const DepthPlanes& planes_;
  const CoverageBatch& coverage_;
  std::span<const Claimant> slots_;
  SampleCount samples_;
  Tile& tile_;
  PerPrimitive<Owner> claimants_;
  std::array<uint16_t, CoverageBatch::kCapacity> tied_;  // For each block, 0 unless it has a tie.
};

}  // namespace rastrum::HWY_NAMESPACE::z_buffer
HWY_AFTER_NAMESPACE();
