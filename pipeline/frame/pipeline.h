#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <rastrum/pipeline/frame/bins.h>
#include <rastrum/pipeline/frame/drawing_order.h>
#include <rastrum/pipeline/frame/meter.h>
#include <rastrum/pipeline/frame/tile_queue.h>
#include <rastrum/pipeline/frame/tile_store.h>
#include <rastrum/pipeline/observer/observer.h>
#include <rastrum/pipeline/stages/clipper.h>
#include <rastrum/pipeline/stages/fragment_processor.h>
#include <rastrum/pipeline/stages/outlines.h>
#include <rastrum/pipeline/stages/primitive_assembler.h>
#include <rastrum/pipeline/stages/rasterizer.h>
#include <rastrum/pipeline/stages/resolver.h>
#include <rastrum/pipeline/stages/vertex_processor.h>

namespace rastrum {

// The stages and the batches between them. Each thread has its own.
class Pipeline {
 public:
  Pipeline(SimdTarget target, const PassState& pass, BinMemory& memory);

  // Shows the pass that follows to an observer, or to none.
  void attach(Observer* observer, const Pass& pass, std::span<const DrawState> draws);

  // Before binning: counts the pixels of a stippled draw's lines, so that its pattern runs on through strips.
  void count_stipple(const DrawState& draw, std::span<const uint32_t> indices);

  // Takes a group of a draw's clusters as far as this pipeline's bins.
  void bin(const DrawState& draw, int group);

  // Takes what the bins of all pipelines hold for a tile to the framebuffer.
  void draw_tile(const TileJob& job, std::span<const Bins* const> all_bins, TileStore& store);

  // Gives both pipelines the room that either has needed, so that neither allocates when they swap tiles.
  void match_room(Pipeline& other);

  // Ends a run of draw_tile calls.
  void finish() { resolver_->finish(); }

  Bins bins;
  Meter meter;

 private:
  using Boundary = Observer::Boundary;
  using Fragments = Observer::Fragments;

  struct ClusterInView {
    BatchSource cluster;
    bool crossing;  // Whether it may need clipping.
  };

  // pipeline.cpp
  void bin_primitives(const BatchSource& batch, bool crossing);
  void draw_entry(const BinEntry& entry);

  // geometry_steps.cpp. Those called `next_` go on from primitive `next`, and give nothing at the end.
  std::span<const ClusterInView> clusters_in_view(const DrawState& draw, int group);
  void transform(const BatchSource& cluster);
  void transform_again(const BatchSource& batch);
  void add_attributes(const BatchSource& batch);
  std::optional<BatchSource> next_outlines(const BatchSource& triangles, int& next);
  void assemble(const BatchSource& batch, const PrimitiveMask& chosen);
  ClipVerdict classify(const BatchSource& batch, bool crossing);
  std::optional<BatchSource> next_pieces(const BatchSource& whole, const ClipVerdict& verdict, int& next);
  void set_up(const BatchSource& batch, const PrimitiveMask& chosen);

  // tile_steps.cpp. The first returns false if it has finished a tile with nothing to draw.
  bool load_tile(const TileJob& job, std::span<const Bins* const> all_bins, TileStore& store);
  void store_tile(const TileJob& job, TileStore& store);
  void meter_resolve(const TileStore& store);
  bool is_hidden(const BinEntry& entry);
  void finish_work_before(const DrawState& draw);  // Shades or blends what the draw must follow.

  // fragment_steps.cpp
  Surface surface_of(const BatchSource& batch, const CornerWord* corners) const;
  Fragments fragments_of(const BatchSource& batch, const Surface& surface) const;
  bool cover_more(Fragments& fragments);  // Moves on to the next primitives, if there are any.
  void test_scissor(const Fragments& fragments);
  void test_alpha(const Fragments& fragments);
  void test_stencil_and_depth(const Fragments& fragments);
  void shade_and_blend(const Fragments& fragments);
  void blend_layers();

  // stipple_steps.cpp
  void start_stipple(const BatchSource& batch, const PrimitiveMask& chosen);
  void test_stipple(const Fragments& fragments);

  // claim_steps.cpp
  void claim(const BinEntry& entry);
  void shade_claims();
  void shade_slot(int slot);

  const VertexBatch& vertices_of(const BatchSource& batch) const {
    return batch.clipped != nullptr ? batch.clipped->vertices : vertices_;
  }

  void report(Boundary boundary, const Fragments& fragments) {
    if (observer_ != nullptr) [[unlikely]]
      observer_->reached(boundary, fragments);
  }

  // Calls visit(entry), or visit(one primitive of it) for each if the observer asks for that.
  template <class Visit>
  void for_each_part(const BinEntry& entry, const Visit& visit) {
    if (observer_ == nullptr || !observer_->wants_singly(entry)) return visit(entry);
    entry.share.primitives.for_each([&](int primitive) {
      BinEntry single = entry;
      single.share.primitives = PrimitiveMask::only(primitive);
      visit(single);
    });
  }

  const PassState& pass_;
  Observer* observer_ = nullptr;
  Rgba8* shown_ = nullptr;  // As in Surface.
  std::unique_ptr<VertexProcessor> vertex_processor_;
  std::unique_ptr<PrimitiveAssembler> assembler_;
  std::unique_ptr<Clipper> clipper_;
  std::unique_ptr<Rasterizer> rasterizer_;
  std::unique_ptr<FragmentProcessor> fragment_processor_;
  std::unique_ptr<TileResolver> resolver_;

  std::array<ClusterInView, ClusterGroup::kSize> in_view_{};
  std::span<const ClusterInView> unfetched_;  // Those that the cache has not been asked for.
  VertexBatch vertices_;
  PrimitiveBatch primitives_;
  OutlineBatch outlines_;
  BinBatch shares_;
  PerPrimitive<float> areas_{};
  LineExtents extents_{};
  PerPrimitive<int32_t> stipple_starts_{};
  DepthPlanes depths_;
  CoverageBatch coverage_, spare_coverage_;
  Tile tile_;
  DrawingOrder entries_;
  Layers layers_;
  uint32_t layers_run_ = 0;

  // The batches that have claimed samples of the tile; those from `unshaded_` on are still to be shaded.
  std::vector<Claimant> slots_;
  std::vector<const BinEntry*> slot_entries_;
  size_t unshaded_ = 0;
};

}  // namespace rastrum
