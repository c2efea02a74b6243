#include <algorithm>
#include <bit>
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
  bins_.assign(tile_count, {});
}

// Runs follow each other. Within one, order-free batches go from near to far, so that the far ones can be
// skipped, and the others as they were submitted.
void Bins::add(const BatchSource& source, const BinBatch& shares) {
  const DrawState& draw = *source.draw;
  for (const TileShare& share : shares) {
    const uint32_t within_run = draw.order == PrimitiveOrder::kFree
                                    ? std::bit_cast<uint32_t>(share.nearest)
                                    : draw.first_rank + source.primitives().originals[0];
    Bin& bin = bins_[share.tile];
    if (bin.in_last == Chunk::kSize) {
      auto* chunk = new (allocate(sizeof(Chunk), alignof(Chunk))) Chunk;
      chunk->previous = std::exchange(bin.last, chunk);
      bin.in_last = 0;
    }
    bin.last->entries[bin.in_last++] = new (allocate(sizeof(BinEntry), alignof(BinEntry)))
        BinEntry{share, source, uint64_t{draw.run} << 32 | within_run};
    bin.cost += 256 + (share.right - share.left) * (share.bottom - share.top) / 2;
  }
}

const Cluster& Bins::add_cluster(const Cluster& vertices, const PrimitiveList& primitives) {
  auto* corners = static_cast<CornerWord*>(allocate(kBatchPrimitives * sizeof(CornerWord), kVectorBytes));
  auto* originals = static_cast<uint32_t*>(allocate(primitives.count * sizeof(uint32_t), alignof(uint32_t)));
  std::copy_n(primitives.corners, kBatchPrimitives, corners);
  std::copy_n(primitives.originals, primitives.count, originals);
  return *new (allocate(sizeof(Cluster), alignof(Cluster)))
      Cluster{vertices.vertex_count,
              vertices.stride,
              vertices.planes,
              {primitives.count, primitives.back, corners, originals}};
}

void* Bins::allocate(size_t bytes, size_t alignment) {
  if (std::align(alignment, bytes, free_, free_bytes_) == nullptr) {
    free_ = memory_.take_page();
    free_bytes_ = BinMemory::kPageBytes;
  }
  // Other threads read these lines in the last wave.
  constexpr size_t kAhead = 1024;
  if (free_bytes_ >= kAhead + bytes)
    prefetch_for_writing(static_cast<std::byte*>(free_) + kAhead, std::min(bytes, sizeof(Chunk)));
  free_bytes_ -= bytes;
  return std::exchange(free_, static_cast<std::byte*>(free_) + bytes);
}

}  // namespace rastrum
