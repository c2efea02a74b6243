#pragma once

#include <rastrum/pipeline/stages/batches.h>

namespace rastrum {

// Joins vertices into primitives. Strips, loops and fans were unrolled when the mesh was made: see
// convert_to_list in mesh/topology.h.
class PrimitiveAssembler {
 public:
  virtual ~PrimitiveAssembler() = default;

  // Fetches the corners of the chosen primitives of `list`, and keeps their order.
  virtual void assemble(const DrawState& draw, const VertexBatch& vertices, const PrimitiveList& list,
                        const PrimitiveMask& chosen, PrimitiveBatch& out) = 0;
};

}  // namespace rastrum
