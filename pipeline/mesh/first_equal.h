#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <tbb/parallel_for.h>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/math/tuples.h>

namespace rastrum {

using Key = std::array<uint32_t, 3>;

// One step of a multiplicative hash, whose high bits are the best. The factor is 2^64 over the golden ratio.
inline uint64_t mix(uint64_t hash, uint64_t word) {
  return (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15;
}

inline uint64_t hash_of(const Key& key) { return mix(mix(0, uint64_t{key[0]} << 32 | key[1]), key[2]); }

// An array's own == calls memcmp.
inline bool same_key(const Key& a, const Key& b) {
  return ((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2])) == 0;
}

// Indices dealt into buckets by their hashes, so that equal keys meet in a group that fits the cache. Within
// a bucket they rise.
struct HashBuckets {
  struct Entry {
    uint32_t hash, index;
  };

  explicit HashBuckets(const AlignedVector<uint32_t>& hashes);

  AlignedVector<Entry> entries;
  std::vector<size_t> starts;  // Of each bucket, and then the end.
};

// Finds duplicates: entry i of the result is the lowest j for which key_of(j) equals key_of(i).
template <class KeyOf>
AlignedVector<uint32_t> first_equal(size_t count, const KeyOf& key_of) {
  AlignedVector<uint32_t> result(count);
  tbb::parallel_for(tbb::blocked_range<size_t>(0, count, 1 << 14), [&](const auto& range) {
    for (size_t i = range.begin(); i < range.end(); ++i) result[i] = hash_of(key_of(i)) >> 32;
  });
  const HashBuckets buckets(result);
  std::iota(result.begin(), result.end(), 0);

  tbb::parallel_for(size_t{1}, buckets.starts.size(), [&](size_t end) {
    constexpr uint32_t kEmpty = UINT32_MAX;
    const std::span entries(buckets.entries.data() + buckets.starts[end - 1],
                            buckets.entries.data() + buckets.starts[end]);
    // Open addressing. A bucket is large only if keys repeat, and then needs less room to spare.
    const size_t mask = std::bit_ceil(std::min(8 * entries.size(), 2 * entries.size() + (1 << 16))) - 1;
    std::vector<uint32_t> table(mask + 1, kEmpty);
    for (uint32_t i = 0; i < entries.size(); ++i) {
      const HashBuckets::Entry entry = entries[i];
      const auto differs = [&](const HashBuckets::Entry& other) {
        return other.hash != entry.hash || !same_key(key_of(other.index), key_of(entry.index));
      };
      size_t slot = entry.hash & mask;
      while (table[slot] != kEmpty && differs(entries[table[slot]])) slot = (slot + 1) & mask;
      if (table[slot] == kEmpty) {
        table[slot] = i;
      } else {
        result[entry.index] = entries[table[slot]].index;
      }
    }
  });
  return result;
}

// Returns the items that are the first of their kind, and turns each entry of `firsts`, which is as
// first_equal() gives it, into a place among them.
template <class Item>
std::vector<Item> number_distinct(const std::vector<Item>& items, std::span<uint32_t> firsts) {
  std::vector<Item> distinct;
  for (size_t i = 0; i < items.size(); ++i) {
    const bool is_first = firsts[i] == i;
    firsts[i] = is_first ? distinct.size() : firsts[firsts[i]];
    if (is_first) distinct.push_back(items[i]);
  }
  return distinct;
}

// For each position, the first that is equal to it.
using Welding = AlignedVector<uint32_t>;

// Adding zero makes -0 and +0 the same.
inline Welding weld_positions(const std::vector<Float3>& positions) {
  return first_equal(positions.size(), [&](uint32_t i) {
    return std::bit_cast<Key>(Float3{positions[i][0] + 0.0F, positions[i][1] + 0.0F, positions[i][2] + 0.0F});
  });
}

}  // namespace rastrum
