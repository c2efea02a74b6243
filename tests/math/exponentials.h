#pragma once

namespace rastrum {

// Lets a test call one target's lane functions on single numbers.
class Exponentials {
 public:
  virtual ~Exponentials() = default;

  virtual float logarithm(float x) const = 0;
  virtual float exponential(float x) const = 0;
  virtual float power(float base, float exponent) const = 0;
};

}  // namespace rastrum
