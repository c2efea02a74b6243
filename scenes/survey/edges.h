#pragma once

#include <rastrum/scenes/graph/model.h>

namespace rastrum {

// How a model's triangles hang together, across its parts and whatever the seams in its attributes.
struct EdgeGraph {
  struct Edge {
    std::array<uint32_t, 2> ends;  // Places in `positions`. Of equal positions, the first stands for all.
    uint32_t triangles;            // How many meet here.
    bool is_diagonal;              // Whether it only cuts one of the file's polygons into triangles.
  };

  Double3 origin{};
  std::vector<Float3> positions{};  // Of all parts.
  size_t distinct_positions = 0;
  std::vector<Edge> edges{};  // Each once. Triangles with two corners in one place have none.
};

EdgeGraph find_edges(const Model& model);

}  // namespace rastrum
