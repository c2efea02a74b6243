#pragma once

#include <chrono>

#include <rastrum/pipeline/stages/batches.h>
#include <rastrum/pipeline/statistics.h>

namespace rastrum {

// Keeps one thread's statistics. While it is off, it costs a predictable branch per step.
class Meter {
 public:
  void start(bool on) {
    on_ = on;
    statistics_ = {};
    resume();
  }

  // Leaves out the time since the last step.
  void resume() {
    if (on_) last_ = Clock::now();
  }

  // Charges the time since the last step to this one. Each count is a number, a PrimitiveMask or a
  // CoverageBatch.
  template <class In, class Out>
  void record(Step step, const In& in, const Out& out) {
    if (!on_) [[likely]]
      return;
    Statistics::Entry& entry = statistics_[step];
    entry.seconds += std::chrono::duration<double>(Clock::now() - last_).count();
    entry.in += count(in);
    entry.out += count(out);
    resume();
  }

  void add_to(Statistics& total) const {
    for (size_t i = 0; i < total.steps.size(); ++i) {
      total.steps[i].seconds += statistics_.steps[i].seconds;
      total.steps[i].in += statistics_.steps[i].in;
      total.steps[i].out += statistics_.steps[i].out;
    }
  }

 private:
  using Clock = std::chrono::steady_clock;

  static int64_t count(const CoverageBatch& coverage) { return coverage.covered_samples(); }
  static int64_t count(const PrimitiveMask& primitives) { return primitives.count(); }
  static int64_t count(int64_t number) { return number; }

  bool on_ = false;
  Clock::time_point last_;
  Statistics statistics_;
};

}  // namespace rastrum
