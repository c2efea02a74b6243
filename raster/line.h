#pragma once

// Lines under the diamond-exit rule (OpenGL 4.6, section 14.5.1), with ends on the subpixel grid.
//
// A line takes one pixel at each step along its major axis, the one that it passes at the centre of that
// column or row. The diamonds matter only at the ends, where they decide the first and last step.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include <rastrum/raster/grid.h>

namespace rastrum {

// floor(numerator / denominator) and the remainder, for a positive denominator.
struct Quotient {
  int64_t whole, rest;
};

constexpr Quotient divide_down(int64_t numerator, int64_t denominator) {
  const int64_t rest = numerator % denominator;
  return {numerator / denominator - (rest < 0 ? 1 : 0), rest + (rest < 0 ? denominator : 0)};
}

// A line as a walk along its major axis, towards greater coordinates.
class LineWalk {
 public:
  LineWalk(SubpixelPoint from, SubpixelPoint to) : steep_(std::abs(to.y - from.y) > std::abs(to.x - from.x)) {
    const bool forwards = major(to) > major(from);
    const int from_step = step_after(from, forwards);
    const int to_step = step_after(to, forwards);
    begin_ = forwards ? from_step : to_step;
    end_ = forwards ? to_step : from_step;
    start_ = from;
    run_ = std::abs(major(to) - major(from));
    rise_ = forwards ? minor(to) - minor(from) : minor(from) - minor(to);
  }

  // Whether the major axis is y.
  bool steep() const { return steep_; }
  // The pixels along the major axis are those from begin() up to, but without, end().
  int begin() const { return begin_; }
  int end() const { return end_; }
  // The minor coordinate grows by rise() / run() at each step.
  int run() const { return run_; }
  int rise() const { return rise_; }

  // The minor coordinate at a step: the pixel, and the way into it in units of 1 / run().
  Quotient minor_at(int step) const {
    // Exactly between two pixels, the nudge to the left decides; it takes a falling shallow line to the
    // lower.
    const int tie = !steep_ && rise_ > 0 ? 0 : 1;
    const int64_t along = step * kSubpixels + kHalfPixel - major(start_);
    return divide_down((int64_t{minor(start_)} * run_ + along * rise_ - tie) >> kSubpixelBits, run_);
  }

 private:
  int major(SubpixelPoint point) const { return steep_ ? point.y : point.x; }
  int minor(SubpixelPoint point) const { return steep_ ? point.x : point.y; }

  // The border between the diamonds that the line has left at `point`, and those that it has not.
  int step_after(SubpixelPoint point, bool forwards) const {
    const auto pixel = [](int coordinate) { return (coordinate - 1) >> kSubpixelBits; };
    const auto from_centre = [&](int coordinate) {
      return coordinate - pixel(coordinate) * kSubpixels - kHalfPixel;
    };
    const SubpixelPoint offset{from_centre(point.x), from_centre(point.y)};
    const bool in_diamond = std::abs(offset.x) + std::abs(offset.y) - (offset.x > 0 ? 1 : 0) < kHalfPixel;
    return pixel(major(point)) + static_cast<int>(in_diamond ? !forwards : major(offset) > 0);
  }

  bool steep_;
  SubpixelPoint start_{};
  int begin_, end_, run_, rise_;
};

// Bresenham (1965): an integer error term says when the minor coordinate moves on.
class Bresenham {
 public:
  Bresenham(const LineWalk& line, int step) : run_(line.run()), rise_(std::abs(line.rise())) {
    const auto [pixel, rest] = line.minor_at(step);
    minor_ = static_cast<int>(pixel);
    direction_ = line.rise() < 0 ? -1 : 1;
    error_ = static_cast<int>(line.rise() < 0 ? -1 - rest : rest - run_);
  }

  int minor() const { return minor_; }

  void advance() {
    error_ += rise_;
    const int moves = ~(error_ >> 31);  // All ones once the error reaches 0. A branch would be mispredicted.
    minor_ += direction_ & moves;
    error_ -= run_ & moves;
  }

 private:
  int run_, rise_, minor_, direction_, error_;
};

// The digital differential analyser: adds the slope at each step, in fixed point.
class Dda {
 public:
  Dda(const LineWalk& line, int step) {
    const auto [pixel, rest] = line.minor_at(step);
    position_ = pixel * kOne + fraction(rest, line.run());
    slope_ = fraction(line.rise(), line.run());
  }

  int minor() const { return static_cast<int>(position_ >> kFractionBits); }
  void advance() { position_ += slope_; }

 private:
  // Rounding up errs by less than 2^-40 a step, so in 2^16 steps by less than the 1 / run that could matter.
  static constexpr int kFractionBits = 40;
  static constexpr int64_t kOne = int64_t{1} << kFractionBits;
  static int64_t fraction(int64_t part, int run) { return -divide_down(-part * kOne, run).whole; }

  int64_t position_, slope_;
};

// Calls plot(x, y) for each pixel of the line within `limits`. Stepper is Bresenham or Dda.
template <class Stepper, class Plot>
void walk_line(SubpixelPoint from, SubpixelPoint to, const PixelBox& limits, Plot&& plot) {
  const LineWalk line(from, to);
  const PixelBox box = line.steep() ? PixelBox{limits.top, limits.left, limits.bottom, limits.right} : limits;
  const int begin = std::max(line.begin(), box.left);
  const int end = std::min(line.end(), box.right + 1);
  if (begin >= end) return;
  Stepper stepper(line, begin);
  // A line that needs more steps to reach the box than it has left misses it.
  const int64_t gap = line.rise() < 0 ? stepper.minor() - box.bottom : box.top - stepper.minor();
  if ((gap - 1) * line.run() > int64_t{end - begin} * std::abs(line.rise())) return;
  for (int major = begin; major < end; ++major, stepper.advance()) {
    const int minor = stepper.minor();
    if (minor >= box.top && minor <= box.bottom) {
      plot(line.steep() ? minor : major, line.steep() ? major : minor);
    } else if ((minor < box.top) == (line.rise() < 0)) {
      return;
    }
  }
}

}  // namespace rastrum
