#pragma once

#include <rastrum/math/aligned_vector.h>
#include <rastrum/pipeline/mesh/mesh_data.h>

namespace rastrum {

// Faces that meet at a sharper angle than this, in degrees, form a crease.
inline constexpr double kCreaseAngle = 40;

// Gives each corner a unit normal, smoothed over the faces that meet at its position except across creases.
// `triangles` is an indexed kTriangles list with valid indices. The triangles keep their order; vertices are
// split, merged and renumbered as needed. A normal is on its own face's front, however the neighbours are
// wound.
void add_normals(MeshData& triangles);

// The same, for a caller that has what weld_positions() returns for the mesh.
using Welding = AlignedVector<uint32_t>;
void add_normals(MeshData& triangles, const Welding& welded);

}  // namespace rastrum
