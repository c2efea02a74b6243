// The steps of a Pipeline from coverage to colour. Each test removes what fails it from the coverage.

#include <utility>

#include <rastrum/pipeline/frame/pipeline.h>

namespace rastrum {

Surface Pipeline::surface_of(const BatchSource& batch, const CornerWord* corners) const {
  const DrawState& draw = *batch.draw;
  return {pass_, draw, vertices_of(batch), corners, draw.front_sign_of(batch.primitives()), nullptr, shown_};
}

Pipeline::Fragments Pipeline::fragments_of(const BatchSource& batch, const Surface& surface) const {
  return {batch, surface, primitives_, 0, 0, depths_, coverage_, tile_};
}

bool Pipeline::cover_more(Fragments& fragments) {
  if (fragments.end == primitives_.count()) return false;
  fragments.first = fragments.end;
  fragments.end = rasterizer_->cover(pass_, primitives_, fragments.first, tile_.area, coverage_, depths_);
  if (fragments.source.draw->order == PrimitiveOrder::kAsSubmitted) coverage_.sort(spare_coverage_);
  meter.record(Step::kCover, fragments.end - fragments.first, coverage_);
  meter.record(Step::kTest, coverage_, 0);
  return true;
}

void Pipeline::test_scissor(const Fragments& fragments) {
  coverage_.cut_to(tile_.area.local(pass_.in_viewport));
  report(Boundary::kCovered, fragments);
  coverage_.cut_to(tile_.area.local(pass_.in_scissor));
  report(Boundary::kScissored, fragments);
}

void Pipeline::test_alpha(const Fragments& fragments) {
  // What is hidden already needs no alpha.
  if (fragments.source.draw->skips_hidden)
    fragment_processor_->test_depth(depths_, DepthTest::kLessEqual, false, coverage_, tile_);
  fragment_processor_->test_alpha(fragments.surface, tile_.area, coverage_);
  report(Boundary::kAlphaTested, fragments);
}

void Pipeline::test_stencil_and_depth(const Fragments& fragments) {
  const DrawState& draw = *fragments.source.draw;
  if (const std::optional<Stencil>& stencil = draw.material->stencil) {
    if (fragments.first == 0) rasterizer_->find_areas(primitives_, areas_);
    CoverageBatch* passed = observer_ != nullptr ? &spare_coverage_ : nullptr;
    fragment_processor_->test_stencil_and_depth({*stencil, areas_, primitives_.front_sign, passed}, depths_,
                                                draw.depth_test, draw.writes_depth, coverage_, tile_);
    report(Boundary::kStencilTested, {fragments.source, fragments.surface, primitives_, fragments.first,
                                      fragments.end, depths_, spare_coverage_, tile_});
  } else {
    fragment_processor_->test_depth(depths_, draw.depth_test, draw.writes_depth, coverage_, tile_);
  }
  meter.record(Step::kTest, 0, coverage_);
  report(Boundary::kDepthTested, fragments);
}

void Pipeline::shade_and_blend(const Fragments& fragments) {
  const DrawState& draw = *fragments.source.draw;
  if (draw.colors && draw.sorted) {
    fragment_processor_->shade_layers(fragments.surface, depths_, coverage_, tile_.area, layers_);
  } else if (draw.colors) {
    fragment_processor_->shade(fragments.surface, coverage_, tile_);
  }
  meter.record(Step::kShade, coverage_, coverage_);
  report(Boundary::kWritten, fragments);
}

void Pipeline::blend_layers() {
  if (layers_.count == 0) return;
  fragment_processor_->blend_layers(layers_, tile_);
  meter.record(Step::kShade, 0, 0);
  if (observer_ != nullptr) observer_->blended_layers();
}

}  // namespace rastrum
