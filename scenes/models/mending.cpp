#include <algorithm>
#include <span>

#include <Eigen/Geometry>

#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/pipeline/mesh/normals.h>
#include <rastrum/scenes/models/mending.h>
#include <rastrum/scenes/models/submesh.h>
#include <rastrum/scenes/models/xyz.h>

namespace rastrum {
namespace {

bool is_missing(const Float3& normal) { return normal == Float3{} || !is_finite(normal); }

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

// A triangle as a set of positions, and the way round that it visits them.
struct Outline {
  Key sorted;
  int way;

  Outline(const uint32_t* vertices, const Welding& welded) {
    const uint32_t a = welded[vertices[0]], b = welded[vertices[1]], c = welded[vertices[2]];
    const uint32_t low = std::min({a, b, c}), high = std::max({a, b, c});
    sorted = {low, a ^ b ^ c ^ low ^ high, high};
    way = (int{a < b} + int{b < c} + int{c < a}) / 2;  // The numbers rise twice one way, and once the other.
  }

  uint32_t hash_bit() const { return 1U << (hash_of(sorted) >> 59); }
};

// Rules out nearly all triangles without hashing them at large: each sets a bit at its lowest position, for
// its way round, and a reversed copy would set the same bit for the other way.
std::vector<uint32_t> find_suspects(const std::vector<uint32_t>& indices, const Welding& welded) {
  AlignedVector<std::array<uint32_t, 2>> bits(welded.size(), {0, 0});
  for (size_t i = 0; i < indices.size(); i += 3) {
    const Outline outline(&indices[i], welded);
    bits[outline.sorted[0]][outline.way] |= outline.hash_bit();
  }
  std::vector<uint32_t> suspects;
  for (size_t i = 0; i < indices.size(); i += 3) {
    const Outline outline(&indices[i], welded);
    if ((bits[outline.sorted[0]][1 - outline.way] & outline.hash_bit()) != 0) suspects.push_back(i / 3);
  }
  return suspects;
}

std::vector<uint32_t> find_backed_triangles(const MeshData& triangles) {
  const Welding welded = weld_positions(triangles.positions);
  const std::vector<uint32_t> suspects = find_suspects(triangles.indices, welded);
  std::vector<Outline> outlines;
  outlines.reserve(suspects.size());
  for (const size_t triangle : suspects) outlines.emplace_back(&triangles.indices[3 * triangle], welded);
  const auto first_there = first_equal(outlines.size(), [&](uint32_t i) { return outlines[i].sorted; });
  std::vector<bool> has_both_ways(outlines.size());
  for (size_t i = 0; i < outlines.size(); ++i) {
    if (outlines[i].way != outlines[first_there[i]].way) has_both_ways[first_there[i]] = true;
  }
  std::vector<uint32_t> backed;
  for (size_t i = 0; i < outlines.size(); ++i) {
    if (has_both_ways[first_there[i]]) backed.push_back(suspects[i]);
  }
  return backed;
}

void wind_as_normals_say(MeshData& triangles, const std::vector<uint32_t>& backed) {
  tbb::parallel_for(size_t{0}, triangles.indices.size() / 3, [&](size_t i) {
    const std::span corners(&triangles.indices[3 * i], 3);
    const auto position = [&](int corner) { return xyz_of(triangles.positions[corners[corner]]); };
    const Vec3 front = (position(1) - position(0)).cross(position(2) - position(0));
    const auto opposes = [&](uint32_t vertex) { return xyz_of(triangles.normals[vertex]).dot(front) < 0; };
    if (std::ranges::all_of(corners, opposes) && !std::ranges::binary_search(backed, i)) {
      std::swap(corners[1], corners[2]);
    }
  });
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

std::vector<uint32_t> mend_triangles(MeshData& triangles) {
  if (triangles.normals.empty()) {
    const std::vector<uint32_t> folded = add_normals(triangles);
    if (folded.empty()) return {};
    std::vector<uint32_t> backed = find_backed_triangles(SubmeshCutter(triangles).cut(folded));
    for (uint32_t& triangle : backed) triangle = folded[triangle];
    return backed;
  }
  std::vector<uint32_t> backed = find_backed_triangles(triangles);
  complete_normals(triangles);
  wind_as_normals_say(triangles, backed);
  return backed;
}

}  // namespace rastrum
