#pragma once

#include <rastrum/pipeline/stages/batches.h>

namespace rastrum {

// The edges or corners of some of a cluster's triangles, all of which face the same way if that matters.
using OutlineBatch = MadePrimitives;

// The sign that twice_area() has for a triangle of `list`, whether or not it is in front of the eye.
float facing_sign(const VertexBatch& vertices, CornerWord triangle);

// The PrimitiveAssembler's step for a polygon mode. Replaces `out` with the outlines of the triangles that
// culling keeps, from `first` on, until it is full. Returns the triangle to go on from.
int outline(const DrawState& draw, const VertexBatch& vertices, const PrimitiveList& list, int first,
            OutlineBatch& out);

}  // namespace rastrum
