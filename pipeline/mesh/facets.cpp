#include <algorithm>
#include <cmath>

#include <tbb/parallel_for.h>

#include <rastrum/pipeline/mesh/facets.h>

namespace rastrum {
namespace {

// Triangles go through in batches, as planes, so that the compiler can use vectors for the square roots.
constexpr size_t kBatch = 64;
using Plane = std::array<float, kBatch>;
using Vectors = std::array<Plane, 3>;

// Makes the vectors unit ones, or NaN. Dividing by the sum of the components first keeps their squares within
// float's range, so the mesh's scale does not matter.
void normalize(Vectors& vectors) {
  auto& [x, y, z] = vectors;
  for (size_t i = 0; i < kBatch; ++i) {
    const float shrink = 1 / (std::abs(x[i]) + std::abs(y[i]) + std::abs(z[i]));
    const float a = x[i] * shrink, b = y[i] * shrink, c = z[i] * shrink;
    const float scale = 1 / std::sqrt(a * a + b * b + c * c);
    x[i] = a * scale;
    y[i] = b * scale;
    z[i] = c * scale;
  }
}

void find_batch(const MeshData& mesh, size_t first, size_t count, Facet* facets) {
  std::array<Vectors, 3> edges{};  // Edge k leaves corner k.
  for (size_t i = 0; i < count; ++i) {
    const uint32_t* corners = &mesh.indices[3 * (first + i)];
    for (int k = 0; k < 3; ++k) {
      const Float3 &from = mesh.positions[corners[k]], &to = mesh.positions[corners[(k + 1) % 3]];
      for (int axis = 0; axis < 3; ++axis) edges[k][axis][i] = to[axis] - from[axis];
    }
  }
  for (Vectors& edge : edges) normalize(edge);

  Vectors normals, weights;
  for (int k = 0; k < 3; ++k) {
    const int next = (k + 1) % 3, previous = (k + 2) % 3;
    const Vectors &out = edges[k], &in = edges[previous];
    for (size_t i = 0; i < kBatch; ++i) {
      normals[k][i] = edges[2][next][i] * edges[0][previous][i] - edges[2][previous][i] * edges[0][next][i];
      const float x = out[0][i] + in[0][i], y = out[1][i] + in[1][i], z = out[2][i] + in[2][i];
      weights[k][i] = std::sqrt(x * x + y * y + z * z + 1e-12F);
    }
  }
  normalize(normals);
  for (size_t i = 0; i < count; ++i) {
    facets[i] = {{normals[0][i], normals[1][i], normals[2][i]},
                 {weights[0][i], weights[1][i], weights[2][i]}};
    if (std::isnan(normals[0][i] + weights[1][i])) facets[i] = {};
  }
}

}  // namespace

AlignedVector<Facet> find_facets(const MeshData& triangles) {
  AlignedVector<Facet> facets(triangles.indices.size() / 3);
  tbb::parallel_for(tbb::blocked_range<size_t>(0, facets.size(), 1 << 14), [&](const auto& range) {
    for (size_t first = range.begin(); first < range.end(); first += kBatch) {
      find_batch(triangles, first, std::min(kBatch, range.end() - first), &facets[first]);
    }
  });
  return facets;
}

}  // namespace rastrum
