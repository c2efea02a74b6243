#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <new>
#include <vector>

#include <rastrum/math/prefetch.h>
#include <rastrum/pipeline/stages/batches.h>

namespace rastrum {

// A batch as a bin remembers it: either a cluster, whose vertices a tile transforms again, or clipped pieces.
struct BatchSource {
  const DrawState* draw;
  const Cluster* cluster;
  const ClippedBatch* clipped;

  PrimitiveList primitives() const {
    return clipped != nullptr ? clipped->primitives() : cluster->primitives;
  }
  PrimitiveMask all() const { return PrimitiveMask::first(primitives().count); }

  // These ask the cache for what the steps will read.
  [[gnu::always_inline]] void prefetch_draw() const { prefetch(draw, DrawState::kBytesForTiles); }
  [[gnu::always_inline]] void prefetch_positions() const { cluster->prefetch(3); }
  [[gnu::always_inline]] void prefetch_all() const { cluster->prefetch(draw->clusters->planes().count); }
};

struct alignas(64) BinEntry {
  TileShare share;
  BatchSource source;
  uint64_t key;  // A tile draws its entries in the order of these.
};

// The memory of all threads' bins. It is dealt out in pages, and used again in the next wave.
class BinMemory {
 public:
  static constexpr size_t kPageBytes = size_t{64} << 10;

  std::byte* take_page();
  size_t bytes_used() const { return used_.load(std::memory_order_relaxed) * kPageBytes; }

  // Frees every page. As many are kept as were used, and `spare` more for when threads split the work
  // otherwise.
  void reset(size_t spare);

 private:
  void reserve(size_t pages);

  std::mutex mutex_;
  std::atomic<size_t> used_ = 0;
  std::vector<AlignedVector<std::byte>> pages_;
};

// One thread's lists of what touches each tile. No other thread writes to them until the tiles are drawn.
class Bins {
 public:
  explicit Bins(BinMemory& memory) : memory_(memory) {}

  // Empties them, for a picture of `tile_count` tiles.
  void reset(int tile_count);

  void add(const BatchSource& source, const BinBatch& shares);

  // Room for pieces, until the next reset.
  ClippedBatch& add_clipped() {
    return *new (allocate(sizeof(ClippedBatch), alignof(ClippedBatch))) ClippedBatch;
  }

  // Likewise, a cluster with the vertices of another and a copy of these primitives.
  const Cluster& add_cluster(const Cluster& vertices, const PrimitiveList& primitives);

  // Calls visit(pointer) for each entry of a tile, without reading it.
  template <class Visit>
  void for_each(int tile, const Visit& visit) const {
    size_t count = bins_[tile].in_last;
    for (const Chunk* chunk = bins_[tile].last; chunk != nullptr;
         chunk = chunk->previous, count = Chunk::kSize) {
      for (size_t i = 0; i < count; ++i) visit(chunk->entries[i]);
    }
  }

  // A guess at the work in a tile's entries, in about the time of shading a pixel.
  uint64_t cost(int tile) const { return bins_[tile].cost; }

 private:
  // Another core reads the lists. In a chain of single entries it would wait for each in turn.
  struct alignas(64) Chunk {
    static constexpr size_t kSize = 15;

    const Chunk* previous;
    std::array<const BinEntry*, kSize> entries;
  };

  struct Bin {
    Chunk* last = nullptr;
    size_t in_last = Chunk::kSize;
    uint64_t cost = 0;
  };

  void* allocate(size_t bytes, size_t alignment);

  BinMemory& memory_;
  void* free_ = nullptr;
  size_t free_bytes_ = 0;
  std::vector<Bin> bins_;
};

}  // namespace rastrum
