#include <algorithm>

#include <rastrum/pipeline/frame/drawing_order.h>

namespace rastrum {

void collect_entries(const TileJob& job, std::span<const Bins* const> all_bins, DrawingOrder& order) {
  order.clear();
  for (const Bins* bins : all_bins) {
    bins->for_each(job.tile, [&](const BinEntry* entry) {
      prefetch(entry);
      order.push_back({0, entry});
    });
  }
  std::erase_if(order, [&](const KeyedEntry& item) {
    return item.entry->share.bottom < job.top || item.entry->share.top >= job.bottom;
  });
  for (auto& [key, entry] : order) {
    key = entry->key;
    prefetch(entry->source.cluster);
  }
  std::sort(order.begin(), order.end(),
            [](const KeyedEntry& a, const KeyedEntry& b) { return a.key < b.key; });
}

}  // namespace rastrum
