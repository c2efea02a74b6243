#pragma once

#include <span>
#include <vector>

#include <rastrum/pipeline/frame/tile_queue.h>

namespace rastrum {

struct KeyedEntry {
  uint64_t key;
  const BinEntry* entry;
};

using DrawingOrder = std::vector<KeyedEntry>;

// Replaces `order` with a job's entries from all bins, sorted by their keys.
void collect_entries(const TileJob& job, std::span<const Bins* const> all_bins, DrawingOrder& order);

// A draw is asked for earlier than vertices, since a hidden entry needs nothing else and takes little time.
[[gnu::always_inline]] inline void prefetch_after(const DrawingOrder& order, size_t entry) {
  if (entry + 4 < order.size()) order[entry + 4].entry->source.prefetch_draw();
  if (entry + 1 < order.size()) order[entry + 1].entry->source.prefetch_positions();
}

}  // namespace rastrum
