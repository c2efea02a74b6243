#pragma once

// Moves chosen lanes together and apart again, so that later loops work on full vectors.

#include <array>

#include <rastrum/math/simd/lanes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

#if HWY_TARGET == HWY_AVX3

HWY_INLINE Ints compress(Ints lanes, uint32_t bits) {
  return Ints{_mm512_mask_compress_epi32(lanes.raw, bits, lanes.raw)};
}
HWY_INLINE Ints expand(Ints lanes, uint32_t bits) {
  return Ints{_mm512_mask_expand_epi32(lanes.raw, bits, lanes.raw)};
}

#else

// For each choice of lanes, where every lane of the result comes from. Highway 1.0's own Compress makes GCC
// copy such a table to the stack at each call.
struct LaneOrders {
  uint8_t compress[1 << kLanes][kLanes];
  uint8_t expand[1 << kLanes][kLanes];
};

inline constexpr LaneOrders kLaneOrders = [] {
  LaneOrders orders{};
  for (int bits = 0; bits < 1 << kLanes; ++bits) {
    uint8_t packed = 0;
    for (uint8_t lane = 0; lane < kLanes; ++lane) {
      if ((bits >> lane & 1) == 0) continue;
      orders.compress[bits][packed] = lane;
      orders.expand[bits][lane] = packed++;
    }
  }
  return orders;
}();

HWY_INLINE Ints reorder(Ints lanes, const uint8_t* order) {
  return permute(lanes, hn::PromoteTo(kInt, hn::LoadU(hn::Rebind<uint8_t, decltype(kInt)>(), order)));
}
HWY_INLINE Ints compress(Ints lanes, uint32_t bits) { return reorder(lanes, kLaneOrders.compress[bits]); }
HWY_INLINE Ints expand(Ints lanes, uint32_t bits) { return reorder(lanes, kLaneOrders.expand[bits]); }

#endif

// Appends the chosen lanes to a list, and returns their number. Overwrites a whole vector.
HWY_INLINE int pack(Ints lanes, uint32_t bits, int32_t* end) {
  store(compress(lanes, bits), end);
  return std::popcount(bits);
}

// A choice of lanes. Code that is generic over these two does no needless work when all are chosen.
struct SomeLanes {
  uint32_t bits;
  Mask mask = mask_of(bits);

  HWY_INLINE int count() const { return std::popcount(bits); }
  HWY_INLINE int pack(Ints lanes, int32_t* end) const { return HWY_NAMESPACE::pack(lanes, bits, end); }
  // The reverse: deals the first lanes to the chosen ones. The others are undefined.
  HWY_INLINE Ints unpack(Ints lanes) const { return expand(lanes, bits); }
  HWY_INLINE Mask keep(Mask other) const { return hn::And(other, mask); }
  template <class Lanes>
  HWY_INLINE Lanes select(Lanes chosen, Lanes other) const {
    return HWY_NAMESPACE::select(mask, chosen, other);
  }
};

struct AllLanes {
  static HWY_INLINE int count() { return kLanes; }
  static HWY_INLINE int pack(Ints lanes, int32_t* end) {
    store(lanes, end);
    return kLanes;
  }
  static HWY_INLINE Ints unpack(Ints lanes) { return lanes; }
  static HWY_INLINE Mask keep(Mask mask) { return mask; }
  template <class Lanes>
  static HWY_INLINE Lanes select(Lanes chosen, Lanes /*other*/) {
    return chosen;
  }
};

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
