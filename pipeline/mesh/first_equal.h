#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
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

// Finds duplicates: entry i of the result is the lowest j for which key_of(j) equals key_of(i). Threads share
// one open-addressed table. A slot only ever passes to a lower index of the same key, so timing changes
// nothing.
template <class KeyOf>
AlignedVector<uint32_t> first_equal(size_t count, const KeyOf& key_of) {
  constexpr uint32_t kEmpty = UINT32_MAX;
  constexpr size_t kGrain = 16384, kLookAhead = 48;
  const int bits = std::min<int>(std::bit_width(2 * count + 1), 32);  // Under half full, so probes are few.
  AlignedVector<uint32_t> table(size_t{1} << bits, kEmpty);
  const auto enter = [&](uint32_t index, size_t first_slot) {
    const Key key = key_of(index);
    for (size_t slot = first_slot;; slot = (slot + 1) & (table.size() - 1)) {
      const std::atomic_ref<uint32_t> entry(table[slot]);
      uint32_t holder = entry.load(std::memory_order_relaxed);
      while (holder == kEmpty || same_key(key_of(holder), key)) {
        if (holder < index || entry.compare_exchange_weak(holder, index)) return static_cast<uint32_t>(slot);
      }
    }
  };

  AlignedVector<uint32_t> result(count);
  const tbb::blocked_range<size_t> all(0, count, kGrain);
  tbb::parallel_for(all, [&](const auto& range) {
    for (size_t i = range.begin(); i < range.end(); ++i) result[i] = hash_of(key_of(i)) >> (64 - bits);
    for (size_t i = range.begin(); i < range.end(); ++i) {
      __builtin_prefetch(&table[result[std::min(i + kLookAhead, range.end() - 1)]], 1);
      result[i] = enter(i, result[i]);
    }
  });
  tbb::parallel_for(all, [&](const auto& range) {
    for (size_t i = range.begin(); i < range.end(); ++i) result[i] = table[result[i]];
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
