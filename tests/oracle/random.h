#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>

namespace rastrum::test {

// SplitMix64 (Steele, Lea and Flood, 2014). The standard distributions differ between platforms; these do
// not. Draw several numbers in separate statements or within braces, where their order is defined.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t bits() {
    uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }

  // Both ends are included.
  int between(int low, int high) { return low + static_cast<int>(bits() % (int64_t{high} - low + 1)); }
  float real(float low = 0, float high = 1) {
    return low + (high - low) * (static_cast<float>(bits() >> 40) * 0x1p-24F);
  }
  bool one_in(int count) { return between(1, count) == 1; }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[bits() % choices.size()];
  }
  // An enumerator from the first up to `last`.
  template <class Enum>
  Enum up_to(Enum last) {
    return static_cast<Enum>(between(0, static_cast<int>(last)));
  }

 private:
  uint64_t state_;
};

// Runs `property` with the seeds from 1 to `count`, and has a failure say how to replay it. The environment
// variable RASTRUM_SEEDS chooses others: one seed, or a range such as 1-5000.
void for_each_seed(int count, const std::function<void(Random&)>& property);

}  // namespace rastrum::test
