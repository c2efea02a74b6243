#pragma once

#include <cstdint>
#include <random>

namespace rastrum::bench {

// The same numbers on every platform, which the standard distributions do not give.
class Random {
 public:
  explicit Random(uint64_t seed = 1) : engine_(seed) {}

  // From `low` up to, but without, `high`.
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
  }
  double within(double radius) { return between(-radius, radius); }
  double angle() { return between(0, 360); }
  int below(int count) { return static_cast<int>(engine_() % count); }

 private:
  std::mt19937_64 engine_;
};

}  // namespace rastrum::bench
