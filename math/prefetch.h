#pragma once

// Asks the cache for memory that will be needed soon. These are always inlined, or GCC drops the calls as
// having no effect.

#include <cstddef>

namespace rastrum {

inline constexpr size_t kCacheLine = 64;

[[gnu::always_inline]] inline void prefetch(const void* first, size_t bytes = 1) {
  for (size_t i = 0; i < bytes; i += kCacheLine) __builtin_prefetch(static_cast<const char*>(first) + i);
}

// Also takes the lines from any other core that has read them. A store that has to do so holds up all after
// it.
[[gnu::always_inline]] inline void prefetch_for_writing(void* first, size_t bytes) {
  for (size_t i = 0; i < bytes; i += kCacheLine) {
#ifdef __x86_64__
    // The builtin needs a compiler flag for this, although no x86-64 processor with SSSE3 refuses it.
    asm("prefetchw %0" ::"m"(static_cast<const char*>(first)[i]));
#else
    __builtin_prefetch(static_cast<const char*>(first) + i, 1);
#endif
  }
}

}  // namespace rastrum
