#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>
#include <vector>

namespace rastrum {

// The widest SIMD vector, in bytes and in 32-bit lanes. Arrays are aligned and padded to it, so that no
// kernel needs a tail loop.
inline constexpr int kVectorBytes = 64;
inline constexpr int kMaxLanes = 16;

template <class T>
constexpr T divide_up(T count, T unit) {
  return (count + unit - 1) / unit;
}

template <class T>
constexpr T round_up(T count, T unit) {
  return divide_up(count, unit) * unit;
}

// Vector-aligned memory for std::free. Large blocks ask for huge pages, which spares page faults and TLB
// misses.
void* allocate_aligned(size_t bytes);

// Asks for huge pages in as much of a block as they can cover. It helps only before the block is first used.
void prefer_huge_pages(void* memory, size_t bytes);

// As reserve() and resize(), for a plain vector that is empty and may grow large.
template <class T>
void reserve_large(std::vector<T>& values, size_t count) {
  values.reserve(count);
  prefer_huge_pages(values.data(), count * sizeof(T));
}

template <class T>
void resize_large(std::vector<T>& values, size_t count) {
  reserve_large(values, count);
  values.resize(count);
}

template <class T>
struct AlignedAllocator {
  using value_type = T;

  AlignedAllocator() = default;
  template <class U>
  explicit AlignedAllocator(const AlignedAllocator<U>& /*other*/) {}

  T* allocate(size_t count) { return static_cast<T*>(allocate_aligned(count * sizeof(T))); }
  void deallocate(T* memory, size_t /*count*/) { std::free(memory); }
  template <class U>
  void construct(U* place) {
    ::new (place) U;
  }
  bool operator==(const AlignedAllocator&) const = default;
};

// A vector that SIMD code can load from. Growing it leaves plain values uninitialised.
template <class T>
using AlignedVector = std::vector<T, AlignedAllocator<T>>;

}  // namespace rastrum
