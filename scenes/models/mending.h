#pragma once

#include <cstdint>
#include <vector>

#include <rastrum/pipeline/mesh/mesh_data.h>

// Remedies for what exporters write, whatever the format. Each takes an indexed list.
namespace rastrum {

// Gives triangles with a missing or zero normal new ones. Lines and points that lack any lose them all.
void complete_normals(MeshData& mesh);

// Completes the normals, and reverses the triangles whose normals all point out of their backs, which
// two-sided lighting would leave dark. Returns, in order, the backed triangles: those with a reversed copy in
// the same place. They are not reversed, as their winding says which side they show on.
std::vector<uint32_t> mend_triangles(MeshData& triangles);

}  // namespace rastrum
