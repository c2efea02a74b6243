#include <cmath>
#include <cstdint>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/math/simd/target.h>

#include "exponentials.h"
#include "oracle/random.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

TEST_CASE("The targets run from the portable one to the best") {
  const std::vector<SimdTarget> targets = supported_simd_targets();
  REQUIRE_FALSE(targets.empty());
  CHECK(name_of(targets.front()) == "portable");
  CHECK(targets.back() == best_simd_target());
}

TEST_CASE("Small and large aligned vectors start on a vector boundary") {
  const AlignedVector<char> bytes(GENERATE(1, 100, 3 << 20));
  CHECK(reinterpret_cast<uintptr_t>(bytes.data()) % kVectorBytes == 0);
}

TEST_CASE("Lane logarithms and powers keep their stated errors, and agree on every target") {
  const auto portable = make_for<Exponentials>(SimdTarget::kPortable);
  for (const SimdTarget target : supported_simd_targets()) {
    CAPTURE(name_of(target));
    const auto lanes = make_for<Exponentials>(target);
    for_each_seed(2000, [&](Random& random) {
      const float x = random.real(-60, 60);
      const float positive = std::ldexp(random.real(1, 2), static_cast<int>(x));
      const float base = random.real();
      const float exponent = random.real(0, 2) / (1.001F - base);
      REQUIRE(std::abs(lanes->logarithm(positive) - std::log2(double{positive})) < 2e-4);
      REQUIRE(std::abs(lanes->exponential(x) / std::exp2(double{x}) - 1) < 1.1e-4);
      REQUIRE(std::abs(lanes->power(base, exponent) - std::pow(double{base}, exponent)) < 3e-4);
      REQUIRE(lanes->power(base, exponent) == portable->power(base, exponent));
    });
    CHECK(lanes->logarithm(0.125F) == -3);
    CHECK(lanes->exponential(5) == 32);
    CHECK(lanes->power(0, 0) == 1);
  }
}

}  // namespace
}  // namespace rastrum::test
