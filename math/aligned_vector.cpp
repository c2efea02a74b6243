#include <memory>

#include <sys/mman.h>

#include <rastrum/math/aligned_vector.h>

namespace rastrum {

constexpr size_t kHugePage = size_t{2} << 20;

void* allocate_aligned(size_t bytes) {
  const size_t alignment = bytes >= kHugePage ? kHugePage : kVectorBytes;
  const size_t size = round_up(bytes, alignment);
  void* memory = std::aligned_alloc(alignment, size);
  if (memory == nullptr) throw std::bad_alloc();
  prefer_huge_pages(memory, size);
  return memory;
}

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr) {
    madvise(memory, bytes - bytes % kHugePage, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace rastrum
