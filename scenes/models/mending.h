#pragma once

#include <cstdint>
#include <vector>

#include <rastrum/pipeline/mesh/mesh_data.h>

// Remedies for what exporters write, whatever the format. Each takes an indexed list.
namespace rastrum {

// Gives triangles with a missing or zero normal new ones. Lines and points that lack any lose them all.
void complete_normals(MeshData& mesh);

// For each triangle, whether a reversed copy lies in the same place.
std::vector<bool> find_backed_triangles(const MeshData& triangles);

// Reverses the triangles whose normals all point out of their backs, which two-sided lighting would leave
// dark. Backed triangles stay: their winding says which side they show on.
void wind_as_normals_say(MeshData& triangles, const std::vector<bool>& backed);

}  // namespace rastrum
