#include <algorithm>
#include <bit>

#include <rastrum/pipeline/frame/drawing_order.h>

namespace rastrum {

void collect_entries(const TileJob& job, std::span<const Bins* const> all_bins, DrawingOrder& order) {
  order.clear();
  for (const Bins* bins : all_bins) {
    for (const BinEntry* entry = bins->first(job.tile); entry != nullptr; entry = entry->next) {
      if (entry->share.bottom < job.top || entry->share.top >= job.bottom) continue;
      __builtin_prefetch(entry->source.cluster);
      const DrawState& draw = *entry->source.draw;
      const uint32_t within_run = draw.order == PrimitiveOrder::kFree
                                      ? std::bit_cast<uint32_t>(entry->share.nearest)
                                      : draw.first_rank + entry->source.primitives().originals[0];
      order.push_back({uint64_t{draw.run} << 32 | within_run, entry});
    }
  }
  std::sort(order.begin(), order.end(),
            [](const KeyedEntry& a, const KeyedEntry& b) { return a.key < b.key; });
}

}  // namespace rastrum
