#pragma once

// What all benchmarks share. Their names tell the report how to plot them:
//
//   CHART/.../LINE/AXIS:NUMBER   a point of a sweep
//   CHART/ROW/.../BAR            a bar

#include <functional>
#include <future>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>

namespace rastrum::bench {

// How much one iteration does.
struct Work {
  const char* unit;
  double amount;

  template <class Number>
  Work(const char* plural, Number number) : unit(plural), amount(static_cast<double>(number)) {}
};

// Times `iteration`, and reports each kind of work as the counter UNIT_per_second.
template <class Iteration>
void measure(benchmark::State& state, std::initializer_list<Work> works, Iteration&& iteration) {
  for ([[maybe_unused]] auto unused : state) {
    iteration();
    benchmark::ClobberMemory();
  }
  for (const Work& work : works) {
    state.counters[std::string(work.unit) + "_per_second"] = {
        work.amount * static_cast<double>(state.iterations()), benchmark::Counter::kIsRate};
  }
}

// Registers a benchmark. If `body` throws, it fails: it gets the error in place of a time.
benchmark::internal::Benchmark* add_benchmark(const std::string& name,
                                              std::function<void(benchmark::State&)> body);
bool any_failed();

// The same for whole frames, which take many threads and so are timed by the wall clock.
inline void add_frame_benchmark(const std::string& name, std::function<void(benchmark::State&)> body) {
  add_benchmark(name, std::move(body))->UseRealTime()->Unit(benchmark::kMillisecond);
}

// 1, 2, 4 and so on, and last the number of cores.
std::vector<int> thread_counts();

// A value that is made when first asked for, so that a filtered run prepares only what it times.
template <class Make>
auto lazily(Make make) {
  return std::async(std::launch::deferred, std::move(make)).share();
}

}  // namespace rastrum::bench
