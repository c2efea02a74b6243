#include <memory>
#include <utility>

#include <rastrum/pipeline/frame/bins.h>

namespace rastrum {

std::byte* BinMemory::take_page() {
  const std::lock_guard lock(mutex_);
  reserve(used_ + 1);
  return pages_[used_++].data();
}

void BinMemory::reset(size_t spare) {
  const size_t used = used_.exchange(0);
  if (used == pages_.size()) reserve(used + spare);
}

void BinMemory::reserve(size_t pages) {
  while (pages_.size() < pages) pages_.emplace_back(kPageBytes);
}

void Bins::reset(int tile_count) {
  free_bytes_ = 0;
  first_.assign(tile_count, nullptr);
  costs_.assign(tile_count, 0);
}

void Bins::add(const BatchSource& source, const BinBatch& shares) {
  for (const TileShare& share : shares) {
    costs_[share.tile] += 256 + (share.right - share.left) * (share.bottom - share.top) / 2;
    first_[share.tile] =
        new (allocate(sizeof(BinEntry), alignof(BinEntry))) BinEntry{share, source, first_[share.tile]};
  }
}

void* Bins::allocate(size_t bytes, size_t alignment) {
  if (std::align(alignment, bytes, free_, free_bytes_) == nullptr) {
    free_ = memory_.take_page();
    free_bytes_ = BinMemory::kPageBytes;
  }
  free_bytes_ -= bytes;
  return std::exchange(free_, static_cast<std::byte*>(free_) + bytes);
}

}  // namespace rastrum
