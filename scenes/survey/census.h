#pragma once

#include <rastrum/scenes/graph/scene.h>

namespace rastrum {

// What a scene holds. A model counts once for each node that places it.
struct Census {
  size_t objects = 0;
  size_t vertices = 0;  // Different positions.
  size_t faces = 0;     // Polygons, as the file has them.
  size_t triangles = 0, lines = 0, points = 0;

  size_t non_finite_vertices = 0;
  size_t degenerate_triangles = 0;  // Without area.
  size_t open_edges = 0;            // With one triangle.
  size_t non_manifold_edges = 0;    // With more than two.
};

Census take_census(const Scene& scene);

}  // namespace rastrum
