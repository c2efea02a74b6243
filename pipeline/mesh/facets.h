#pragma once

#include <rastrum/math/aligned_vector.h>
#include <rastrum/pipeline/mesh/mesh_data.h>

namespace rastrum {

// What a triangle adds to the normals at its corners. All is zero if it has no finite area.
struct Facet {
  Float3 normal;  // Of unit length.
  // Weighting by each corner's angle makes the result independent of how polygons were cut (Thuermer and
  // Wuethrich, 1998). The angle's chord stands in for it, which needs no arc cosine.
  Float3 weights;
};

// One for each triangle of an indexed list.
AlignedVector<Facet> find_facets(const MeshData& triangles);

}  // namespace rastrum
