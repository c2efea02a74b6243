#pragma once

// Powers and logarithms to the precision that 8-bit colour needs. The coefficients are minimax fits.

#include <rastrum/math/simd/lanes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// For positive, normal x. Within 2e-4 of the truth, and within 4e-4 of it relatively; exact at powers of two.
HWY_INLINE Floats log2(Floats x) {
  constexpr int32_t kRootHalf = 0x3f3504f3;
  const Ints exponent = hn::ShiftRight<23>(as_ints(x) - splat(kRootHalf));
  const Floats t = as_floats(as_ints(x) - hn::ShiftLeft<23>(exponent)) - splat(1.0F);
  return to_floats(exponent) +
         t * (splat(1.4422703F) +
              t * (splat(-0.72429752F) + t * (splat(0.51127969F) + t * splat(-0.32777514F))));
}

// In fixed point, for x from 1 up. Within 0.008 of the truth, and exact at powers of two. A float's bits are
// its logarithm, but for a straight line between the powers of two; a parabola bends that.
template <int kFractionBits>
HWY_INLINE Ints rough_log2(Floats x) {
  static_assert(kFractionBits < 15);
  const Ints straight = hn::ShiftRight<23 - kFractionBits>(as_ints(x) - as_ints(splat(1.0F)));
  const Shorts fraction = as_shorts(straight & splat((1 << kFractionBits) - 1));
  const Shorts rest = hn::MulFixedPoint15(splat_short(1 << kFractionBits) - fraction,
                                          splat_short(11357 << (15 - kFractionBits)));
  return straight + as_ints(hn::MulFixedPoint15(fraction, rest));
}

// Within 1.1e-4 of the truth relatively, and exact at whole numbers. x is clamped to +-60.
HWY_INLINE Floats exp2(Floats x) {
  const Floats bounded = clamp(x, -60, 60);
  const Ints whole = round_to_ints(bounded);
  const Floats f = bounded - to_floats(whole);
  const Floats power =
      splat(1.0F) + f * (splat(0.69328297F) + f * (splat(0.24221137F) + f * splat(0.055008959F)));
  return as_floats(as_ints(power) + hn::ShiftLeft<23>(whole));
}

// For a base from 0 to 1, within 3e-4 of the truth. A lower base counts as 0.
HWY_INLINE Floats pow(Floats base, float exponent) {
  return exp2(log2(at_least(base, 1e-30F)) * splat(exponent));
}

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
