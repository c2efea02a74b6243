#pragma once

#include <atomic>
#include <exception>
#include <vector>

#include <tbb/parallel_for.h>

namespace rastrum {

// Runs job(0) to job(count - 1) on all threads. If several throw, the first one's exception comes out, as it
// would from a plain loop: a user gets the same message on every run.
template <class Job>
void run_jobs(size_t count, const Job& job) {
  std::vector<std::exception_ptr> failures(count);
  std::atomic<size_t> skip_after = count;
  const auto run = [&](size_t i) {
    try {
      if (i < skip_after) job(i);
    } catch (...) {
      failures[i] = std::current_exception();
      skip_after = i;
    }
  };
  tbb::parallel_for(size_t{0}, count, run, tbb::simple_partitioner());
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace rastrum
