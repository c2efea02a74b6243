// The stages, wired together. Read it from top to bottom.

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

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

// First half: from clusters to bins.

void Pipeline::bin(const DrawState& draw, int group) {
  const int first = group * ClusterGroup::kSize;
  const auto [visible, crossing] = vertex_processor_->cull(pass_, draw, group);
  meter.record(Step::kCull, std::min(draw.clusters->size() - first, ClusterGroup::kSize),
               std::popcount(visible));
  for (uint32_t left = visible; left != 0; left &= left - 1) {
    const int i = std::countr_zero(left);
    if (const uint32_t later = left & (left - 1))
      (*draw.clusters)[first + std::countr_zero(later)].prefetch(3);
    bin_cluster(draw, (*draw.clusters)[first + i], (crossing >> i & 1) != 0);
  }
}

void Pipeline::bin_cluster(const DrawState& draw, const Cluster& cluster, bool crossing) {
  const BatchSource source{&draw, &cluster, nullptr};
  ClipVerdict verdict{.inside = PrimitiveMask::first(cluster.primitives.count), .crossing = {}};
  assemble(source, positions_of(source), verdict.inside);
  if (crossing) verdict = clipper_->classify(pass_, vertices_, primitives_);
  // Where order matters, whole primitives go along with the cut ones.
  if (verdict.crossing.any() && draw.order == PrimitiveOrder::kAsSubmitted)
    verdict = {{}, verdict.inside | verdict.crossing};
  meter.record(Step::kClip, cluster.primitives.count, verdict.inside);
  set_up(source, verdict.inside);
  if (verdict.crossing.any()) bin_pieces(draw, cluster, verdict.crossing);
}

void Pipeline::bin_pieces(const DrawState& draw, const Cluster& cluster, const PrimitiveMask& chosen) {
  add_attributes({&draw, &cluster, nullptr});
  for (int next = 0; next < cluster.primitives.count;) {
    ClippedBatch& pieces = bins.add_clipped();
    next = Clipper::cut(pass_, draw, vertices_, cluster.primitives, chosen, next, pieces);
    vertex_processor_->project(pass_, pieces.vertices);
    meter.record(Step::kClip, 0, pieces.count);
    const BatchSource source{&draw, &cluster, &pieces};
    assemble(source, pieces.vertices, PrimitiveMask::first(pieces.count));
    set_up(source, PrimitiveMask::first(pieces.count));
  }
}

void Pipeline::set_up(const BatchSource& source, const PrimitiveMask& chosen) {
  const PrimitiveMask live = rasterizer_->set_up(pass_, *source.draw, primitives_, chosen, shares_);
  bins.add(source, shares_);
  meter.record(Step::kSetUp, chosen, live);
}

// Second half: from a tile's bins to the framebuffer.

void Pipeline::draw_tile(const TileJob& job, std::span<const Bins* const> all_bins, TileStore& store) {
  tile_.area = pass_.tile_area(job.tile);
  tile_.area.top = job.top;
  tile_.area.height = job.bottom;
  collect_entries(job, all_bins, entries_);
  if (!entries_.empty() || !store.skip(tile_.area, *resolver_)) {
    store.load(job.tile, *resolver_, tile_);
    meter.record(Step::kResolve, 0, 0);
    slots_.clear();
    slot_entries_.clear();
    unshaded_ = 0;
    for (size_t i = 0; i < entries_.size(); ++i) {
      if (i + 1 < entries_.size()) entries_[i + 1].entry->source.prefetch_positions();
      draw_entry(*entries_[i].entry);
    }
    shade_claims();
    blend_layers();
    store.store(job.tile, slots_, *resolver_, tile_);
  }
  const int pixels = store.in_last_wave() ? tile_.area.width * (job.bottom - job.top) : 0;
  meter.record(Step::kResolve, pixels * tile_.area.samples(), pixels);
}

void Pipeline::draw_entry(const BinEntry& entry) {
  const DrawState& draw = *entry.source.draw;
  const TileShare share = entry.share.within(tile_.area);
  if (draw.material->depth_test == DepthTest::kLess && fragment_processor_->hides(tile_, share)) {
    return meter.record(Step::kTest, 0, 0);
  }
  if (draw.material->writes_depth()) tile_.nearest = std::min(tile_.nearest, share.nearest);
  if (std::exchange(layers_run_, draw.run) != draw.run) blend_layers();
  if (draw.order == PrimitiveOrder::kFree) {
    claim(entry);
  } else {
    shade_claims();
    shade_at_once(entry);
  }
}

