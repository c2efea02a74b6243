#pragma once

// The vocabulary of kernel code. A kernel file is compiled once per SIMD target, and its code stands between
// HWY_BEFORE_NAMESPACE() and HWY_AFTER_NAMESPACE(), in a namespace named after the target.
//
// Every operation here is exactly rounded and works lane by lane, so results do not depend on the target.

#include <array>
#include <bit>
#include <cstdint>
#include <memory>

#include <hwy/highway.h>

#include <rastrum/math/simd/target.h>

// Makes make_for<Interface>() construct this target's `Class`. Stands at file scope, after the kernels.
#define RASTRUM_IMPLEMENT(Interface, Class)                                                      \
  template <>                                                                                    \
  std::unique_ptr<rastrum::Interface>                                                            \
  rastrum::make_implementation<rastrum::Interface, rastrum::SimdTarget::RASTRUM_SIMD_TARGET>() { \
    return std::make_unique<rastrum::HWY_NAMESPACE::Class>();                                    \
  }                                                                                              \
  static_assert(true)

// For lambdas that pass vectors, which compilers would otherwise call through memory.
#define RASTRUM_INLINE_LAMBDA __attribute__((always_inline))

// Picks the x86 instruction for this target's width, where Highway has none or wraps it in needless work.
#if HWY_TARGET == HWY_AVX3
#define RASTRUM_X86(name) _mm512_##name
#elif HWY_TARGET == HWY_AVX2
#define RASTRUM_X86(name) _mm256_##name
#elif HWY_ARCH_X86
#define RASTRUM_X86(name) _mm_##name
#endif

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> kFloat;
inline constexpr hn::ScalableTag<int32_t> kInt;
inline constexpr hn::ScalableTag<int16_t> kShort;
using Floats = hn::Vec<hn::ScalableTag<float>>;
using Ints = hn::Vec<hn::ScalableTag<int32_t>>;
using Shorts = hn::Vec<hn::ScalableTag<int16_t>>;  // Two for each 32-bit lane.
using Mask = hn::Mask<hn::ScalableTag<int32_t>>;

inline constexpr int kLanes = HWY_LANES(float);
inline constexpr uint32_t kAllLanes = (1U << kLanes) - 1;

HWY_INLINE Floats splat(float value) { return hn::Set(kFloat, value); }
HWY_INLINE Ints splat(int32_t value) { return hn::Set(kInt, value); }
HWY_INLINE Shorts splat_short(int16_t value) { return hn::Set(kShort, value); }
HWY_INLINE Ints lane_numbers() { return hn::Iota(kInt, 0); }

HWY_INLINE Floats load(const float* from) { return hn::LoadU(kFloat, from); }
HWY_INLINE Ints load(const int32_t* from) { return hn::LoadU(kInt, from); }
HWY_INLINE void store(Floats lanes, float* to) { hn::StoreU(lanes, kFloat, to); }
HWY_INLINE void store(Ints lanes, int32_t* to) { hn::StoreU(lanes, kInt, to); }

HWY_INLINE Ints load_widened(const uint16_t* from) {
  return hn::PromoteTo(kInt, hn::LoadU(hn::Rebind<uint16_t, decltype(kInt)>(), from));
}

// May write the other lanes' old values back: before AVX-512, masked stores are slow on AMD.
HWY_INLINE void store_where(Mask mask, Ints lanes, int32_t* to) {
#if HWY_TARGET == HWY_AVX3
  hn::BlendedStore(lanes, mask, kInt, to);
#else
  store(hn::IfThenElse(mask, lanes, load(to)), to);
#endif
}

// Lanes as an array, for the few steps that go one by one.
struct LaneValues : std::array<int32_t, kLanes> {
  explicit HWY_INLINE LaneValues(Ints values) { store(values, data()); }
  HWY_INLINE Ints lanes() const { return load(data()); }
};

// The same bits as another type.
template <class Lanes>
HWY_INLINE Floats as_floats(Lanes lanes) {
  return hn::BitCast(kFloat, lanes);
}
template <class Lanes>
HWY_INLINE Ints as_ints(Lanes lanes) {
  return hn::BitCast(kInt, lanes);
}
template <class Lanes>
HWY_INLINE Shorts as_shorts(Lanes lanes) {
  return hn::BitCast(kShort, lanes);
}

