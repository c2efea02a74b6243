#pragma once

#include <vector>

#include <rastrum/pipeline/mesh/clusters.h>

namespace rastrum {

// The primitives and vertices of some consecutive clusters, end to end.
struct Partition {
  struct Size {
    int primitives = 0, vertices = 0;
  };

  std::vector<Size> sizes;
  std::vector<uint32_t> primitives, vertices;  // Indices into the mesh.
  std::vector<CornerWord> corners;
};

// Decides which primitives share a cluster: neighbours in space if the order is free, else in the list.
std::vector<Partition> partition(const Mesh& mesh, PrimitiveOrder order);

// Whether clusters in the list's order would be of use: by a sample, they need two vertices a primitive or
// fewer.
bool shares_vertices_in_order(const Mesh& mesh);

}  // namespace rastrum
