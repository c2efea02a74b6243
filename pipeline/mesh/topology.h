#pragma once

#include <rastrum/pipeline/mesh/mesh_data.h>
#include <rastrum/raster/primitives.h>

namespace rastrum {

PrimitiveKind kind_of(Topology topology);
inline size_t corners_per_primitive(Topology topology) { return static_cast<size_t>(kind_of(topology)); }

// The part of primitive assembly that depends on the mesh alone: rewrites strips, loops and fans, indexed or
// not, as an indexed list of whole primitives, in the same order and with OpenGL's winding.
void convert_to_list(MeshData& mesh);

}  // namespace rastrum