HWY_INLINE Floats to_floats(Ints lanes) { return hn::ConvertTo(kFloat, lanes); }

// To the nearest, ties to even. Targets agree only that a huge negative value gives INT32_MIN: clamp the rest
// first.
HWY_INLINE Ints round_to_ints(Floats lanes) {
#ifdef RASTRUM_X86
  return Ints{RASTRUM_X86(cvtps_epi32)(lanes.raw)};
#else
  return hn::NearestInt(lanes);
#endif
}

// With the operands in this order, every target turns NaN into `low`.
HWY_INLINE Floats at_least(Floats lanes, float low) { return hn::Max(lanes, splat(low)); }
HWY_INLINE Floats clamp(Floats lanes, float low, float high) {
  return hn::Min(at_least(lanes, low), splat(high));
}

// Comparisons of floats and of integers both give a Mask through this.
template <class AnyMask>
HWY_INLINE Mask where(AnyMask mask) {
  return hn::RebindMask(kInt, mask);
}

template <class AnyMask, class Lanes>
HWY_INLINE Lanes select(AnyMask mask, Lanes yes, Lanes no) {
  return hn::IfThenElse(hn::RebindMask(hn::DFromV<Lanes>(), mask), yes, no);
}

// 0 in the other lanes.
HWY_INLINE Floats only(Mask mask, Floats lanes) {
  return hn::IfThenElseZero(hn::RebindMask(kFloat, mask), lanes);
}

// Bit i stands for lane i.
template <class AnyMask>
HWY_INLINE uint32_t bits_of(AnyMask mask) {
#if HWY_TARGET == HWY_AVX3
  return mask.raw;
#else
  uint8_t bytes[8];
  hn::StoreMaskBits(kInt, where(mask), bytes);
  return bytes[0];
#endif
}

