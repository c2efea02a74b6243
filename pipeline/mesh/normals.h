#pragma once

#include <rastrum/pipeline/mesh/mesh_data.h>

namespace rastrum {

// Faces that meet at a sharper angle than this, in degrees, form a crease.
inline constexpr double kCreaseAngle = 40;

// Gives each corner a unit normal, smoothed over the faces that meet at its position except across creases.
// `triangles` is an indexed kTriangles list with valid indices. The triangles keep their order; vertices are
// split, merged and renumbered as needed. A normal is on its own face's front, however the neighbours are
// wound.
// Returns the triangles whose every corner is on a crease or fold, in order. Only they can have a reversed
// copy.
std::vector<uint32_t> add_normals(MeshData& triangles);

}  // namespace rastrum
