#pragma once

#include <span>
#include <string_view>
#include <vector>

#include <rastrum/math/vector.h>

namespace rastrum::shapes {

// A function of x, y and z, such as "x^2 + y^2 + z^2 - 1". It may use numbers, pi, + - * / ^, brackets, and
// abs, sqrt, exp, log, sin, cos, tan, min and max. Angles are in radians.
class Formula {
 public:
  // Throws an Error that gives the place of the fault.
  explicit Formula(std::string_view text);

  double operator()(const Double3& point) const;
  // The same at many points, in far less time for each.
  void operator()(std::span<const Vec3> points, std::span<double> values) const;
  size_t size() const { return steps_.size(); }

 private:
  class Parser;

  static constexpr int kMaxNesting = 64;
  static constexpr size_t kBatch = 64;

  // It takes its arguments from the top of a stack, and leaves its result there.
  struct Step {
    enum class Kind { kNumber, kCoordinate, kAdd, kSubtract, kMultiply, kDivide, kPower, kMin, kMax, kCall };

    Kind kind;
    double number = 0;
    int axis = 0;
    void (*function)(std::span<double>) = nullptr;
  };

  void evaluate_batch(std::span<const Vec3> points, std::span<double> values) const;

  std::vector<Step> steps_;  // In postfix order.
};

}  // namespace rastrum::shapes
