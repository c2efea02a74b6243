// Line stipple. Its counter runs along a whole strip, so it is the one thing that a cluster cannot find by
// itself.

#include <cstdlib>
#include <utility>

#include <rastrum/pipeline/frame/pipeline.h>

namespace rastrum {

void Pipeline::count_stipple(const DrawState& draw, std::span<const uint32_t> indices) {
  const auto goes_on = [&](size_t line) { return line > 0 && indices[2 * line] == indices[2 * line - 1]; };
  const size_t lines = indices.size() / 2;
  size_t first_joint = 0;
  while (first_joint < lines && !goes_on(first_joint)) ++first_joint;
  if (first_joint == lines) return;

  const int period = 16 * draw.stipple_factor();
  std::vector<uint16_t>& counts = draw.rare->stipple_counts;
  counts.assign(lines, 0);
  for (int i = 0; i < draw.clusters->size(); ++i) {
    const BatchSource cluster{&draw, &(*draw.clusters)[i], nullptr};
    const PrimitiveList list = cluster.primitives();
    transform_again(cluster);
    assemble(cluster, cluster.all());
    rasterizer_->find_extents(primitives_, extents_);
    for (int k = 0; k < list.count; ++k)
      counts[list.originals[k]] = std::abs(extents_.to[k] - extents_.from[k]);
  }
  int count = 0;
  for (size_t line = 0; line < lines; ++line) {
    if (!goes_on(line)) count = 0;
    count += std::exchange(counts[line], count);
    if (count >= period) count %= period;
  }
}

void Pipeline::start_stipple(const BatchSource& batch, const PrimitiveMask& chosen) {
  const DrawState& draw = *batch.draw;
  const PrimitiveList list = batch.primitives();
  // The count also runs on through the edges of a polygon, which follow each other in a batch.
  if (draw.is_outline()) {
    assemble(batch, batch.all());
    rasterizer_->find_extents(primitives_, extents_);
  }
  for (int i = 0, kept = 0, count = 0; i < list.count; ++i) {
    const bool goes_on = draw.is_outline() && i > 0 && list.originals[i] == list.originals[i - 1];
    count = goes_on ? count + std::abs(extents_.to[i - 1] - extents_.from[i - 1])
                    : draw.stipple_start(list.originals[i]);
    if (chosen.has(i)) stipple_starts_[kept++] = count;
  }
}

void Pipeline::test_stipple(const Fragments& fragments) {
  const DrawState& draw = *fragments.source.draw;
  if (fragments.first == 0) rasterizer_->find_extents(primitives_, extents_);
  apply_stipple(draw.material->stipple->pattern, draw.stipple_factor(), extents_, stipple_starts_, tile_.area,
                coverage_);
  report(Boundary::kStippled, fragments);
}

}  // namespace rastrum
