#pragma once

// The stencil test and its operations, on the 16 bytes of one sample of a block.

#include <rastrum/math/simd/lanes.h>
#include <rastrum/pipeline/state/fragment_operations.h>
#include <rastrum/raster/coverage.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

class StencilUnit {
 public:
  explicit HWY_INLINE StencilUnit(const StencilFace& face)
      : read_mask_(bytes(face.read_mask)),
        write_mask_(bytes(face.write_mask)),

        on_fail_(face.on_fail, face.reference),
        on_depth_fail_(face.on_depth_fail, face.reference),
        on_pass_(face.on_pass, face.reference) {
    // The values that pass are one range, counted round the circle of bytes.
    const int reference = face.reference & face.read_mask, test = static_cast<int>(face.test);
    const int greater = (test & 1) * (255 - reference), lesser = (test >> 2 & 1) * reference,
              equal = test >> 1 & 1;
    const int passing = greater + lesser + equal;
    first_passing_ = bytes(equal != 0 ? reference - lesser : (test & 1) != 0 ? reference + 1 : 0);
    others_passing_ = bytes(passing - 1);
    any_passes_ = passing > 0 ? kWholeBlock : 0;
  }

  // The pixels that pass.
  HWY_INLINE uint32_t test(const uint8_t* stored) const {
    const Bytes past_first = (hn::Load(kBytes, stored) & read_mask_) - first_passing_;
    return bits(hn::Min(past_first, others_passing_) == past_first) & any_passes_;
  }

  // Each of these sets of pixels holds the next.
  HWY_INLINE void update(uint32_t covered, uint32_t past_stencil, uint32_t past_depth,
                         uint8_t* stored) const {
    const Bytes old = hn::Load(kBytes, stored);
    Bytes value = on_fail_.apply(covered & ~past_stencil, old, old);
    value = on_depth_fail_.apply(past_stencil & ~past_depth, old, value);
    value = on_pass_.apply(past_depth, old, value);
    hn::Store(old ^ ((old ^ value) & write_mask_), kBytes, stored);
  }

 private:
  static constexpr hn::Full128<uint8_t> kBytes{};
  using Bytes = hn::Vec128<uint8_t>;

  static HWY_INLINE Bytes bytes(int value) { return hn::Set(kBytes, static_cast<uint8_t>(value)); }
  static HWY_INLINE uint32_t bits(hn::Mask128<uint8_t> mask) {
#if HWY_TARGET == HWY_AVX3
    return mask.raw;
#else
    uint8_t packed[8];
    hn::StoreMaskBits(kBytes, mask, packed);
    return packed[0] | packed[1] << 8;
#endif
  }
  static HWY_INLINE hn::Mask128<uint8_t> mask_of(uint32_t pixels) {
#if HWY_TARGET == HWY_AVX3
    return {static_cast<__mmask16>(pixels)};
#else
    const uint8_t packed[8] = {static_cast<uint8_t>(pixels), static_cast<uint8_t>(pixels >> 8)};
    return hn::LoadMaskBits(kBytes, packed);
#endif
  }

  // Every operation is a case of one formula, so none needs a branch.
  class Operation {
   public:
    HWY_INLINE Operation(StencilOp op, uint8_t reference)
        : changes_(op != StencilOp::kKeep),
          kept_(bytes(op == StencilOp::kZero || op == StencilOp::kReplace ? 0 : 0xff)),
          flipped_(bytes(op == StencilOp::kReplace  ? reference
                         : op == StencilOp::kInvert ? 0xff
                                                    : 0)),
          up_(bytes(op == StencilOp::kIncrement ? 1 : 0)),
          down_(bytes(op == StencilOp::kDecrement ? 1 : 0)),
          around_(bytes(op == StencilOp::kIncrementWrap   ? 1
                        : op == StencilOp::kDecrementWrap ? 0xff
                                                          : 0)) {}

    HWY_INLINE Bytes apply(uint32_t pixels, Bytes old, Bytes others) const {
      if (!changes_) return others;
      const Bytes value = hn::SaturatedSub(hn::SaturatedAdd((old & kept_) ^ flipped_, up_), down_) + around_;
      return hn::IfThenElse(mask_of(pixels), value, others);
    }

   private:
    bool changes_;
    Bytes kept_, flipped_, up_, down_, around_;
  };

  Bytes read_mask_, write_mask_;
  Operation on_fail_, on_depth_fail_, on_pass_;
  Bytes first_passing_, others_passing_;  // The second counts those after the first.
  uint32_t any_passes_;
};

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
