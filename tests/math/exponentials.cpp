#include "exponentials.h"

#include <rastrum/math/simd/exponential.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {
namespace {

class FirstLane final : public Exponentials {
 public:
  float logarithm(float x) const override { return hn::GetLane(log2(splat(x))); }
  float exponential(float x) const override { return hn::GetLane(exp2(splat(x))); }
  float power(float base, float exponent) const override { return hn::GetLane(pow(splat(base), exponent)); }
};

}  // namespace
}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

RASTRUM_IMPLEMENT(Exponentials, FirstLane);
