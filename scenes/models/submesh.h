#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rastrum/pipeline/mesh/topology.h>

namespace rastrum {

// Appends one vertex of `from` to `to`, with all its attributes.
void append_vertex(const MeshData& from, uint32_t vertex, MeshData& to);

// Appends a weighted sum of three vertices. The two meshes may be the same.
void append_mix(const MeshData& from, const std::array<uint32_t, 3>& vertices, const Double3& weights,
                MeshData& to);

// Copies sets of primitives out of an indexed list, each in time proportional to its own size.
class SubmeshCutter {
 public:
  explicit SubmeshCutter(const MeshData& whole);

  // The given primitives, in that order, with only the vertices that they use.
  MeshData cut(std::span<const uint32_t> primitives);

 private:
  static constexpr uint32_t kUnused = UINT32_MAX;

  const MeshData& whole_;
  std::vector<uint32_t> new_index_;
};

// Gives every corner a vertex of its own, for what a file says per corner or per primitive.
void separate_corners(MeshData& mesh);

// Meshes often share one array of vertices. Those of the others must not count towards this one's bounds.
void drop_unused_vertices(MeshData& mesh);

}  // namespace rastrum
