#pragma once

#include <rastrum/pipeline/stages/batches.h>

namespace rastrum {

// Finds the samples that primitives cover, in two steps: once for a batch, then once for each tile that it
// touches.
class Rasterizer {
 public:
  virtual ~Rasterizer() = default;

  // Drops the chosen primitives that are culled by their facing, have no area or lie between the samples, and
  // replaces `out` with the shares of the rest in each tile. Returns the survivors.
  virtual PrimitiveMask set_up(const PassState& pass, const DrawState& draw, const PrimitiveBatch& primitives,
                               const PrimitiveMask& chosen, BinBatch& out) = 0;

  // As CoverageLoop::cover, with the loop that the pass chooses. Also gives the depth of every primitive.
  virtual int cover(const PassState& pass, const PrimitiveBatch& primitives, int first, const TileArea& tile,
                    CoverageBatch& coverage, DepthPlanes& depths) = 0;
};

}  // namespace rastrum
