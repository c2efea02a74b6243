#pragma once

// A block's 16 pixels as SIMD lanes: one vector with AVX-512, and two or four parts on narrower targets.

#include <type_traits>

#include <rastrum/math/simd/lanes.h>
#include <rastrum/raster/coverage.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// The places of a part's pixels from the block's top left; `lane` is the part's first.
HWY_INLINE Ints places_in_block(int lane) {
  alignas(kVectorBytes) static constexpr auto kPlaces = [] {
    std::array<Place, kBlockPixels> places{};
    for (int i = 0; i < kBlockPixels; ++i) places[i] = place_at(i % kBlockSide, i / kBlockSide);
    return places;
  }();
  return load(&kPlaces[lane]);
}

HWY_INLINE Ints x_of(Ints places) { return places & splat(0xff); }
HWY_INLINE Ints y_of(Ints places) { return hn::ShiftRight<16>(places); }
using rastrum::x_of;
using rastrum::y_of;

// The pixels of a block's part as 16-bit pairs (x, y).
HWY_INLINE Shorts pixel_pairs(Place block, int lane) {
  return as_shorts((splat(block) & splat(place_at(0xff, 0xff))) + places_in_block(lane));
}

// Calls body(samples), with the usual counts as constants so that loops over samples unroll.
template <class Body>
HWY_INLINE auto with_sample_count(int samples, const Body& body) {
  if (samples == 1) return body(std::integral_constant<int, 1>());
  if (samples == 4) return body(std::integral_constant<int, 4>());
  return body(samples);
}

// Goes through a list of blocks, and appends to `coverage` those for which mask_of_sample(index, sample)
// gives any pixel. The list may be that of `coverage` itself.
template <class SampleCount, class MaskOfSample>
HWY_INLINE void keep_covered(const Place* places, int count, SampleCount samples, CoverageBatch& coverage,
                             const MaskOfSample& mask_of_sample) {
  int kept = coverage.count;
  for (int i = 0; i < count; ++i) {
    const Place place = places[i];
    uint32_t any = 0;
    for (int sample = 0; sample < samples; ++sample) {
      const auto mask = static_cast<BlockMask>(mask_of_sample(i, place, sample));
      coverage.masks[kept * samples + sample] = mask;
      any |= mask;
    }
    coverage.places[kept] = place;
    kept += static_cast<int>(any != 0);
  }
  coverage.count = kept;
}

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
