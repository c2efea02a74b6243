// The steps of a Pipeline's second half that deal with a whole tile, and with the order of its entries.

#include <algorithm>
#include <utility>

#include <rastrum/pipeline/frame/pipeline.h>

namespace rastrum {

bool Pipeline::load_tile(const TileJob& job, std::span<const Bins* const> all_bins, TileStore& store) {
  tile_.area = pass_.tile_area(job.tile);
  tile_.area.top = job.top;
  tile_.area.height = job.bottom;
  collect_entries(job, all_bins, entries_);
  if (entries_.empty() && observer_ == nullptr && store.skip(job.tile, tile_, *resolver_)) {
    meter_resolve(store);
    return false;
  }
  store.load(job.tile, *resolver_, tile_);
  if (observer_ != nullptr) shown_ = observer_->begin_tile(tile_);
  meter.record(Step::kResolve, 0, 0);
  slots_.clear();
  slot_entries_.clear();
  unshaded_ = 0;
  return true;
}

void Pipeline::store_tile(const TileJob& job, TileStore& store) {
  if (observer_ != nullptr) observer_->end_tile(tile_);
  store.store(job.tile, slots_, *resolver_, tile_);
  meter_resolve(store);
}

void Pipeline::meter_resolve(const TileStore& store) {
  const TileArea& area = tile_.area;
  const int pixels = store.in_last_wave() ? area.width * (area.height - area.top) : 0;
  meter.record(Step::kResolve, pixels * area.samples(), pixels);
}

bool Pipeline::is_hidden(const BinEntry& entry) {
  const DrawState& draw = *entry.source.draw;
  if (draw.skips_hidden && fragment_processor_->hides(tile_, entry.share.within(tile_.area))) {
    meter.record(Step::kTest, 0, 0);
    return true;
  }
  if (draw.writes_depth) tile_.nearest = std::min(tile_.nearest, entry.share.nearest);
  return false;
}

void Pipeline::finish_work_before(const DrawState& draw) {
  if (std::exchange(layers_run_, draw.run) != draw.run) blend_layers();
  if (draw.order == PrimitiveOrder::kAsSubmitted) shade_claims();
}

}  // namespace rastrum
