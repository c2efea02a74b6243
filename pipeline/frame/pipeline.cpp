// The stages, wired together. Read it from top to bottom:
//
//   VertexProcessor -> PrimitiveAssembler -> Clipper -> Rasterizer -> FragmentProcessor -> Framebuffer
//
// Each step hands a batch to its stage, and shows the result to the meter and to any observer.

#include <rastrum/pipeline/frame/pipeline.h>

namespace rastrum {

// First half: from a draw's clusters to the bins of the tiles that they touch.

void Pipeline::bin(const DrawState& draw, int group) {
  for (const auto& [cluster, crossing] : clusters_in_view(draw, group)) {
    transform(cluster);
    if (draw.is_outline()) {
      for (int next = 0; const auto outlines = next_outlines(cluster, next);)
        bin_primitives(*outlines, crossing);
    } else {
      bin_primitives(cluster, crossing);
    }
  }
}

void Pipeline::bin_primitives(const BatchSource& batch, bool crossing) {
  assemble(batch, batch.all());
  const ClipVerdict verdict = classify(batch, crossing);
  set_up(batch, verdict.inside);
  for (int next = 0; const auto pieces = next_pieces(batch, verdict, next);) {
    assemble(*pieces, pieces->all());
    set_up(*pieces, pieces->all());
  }
}

// Second half: from a tile's bins to the framebuffer.

void Pipeline::draw_tile(const TileJob& job, std::span<const Bins* const> all_bins, TileStore& store) {
  if (!load_tile(job, all_bins, store)) return;
  for (size_t i = 0; i < entries_.size(); ++i) {
    prefetch_after(entries_, i);
    const BinEntry& entry = *entries_[i].entry;
    if (is_hidden(entry)) continue;
    finish_work_before(*entry.source.draw);
    for_each_part(entry, [&](const BinEntry& part) { draw_entry(part); });
  }
  shade_claims();
  blend_layers();
  store_tile(job, store);
}

void Pipeline::draw_entry(const BinEntry& entry) {
  const BatchSource& batch = entry.source;
  const DrawState& draw = *batch.draw;
  // Where the nearest primitive wins, the order is free, and only what is nearest in the end need be shaded.
  const bool shades_later = draw.order == PrimitiveOrder::kFree;

  transform_again(batch);
  if (!shades_later || draw.tests_alpha) add_attributes(batch);
  if (draw.stippled) start_stipple(batch, entry.share.primitives);
  assemble(batch, entry.share.primitives);

  const Surface surface = surface_of(batch, primitives_.corners.data());
  for (Fragments fragments = fragments_of(batch, surface); cover_more(fragments);) {
    if (pass_.bounded) test_scissor(fragments);
    if (draw.stippled) test_stipple(fragments);
    if (draw.tests_alpha) test_alpha(fragments);
    if (shades_later) {
      claim(entry);
    } else {
      test_stencil_and_depth(fragments);
      shade_and_blend(fragments);
    }
  }
}

}  // namespace rastrum
