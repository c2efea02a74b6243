#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

#include <tbb/parallel_for.h>

#include <rastrum/math/aligned_vector.h>

namespace rastrum {

// Calls add(begin, end, list) for stretches of 0 to `count` on all threads, and joins the lists in order.
template <class Item, class Add>
std::vector<Item> gather_in_order(size_t count, const Add& add) {
  constexpr size_t kStretch = 1 << 12;
  std::vector<std::vector<Item>> lists(divide_up(count, kStretch));
  tbb::parallel_for(size_t{0}, lists.size(),
                    [&](size_t i) { add(i * kStretch, std::min(count, (i + 1) * kStretch), lists[i]); });
  size_t size = 0;
  for (const std::vector<Item>& list : lists) size += list.size();
  std::vector<Item> all;
  reserve_large(all, size);
  for (std::vector<Item>& list : lists)
    all.insert(all.end(), std::make_move_iterator(list.begin()), std::make_move_iterator(list.end()));
  return all;
}

}  // namespace rastrum
