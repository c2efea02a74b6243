#include <algorithm>
#include <numeric>
#include <utility>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/scenes/models/submesh.h>

namespace rastrum {

void append_vertex(const MeshData& from, uint32_t vertex, MeshData& to) {
  to.positions.push_back(from.positions[vertex]);
  for_each_attribute([&](const char*, auto rows) {
    if (!(from.*rows).empty()) (to.*rows).push_back((from.*rows)[vertex]);
  });
}

void append_mix(const MeshData& from, const std::array<uint32_t, 3>& vertices, const Double3& weights,
                MeshData& to) {
  const auto append = [&](const char*, auto member) {
    const auto& rows = from.*member;
    if (rows.empty()) return;
    auto mix = rows[0];
    for (size_t i = 0; i < mix.size(); ++i) {
      double sum = 0;
      for (int corner = 0; corner < 3; ++corner) {
        if (weights[corner] != 0) sum += weights[corner] * rows[vertices[corner]][i];
      }
      mix[i] = static_cast<float>(sum);
    }
    (to.*member).push_back(mix);
  };
  append("positions", &MeshData::positions);
  for_each_attribute(append);
}

SubmeshCutter::SubmeshCutter(const MeshData& whole)
    : whole_(whole), new_index_(whole.positions.size(), kUnused) {}

MeshData SubmeshCutter::cut(std::span<const uint32_t> primitives) {
  const size_t corners = corners_per_primitive(whole_.topology);
  MeshData piece{.topology = whole_.topology, .origin = whole_.origin};
  piece.indices.reserve(primitives.size() * corners);
  std::vector<uint32_t> used;
  for (const uint32_t primitive : primitives) {
    for (const uint32_t vertex : std::span(whole_.indices).subspan(primitive * corners, corners)) {
      if (new_index_[vertex] == kUnused) {
        new_index_[vertex] = used.size();
        used.push_back(vertex);
        append_vertex(whole_, vertex, piece);
      }
      piece.indices.push_back(new_index_[vertex]);
    }
  }
  for (const uint32_t vertex : used) new_index_[vertex] = kUnused;
  return piece;
}

void separate_corners(MeshData& mesh) {
  const auto spread = [&](const char*, auto member) {
    if ((mesh.*member).empty()) return;
    const auto rows = std::exchange(mesh.*member, {});
    resize_large(mesh.*member, mesh.indices.size());
    std::ranges::transform(mesh.indices, (mesh.*member).begin(),
                           [&](uint32_t vertex) { return rows[vertex]; });
  };
  spread("positions", &MeshData::positions);
  for_each_attribute(spread);
  std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
}

void drop_unused_vertices(MeshData& mesh) {
  std::vector<uint8_t> used(mesh.positions.size());
  for (const uint32_t vertex : mesh.indices) used[vertex] = 1;
  if (std::ranges::find(used, 0) == used.end()) return;
  std::vector<uint32_t> primitives(mesh.indices.size() / corners_per_primitive(mesh.topology));
  std::iota(primitives.begin(), primitives.end(), 0);
  mesh = SubmeshCutter(mesh).cut(primitives);
}

}  // namespace rastrum
