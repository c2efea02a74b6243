#include <algorithm>
#include <span>

#include <Eigen/Geometry>

#include <rastrum/math/vector.h>
#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/pipeline/mesh/normals.h>
#include <rastrum/scenes/models/mending.h>
#include <rastrum/scenes/models/submesh.h>

namespace rastrum {
namespace {

Vec3 widen(const Float3& tuple) { return {tuple[0], tuple[1], tuple[2]}; }

bool is_missing(const Float3& normal) { return normal == Float3{}; }

void replace_missing_normals(MeshData& triangles) {
  std::vector<uint32_t> lacking;
  for (size_t i = 0; i < triangles.indices.size() / 3; ++i) {
    const auto lacks = [&](int corner) {
      return is_missing(triangles.normals[triangles.indices[3 * i + corner]]);
    };
    if (lacks(0) || lacks(1) || lacks(2)) lacking.push_back(i);
  }
  MeshData mended = SubmeshCutter(triangles).cut(lacking);
  mended.normals.clear();
  add_normals(mended);
  const size_t first = triangles.positions.size();
  for (uint32_t vertex = 0; vertex < mended.positions.size(); ++vertex)
    append_vertex(mended, vertex, triangles);
  for (size_t i = 0; i < mended.indices.size(); ++i) {
    triangles.indices[3 * size_t{lacking[i / 3]} + i % 3] = first + mended.indices[i];
  }
}

}  // namespace

void complete_normals(MeshData& mesh) {
  const size_t missing = std::ranges::count_if(mesh.normals, is_missing);
  if (missing == mesh.normals.size() || (missing > 0 && mesh.topology != Topology::kTriangles)) {
    mesh.normals.clear();
    if (mesh.topology == Topology::kTriangles) add_normals(mesh);
  } else if (missing > 0) {
    replace_missing_normals(mesh);
  }
}

std::vector<bool> find_backed_triangles(const MeshData& triangles) {
  const size_t count = triangles.indices.size() / 3;
  const auto welded = weld_positions(triangles.positions);
  const auto corners_of = [&](size_t i) {
    const uint32_t* vertices = &triangles.indices[3 * i];
    return Key{welded[vertices[0]], welded[vertices[1]], welded[vertices[2]]};
  };
  const auto first_there = first_equal(count, [&](uint32_t i) {
    const auto [a, b, c] = corners_of(i);
    const uint32_t low = std::min({a, b, c}), high = std::max({a, b, c});
    return Key{low, a ^ b ^ c ^ low ^ high, high};
  });

  // Going round a triangle, the numbers rise twice one way and once the other.
  const auto rises = [&](size_t i) {
    const auto [a, b, c] = corners_of(i);
    return int{a < b} + int{b < c} + int{c < a};
  };
  std::vector<bool> backed(count);
  for (size_t i = 0; i < count; ++i) {
    if (first_there[i] != i && rises(i) != rises(first_there[i])) backed[first_there[i]] = true;
  }
  for (size_t i = 0; i < count; ++i) backed[i] = backed[first_there[i]];
  return backed;
}

void wind_as_normals_say(MeshData& triangles, const std::vector<bool>& backed) {
  tbb::parallel_for(size_t{0}, backed.size(), [&](size_t i) {
    const std::span corners(&triangles.indices[3 * i], 3);
    const auto position = [&](int corner) { return widen(triangles.positions[corners[corner]]); };
    const Vec3 front = (position(1) - position(0)).cross(position(2) - position(0));
    const auto opposes = [&](uint32_t vertex) { return widen(triangles.normals[vertex]).dot(front) < 0; };
    if (!backed[i] && std::ranges::all_of(corners, opposes)) std::swap(corners[1], corners[2]);
  });
}

}  // namespace rastrum
