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

}  // namespace rastrum
