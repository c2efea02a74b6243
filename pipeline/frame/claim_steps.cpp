// The route of order-free draws through a Pipeline: their batches claim samples by depth alone, and later
// shade those that they have kept.

#include <functional>
#include <utility>

#include <rastrum/pipeline/frame/pipeline.h>

namespace rastrum {

// An entry keeps a slot once it has won a sample.
void Pipeline::claim(const BinEntry& entry) {
  const bool has_slot = !slot_entries_.empty() && slot_entries_.back() == &entry;
  if (!has_slot) slots_.push_back({entry.source.draw->first_rank, entry.source.primitives().originals});
  const bool won = fragment_processor_->claim(primitives_, depths_, coverage_, slots_, tile_);
  meter.record(Step::kTest, 0, 0);
  if (has_slot) return;
  won ? slot_entries_.push_back(&entry) : slots_.pop_back();
}

void Pipeline::shade_claims() {
  for (; unshaded_ < slot_entries_.size(); ++unshaded_) {
    if (unshaded_ + 1 < slot_entries_.size()) slot_entries_[unshaded_ + 1]->source.prefetch_all();
    if (slot_entries_[unshaded_]->source.draw->colors) shade_slot(static_cast<int>(unshaded_));
  }
}

void Pipeline::shade_slot(int slot) {
  const TileShare share = slot_entries_[slot]->share.within(tile_.area);
  const BatchSource& batch = slot_entries_[slot]->source;
  bool has_vertices = false;  // A batch that has kept nothing needs none.
  const auto shade = [&](auto step) {
    meter.record(Step::kTest, 0, coverage_);
    if (coverage_.count == 0) return;
    if (!std::exchange(has_vertices, true)) {
      transform_again(batch);
      add_attributes(batch);
    }
    std::invoke(step, fragment_processor_, surface_of(batch, batch.primitives().corners), coverage_, tile_);
    meter.record(Step::kShade, coverage_, coverage_);
  };
  if (share.has_few_large_primitives()) {
    share.primitives.for_each([&](int primitive) {
      fragment_processor_->find_owned(tile_, slot << kSlotShift | primitive, share.box(), coverage_);
      shade(&FragmentProcessor::shade);
    });
  } else {
    fragment_processor_->find_claimed(tile_, slot, share.box(), coverage_);
    shade(&FragmentProcessor::shade_claimed);
  }
}

}  // namespace rastrum
