#pragma once

#include <rastrum/clip/clip_steps.h>
#include <rastrum/pipeline/stages/batches.h>

namespace rastrum {

// A primitive with a corner outside one of these planes is neither dropped nor cut: the rule that a lesson
// breaks.
inline Outcode exempting_planes(const Rules& rules) {
  return rules.near_clipping ? 0 : bit_of(ClipPlane::kNear);
}

// Drops primitives that are out of view, and cuts those that cross the near or far plane, a user's plane or
// the guard band.
class Clipper {
 public:
  virtual ~Clipper() = default;

  // Sorts the primitives by their corners' outcodes. Those with a position that is not finite are out of
  // view.
  virtual ClipVerdict classify(const PassState& pass, const DrawState& draw, const VertexBatch& vertices,
                               const PrimitiveBatch& primitives) = 0;

  // Replaces `out` with the pieces of the chosen lines or triangles of `list`, from `first` on, until it is
  // full. Returns the primitive to go on from. `vertices` needs its attributes; `out` is left in clip space.
  // If given `steps`, adds to them what the clippers do.
  static int cut(const PassState& pass, const DrawState& draw, const VertexBatch& vertices,
                 const PrimitiveList& list, const PrimitiveMask& chosen, int first, ClippedBatch& out,
                 ClipSteps* steps = nullptr);
};

}  // namespace rastrum
