#pragma once

#include <vector>

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

namespace rastrum {

// Folds all values into `start` with add(Total&, value). Many values are shared among the threads, whose
// totals each begin at `start` and are joined by merge(a, b). So the result must not depend on the grouping.
// Few values start no threads.
template <class Value, class Total, class Add, class Merge>
Total fold(const std::vector<Value>& values, const Total& start, const Add& add, const Merge& merge) {
  const tbb::blocked_range<const Value*> all(values.data(), values.data() + values.size(), 1 << 16);
  const auto fold_range = [&](const auto& range, Total total) {
    for (const Value& value : range) add(total, value);
    return total;
  };
  return all.is_divisible() ? tbb::parallel_reduce(all, start, fold_range, merge) : fold_range(all, start);
}

}  // namespace rastrum
