#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>
#include <vector>

namespace rastrum {

// The widest SIMD vector, in bytes and in 32-bit lanes. Arrays are aligned and padded to it, so that no kernel
// needs a tail loop.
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

// Vector-aligned memory for std::free. Large blocks ask for huge pages, which spares page faults and TLB misses.
void* allocate_aligned(size_t bytes);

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
