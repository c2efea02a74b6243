// What a Pipeline does around the stages: making them, sharing room, and taking an observer.

#include <rastrum/pipeline/frame/pipeline.h>

namespace rastrum {

Pipeline::Pipeline(SimdTarget target, const PassState& pass, BinMemory& memory)
    : bins(memory),
      pass_(pass),
      vertex_processor_(make_for<VertexProcessor>(target)),
      assembler_(make_for<PrimitiveAssembler>(target)),
      clipper_(make_for<Clipper>(target)),
      rasterizer_(make_for<Rasterizer>(target)),
      fragment_processor_(make_for<FragmentProcessor>(target)),
      resolver_(make_for<TileResolver>(target)) {}

void Pipeline::match_room(Pipeline& other) {
  const auto match = [](auto& ours, auto& theirs) {
    ours.reserve(theirs.capacity());
    theirs.reserve(ours.capacity());
  };
  match(shares_, other.shares_);
  match(entries_, other.entries_);
  match(slots_, other.slots_);
  match(slot_entries_, other.slot_entries_);
  match(layers_.layers, other.layers_.layers);
  match(layers_.links, other.layers_.links);
  match(layers_.sorting, other.layers_.sorting);
}

void Pipeline::attach(Observer* observer, const Pass& pass, std::span<const DrawState> draws) {
  observer_ = observer;
  shown_ = nullptr;
  if (observer != nullptr)
    observer->begin_pass({pass, pass_, draws, *vertex_processor_, *assembler_, *rasterizer_,
                          *fragment_processor_, layers_, stipple_starts_});
}

}  // namespace rastrum
