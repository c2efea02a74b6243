#pragma once

#include <memory>
#include <span>
#include <vector>

#include <rastrum/pipeline/frame/bins.h>
#include <rastrum/pipeline/frame/drawing_order.h>
#include <rastrum/pipeline/frame/meter.h>
#include <rastrum/pipeline/frame/tile_queue.h>
#include <rastrum/pipeline/frame/tile_store.h>
#include <rastrum/pipeline/stages/clipper.h>
#include <rastrum/pipeline/stages/fragment_processor.h>
#include <rastrum/pipeline/stages/primitive_assembler.h>
#include <rastrum/pipeline/stages/rasterizer.h>
#include <rastrum/pipeline/stages/resolver.h>
#include <rastrum/pipeline/stages/vertex_processor.h>

namespace rastrum {

// The stages and the batches between them. Each thread has its own.
class Pipeline {
 public:
  Pipeline(SimdTarget target, const PassState& pass, BinMemory& memory);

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
  void bin_cluster(const DrawState& draw, const Cluster& cluster, bool crossing);
  void bin_pieces(const DrawState& draw, const Cluster& cluster, const PrimitiveMask& chosen);
  void set_up(const BatchSource& source, const PrimitiveMask& chosen);
  void draw_entry(const BinEntry& entry);
  template <class Visit>
  void rasterize(const BinEntry& entry, const Visit& visit);
  void test_alpha(const Surface& surface);
  void shade_at_once(const BinEntry& entry);
  void claim(const BinEntry& entry);
  void shade_claims();
  void shade_slot(int slot);
  void blend_layers();

  const VertexBatch& positions_of(const BatchSource& source);
  void add_attributes(const BatchSource& source);
  void assemble(const BatchSource& source, const VertexBatch& vertices, const PrimitiveMask& chosen);

  const PassState& pass_;
  std::unique_ptr<VertexProcessor> vertex_processor_;
  std::unique_ptr<PrimitiveAssembler> assembler_;
  std::unique_ptr<Clipper> clipper_;
  std::unique_ptr<Rasterizer> rasterizer_;
  std::unique_ptr<FragmentProcessor> fragment_processor_;
  std::unique_ptr<TileResolver> resolver_;

  VertexBatch vertices_;
  PrimitiveBatch primitives_;
  BinBatch shares_;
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
