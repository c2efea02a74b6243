#pragma once

// What the loops are checked and timed on.

#include <array>
#include <vector>

#include <rastrum/bench/random.h>
#include <rastrum/raster/coverage.h>

namespace rastrum::bench {

// One call's worth of work for a loop: the primitives whose bounding boxes reach a tile.
struct TileBatch {
  SnappedPrimitives primitives;
  TileArea tile;
};

struct LoopInput {
  int primitive_count = 0;  // Each counts once, however many tiles it reaches.
  std::vector<TileBatch> batches;
};

// Calls visit(first, next) each time that `loop` has filled `coverage` for those primitives of the batch.
template <class Visit>
void cover_batch(CoverageLoop& loop, const TileBatch& batch, CoverageBatch& coverage, const Visit& visit) {
  for (int next = 0; next < batch.primitives.count;) {
    const int first = next;
    next = loop.cover(batch.primitives, first, batch.tile, coverage);
    visit(first, next);
  }
}

// The pixels within `limits` that come within `reach` subpixels of the box around the corners.
PixelBox bounding_box(const std::array<SubpixelPoint, 3>& corners, int reach, const PixelBox& limits);

// Corners in pixels, around the origin.
using Outline = std::array<std::array<double, 2>, 3>;

// Primitives of one shape at growing sizes.
struct Sweep {
  const char* name;
  PrimitiveKind kind;
  Outline (*outline)(double size, Random& random);
  double largest;
  int samples = 1;

  // "area" or "length", in pixels.
  const char* size_name() const { return kind == PrimitiveKind::kLine ? "length" : "area"; }
  // From a quarter of a pixel to `largest`.
  std::vector<double> sizes() const;
  // Enough random primitives of a size that a processor cannot learn their branches, on a 1920x1080 picture.
  LoopInput input(double size) const;
};

std::vector<Sweep> sweeps_of(PrimitiveKind kind);

// What random positions seldom hit: samples exactly on edges and corners, corners at the guard band, and
// tiles that the picture cuts, with every sample pattern.
LoopInput hard_cases(PrimitiveKind kind);

}  // namespace rastrum::bench
