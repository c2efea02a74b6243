// The steps of a Pipeline's first half. Tiles repeat those for vertices, which is quicker than storing them.

#include <algorithm>
#include <bit>

#include <rastrum/pipeline/frame/pipeline.h>

namespace rastrum {

std::span<const Pipeline::ClusterInView> Pipeline::clusters_in_view(const DrawState& draw, int group) {
  const int first = group * ClusterGroup::kSize;
  const int count = std::min(draw.clusters->size() - first, ClusterGroup::kSize);
  const uint32_t all = (1U << count) - 1;
  const auto [visible, crossing] =
      observer_ != nullptr ? ClusterVerdict{all, all} : vertex_processor_->cull(pass_, draw, group);
  size_t kept = 0;
  for (uint32_t left = visible; left != 0; left &= left - 1) {
    const int i = std::countr_zero(left);
    in_view_[kept++] = {{&draw, &(*draw.clusters)[first + i], nullptr}, (crossing >> i & 1) != 0};
  }
  meter.record(Step::kCull, count, static_cast<int64_t>(kept));
  unfetched_ = std::span(in_view_).first(kept).subspan(kept > 0 ? 1 : 0);
  return {in_view_.data(), kept};
}

void Pipeline::transform(const BatchSource& cluster) {
  if (!unfetched_.empty()) {
    unfetched_.front().cluster.prefetch_positions();
    unfetched_ = unfetched_.subspan(1);
  }
  transform_again(cluster);
  if (observer_ != nullptr) observer_->transformed(cluster, vertices_);
}

// Clipped pieces keep their vertices, so this step and the next have nothing to do for them.
void Pipeline::transform_again(const BatchSource& batch) {
  if (batch.clipped != nullptr) return;
  vertex_processor_->transform(pass_, *batch.draw, *batch.cluster, vertices_);
  meter.record(Step::kVertices, vertices_.count, vertices_.count);
}

void Pipeline::add_attributes(const BatchSource& batch) {
  if (batch.clipped != nullptr) return;
  vertex_processor_->shade(pass_, *batch.draw, *batch.cluster, vertices_);
  meter.record(Step::kVertices, 0, 0);
}

// The lines or points of a polygon mode go on as clusters of their own, which share the triangles' vertices.
std::optional<BatchSource> Pipeline::next_outlines(const BatchSource& triangles, int& next) {
  next = outline(*triangles.draw, vertices_, triangles.primitives(), next, outlines_);
  if (outlines_.count == 0) return std::nullopt;
  return BatchSource{triangles.draw, &bins.add_cluster(*triangles.cluster, outlines_.primitives()), nullptr};
}

void Pipeline::assemble(const BatchSource& batch, const PrimitiveMask& chosen) {
  assembler_->assemble(*batch.draw, vertices_of(batch), batch.primitives(), chosen, primitives_);
  meter.record(Step::kAssemble, chosen, primitives_.count());
}

ClipVerdict Pipeline::classify(const BatchSource& batch, bool crossing) {
  const DrawState& draw = *batch.draw;
  ClipVerdict verdict{.inside = batch.all(), .crossing = {}};
  if (crossing) verdict = clipper_->classify(pass_, draw, vertices_, primitives_);
  if (verdict.crossing.any() && draw.order == PrimitiveOrder::kAsSubmitted)
    std::swap(verdict.inside, verdict.along);
  meter.record(Step::kClip, primitives_.count(), verdict.inside);
  return verdict;
}

std::optional<BatchSource> Pipeline::next_pieces(const BatchSource& whole, const ClipVerdict& verdict,
                                                 int& next) {
  const PrimitiveList list = whole.primitives();
  if (!verdict.crossing.any() || next == list.count) return std::nullopt;
  if (next == 0) add_attributes(whole);
  ClippedBatch& pieces = bins.add_clipped();
  next = Clipper::cut(pass_, *whole.draw, vertices_, list, verdict.crossing | verdict.along, next, pieces);
  vertex_processor_->project(pass_, pieces.vertices);
  meter.record(Step::kClip, 0, pieces.count);
  if (observer_ != nullptr) observer_->cut(whole, vertices_, verdict.crossing, pieces);
  return BatchSource{whole.draw, whole.cluster, &pieces};
}

void Pipeline::set_up(const BatchSource& batch, const PrimitiveMask& chosen) {
  if (!chosen.any()) return;
  const PrimitiveMask live = rasterizer_->set_up(pass_, *batch.draw, primitives_, chosen, shares_);
  bins.add(batch, shares_);
  meter.record(Step::kSetUp, chosen, live);
  if (observer_ != nullptr) observer_->set_up(batch, vertices_of(batch), primitives_, chosen);
}

}  // namespace rastrum