// Takes an entry as far as the depth test, and calls visit(surface) for each batch of its coverage.
template <class Visit>
void Pipeline::rasterize(const BinEntry& entry, const Visit& visit) {
  const DrawState& draw = *entry.source.draw;
  const bool ordered = draw.order == PrimitiveOrder::kAsSubmitted;
  const bool cut_out = draw.material->alpha_cutoff > 0;
  const Surface surface{pass_, draw, positions_of(entry.source), primitives_.corners.data()};
  if (ordered || cut_out) add_attributes(entry.source);
  assemble(entry.source, surface.vertices, entry.share.primitives);
  for (int first = 0, next = 0; first < primitives_.count(); first = next) {
    next = rasterizer_->cover(pass_, primitives_, first, tile_.area, coverage_, depths_);
    if (ordered) coverage_.sort(spare_coverage_);
    meter.record(Step::kCover, next - first, coverage_);
    meter.record(Step::kTest, coverage_, 0);
    if (cut_out) test_alpha(surface);
    visit(surface);
  }
}

void Pipeline::test_alpha(const Surface& surface) {
  // What is hidden already needs no alpha.
  if (surface.draw.material->depth_test == DepthTest::kLess) {
    fragment_processor_->test_depth(depths_, DepthTest::kLessEqual, false, coverage_, tile_);
  }
  fragment_processor_->test_alpha(surface, tile_.area, coverage_);
}

// The route of draws whose order matters.
void Pipeline::shade_at_once(const BinEntry& entry) {
  rasterize(entry, [&](const Surface& surface) {
    const Material& material = *surface.draw.material;
    fragment_processor_->test_depth(depths_, material.depth_test, material.writes_depth(), coverage_, tile_);
    meter.record(Step::kTest, 0, coverage_);
    if (surface.draw.sorted) {
      fragment_processor_->shade_layers(surface, depths_, coverage_, tile_.area, layers_);
    } else {
      fragment_processor_->shade(surface, coverage_, tile_);
    }
    meter.record(Step::kShade, coverage_, coverage_);
  });
}

// The route of the others: they claim samples now, and shade those that they keep later.
void Pipeline::claim(const BinEntry& entry) {
  slots_.push_back({entry.source.draw->first_rank, entry.source.primitives().originals});
  bool claimed = false;
  rasterize(entry, [&](const Surface&) {
    claimed |= fragment_processor_->claim(primitives_, depths_, coverage_, slots_, tile_);
    meter.record(Step::kTest, 0, 0);
  });
  if (claimed) {
    slot_entries_.push_back(&entry);
  } else {
    slots_.pop_back();
  }
}

void Pipeline::shade_claims() {
  for (; unshaded_ < slot_entries_.size(); ++unshaded_) {
    if (unshaded_ + 1 < slot_entries_.size()) slot_entries_[unshaded_ + 1]->source.prefetch_all();
    shade_slot(static_cast<int>(unshaded_));
  }
}

void Pipeline::shade_slot(int slot) {
  const TileShare share = slot_entries_[slot]->share.within(tile_.area);
  const BatchSource& source = slot_entries_[slot]->source;
  const VertexBatch* vertices = nullptr;  // Not needed if the batch has kept nothing.
  const auto shade = [&](auto step) {
    meter.record(Step::kTest, 0, coverage_);
    if (coverage_.count == 0) return;
    if (vertices == nullptr) {
      vertices = &positions_of(source);
      add_attributes(source);
    }
    const Surface surface{pass_, *source.draw, *vertices, source.primitives().corners};
    std::invoke(step, fragment_processor_, surface, coverage_, tile_);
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

void Pipeline::blend_layers() {
  if (layers_.layers.empty()) return;
  fragment_processor_->blend_layers(layers_, tile_);
  meter.record(Step::kShade, 0, 0);
}

// The vertex steps, which both halves take. Clipped pieces have been through them.

const VertexBatch& Pipeline::positions_of(const BatchSource& source) {
  if (source.clipped != nullptr) return source.clipped->vertices;
  vertex_processor_->transform(pass_, *source.draw, *source.cluster, vertices_);
  meter.record(Step::kVertices, vertices_.count, vertices_.count);
  return vertices_;
}

void Pipeline::add_attributes(const BatchSource& source) {
  if (source.clipped != nullptr) return;
  vertex_processor_->shade(pass_, *source.draw, *source.cluster, vertices_);
  meter.record(Step::kVertices, 0, 0);
}

void Pipeline::assemble(const BatchSource& source, const VertexBatch& vertices, const PrimitiveMask& chosen) {
  assembler_->assemble(*source.draw, vertices, source.primitives(), chosen, primitives_);
  meter.record(Step::kAssemble, chosen, primitives_.count());
}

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
  match(layers_.below, other.layers_.below);
  match(layers_.sorting, other.layers_.sorting);
}

}  // namespace rastrum