// From the bits that start at `first`, which is below 16. Those past the last lane are ignored.
HWY_INLINE Mask mask_of(uint32_t bits, int first = 0) {
#if HWY_TARGET == HWY_AVX3
  return Mask{static_cast<__mmask16>(bits >> first)};
#else
  alignas(32) static constexpr int32_t kBit[] = {1,   2,   4,    8,    16,   32,   64,    128,
                                                 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  return hn::TestBit(splat(static_cast<int32_t>(bits)), load(kBit + first));
#endif
}

// 16 bits, ready to choose lanes of several vectors.
class LaneChooser {
 public:
  explicit HWY_INLINE LaneChooser(const uint16_t& bits)
      : bits_(bits), repeated_(as_ints(splat_short(static_cast<int16_t>(bits)))) {}

  // The same as select(mask_of(bits, first), yes, no).
  template <class Lanes>
  HWY_INLINE Lanes choose(int first, Lanes yes, Lanes no) const {
#if HWY_TARGET == HWY_AVX2
    // This blend reads only sign bits.
    const Floats signs = as_floats(repeated_ << (splat(15 - first) - lane_numbers()));
    return hn::BitCast(hn::DFromV<Lanes>(),
                       Floats{_mm256_blendv_ps(as_floats(no).raw, as_floats(yes).raw, signs.raw)});
#else
    return select(mask_of(bits_, first), yes, no);
#endif
  }

 private:
  [[maybe_unused]] uint32_t bits_;  // Each target reads one of these.
  [[maybe_unused]] Ints repeated_;
};

HWY_INLINE uint32_t negative_bits(Ints lanes) {
#if HWY_TARGET == HWY_AVX3
  return _mm512_movepi32_mask(lanes.raw);
#elif defined(RASTRUM_X86)
  return RASTRUM_X86(movemask_ps)(as_floats(lanes).raw);
#else
  return bits_of(lanes < splat(0));
#endif
}

// The bits of the first `count` lanes; `count` is positive and may exceed kLanes.
HWY_INLINE uint32_t first_bits(int count) { return count < kLanes ? (1U << count) - 1 : kAllLanes; }

HWY_INLINE int32_t lowest(Ints lanes) { return hn::GetLane(hn::MinOfLanes(kInt, lanes)); }
HWY_INLINE int32_t highest(Ints lanes) { return hn::GetLane(hn::MaxOfLanes(kInt, lanes)); }

// For each lane, the value in the lane that `sources` names.
template <class Lanes>
HWY_INLINE Lanes permute(Lanes values, Ints sources) {
  return hn::TableLookupLanes(values, hn::IndicesFromVec(hn::DFromV<Lanes>(), sources));
}

// Combines all lanes into one value.
template <class Combine>
HWY_INLINE int32_t reduce(Ints lanes, const Combine& combine) {
  for (int step = kLanes / 2; step >= 4; step /= 2)
    lanes = combine(lanes, permute(lanes, lane_numbers() ^ splat(step)));
  lanes = combine(lanes, hn::Shuffle1032(lanes));
  return hn::GetLane(combine(lanes, hn::Shuffle2301(lanes)));
}

// The low 16 bits of two values in each 32-bit lane.
HWY_INLINE Shorts short_pairs(Ints low, Ints high) {
  return as_shorts(hn::OrAnd(hn::ShiftLeft<16>(high), low, splat(0xffff)));
}

// The same, but values that do not fit become the nearest that does. With kUnsigned, that is from 0 to 2^16
// - 1.
template <bool kUnsigned = false>
HWY_INLINE Shorts saturated_pairs(Ints low, Ints high) {
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX2
  alignas(16) static constexpr int32_t kInterleave[] = {0x09080100, 0x0b0a0302, 0x0d0c0504, 0x0f0e0706};
  const Ints packed{kUnsigned ? RASTRUM_X86(packus_epi32)(low.raw, high.raw)
                              : RASTRUM_X86(packs_epi32)(low.raw, high.raw)};
  return as_shorts(hn::TableLookupBytes(packed, hn::LoadDup128(kInt, kInterleave)));
#else
  const auto fit = [](Ints lanes) {
    return hn::Clamp(lanes, splat(kUnsigned ? 0 : INT16_MIN), splat(kUnsigned ? UINT16_MAX : INT16_MAX));
  };
  return short_pairs(fit(low), fit(high));
#endif
}

// In each 32-bit lane, a.low * b.low + a.high * b.high.
HWY_INLINE Ints dot_pairs(Shorts a, Shorts b) {
#ifdef RASTRUM_X86
  return Ints{RASTRUM_X86(madd_epi16)(a.raw, b.raw)};
#else
  const auto low = [](Shorts pairs) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(as_ints(pairs))); };
  return low(a) * low(b) + hn::ShiftRight<16>(as_ints(a)) * hn::ShiftRight<16>(as_ints(b));
#endif
}

// The same in each 16-bit lane, for unsigned bytes times signed bytes. The sum must fit.
HWY_INLINE Shorts dot_byte_pairs(Shorts unsigned_bytes, Shorts signed_bytes) {
#ifdef RASTRUM_X86
  return Shorts{RASTRUM_X86(maddubs_epi16)(unsigned_bytes.raw, signed_bytes.raw)};
#else
  const Shorts byte = splat_short(255);
  return (unsigned_bytes & byte) * hn::ShiftRight<8>(hn::ShiftLeft<8>(signed_bytes)) +
         (hn::ShiftRight<8>(unsigned_bytes) & byte) * hn::ShiftRight<8>(signed_bytes);
#endif
}

// Copies one half of each 32-bit lane to both: 0 is the low half.
template <int kHalf>
HWY_INLINE Shorts repeat_half(Ints lanes) {
  constexpr int32_t kFirst = 0x01000100 + kHalf * 0x02020202;
  constexpr int32_t kNext = 0x04040404;
  alignas(16) static constexpr int32_t kBytes[] = {kFirst, kFirst + kNext, kFirst + 2 * kNext,
                                                   kFirst + 3 * kNext};
  return as_shorts(hn::TableLookupBytes(lanes, hn::LoadDup128(kInt, kBytes)));
}

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
