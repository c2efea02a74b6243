#include <atomic>
#include <exception>

#include <tbb/info.h>

#include <rastrum/bench/measure.h>

namespace rastrum::bench {
namespace {

std::atomic<bool> failed = false;

}  // namespace

bool any_failed() { return failed; }

benchmark::internal::Benchmark* add_benchmark(const std::string& name,
                                              std::function<void(benchmark::State&)> body) {
  return benchmark::RegisterBenchmark(name.c_str(), [body = std::move(body)](benchmark::State& state) {
    try {
      body(state);
    } catch (const std::exception& error) {
      failed = true;
      state.SkipWithError(error.what());
    }
  });
}

std::vector<int> thread_counts() {
  const int cores = tbb::info::default_concurrency();
  std::vector<int> counts;
  for (int threads = 1; threads < cores; threads *= 2) counts.push_back(threads);
  counts.push_back(cores);
  return counts;
}

}  // namespace rastrum::bench
