#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <rastrum/math/aligned_vector.h>

namespace rastrum {

// The places in a list of small keys, by key, and in rising order for each: a counting sort.
struct Grouping {
  // Each key is less than `groups`.
  Grouping(std::span<const uint32_t> keys, size_t groups) : starts(groups + 1), places(keys.size()) {
    for (const uint32_t key : keys) ++starts[key];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (size_t i = keys.size(); i-- > 0;) places[--starts[keys[i]]] = i;
  }

  std::span<const uint32_t> operator[](size_t key) const {
    return {places.data() + starts[key], places.data() + starts[key + 1]};
  }

  std::vector<uint32_t> starts;  // Of each key in `places`, and then the end.
  AlignedVector<uint32_t> places;
};

}  // namespace rastrum
