#include "mesh_measures.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <Eigen/Geometry>

namespace rastrum::test {

MeshMeasures::MeshMeasures(const MeshData& mesh) : triangles(static_cast<int>(mesh.indices.size() / 3)) {
  std::map<Float3, int> numbers;
  std::map<std::pair<int, int>, std::array<int, 2>> edges;
  // Once it has met a NaN, it keeps it.
  const auto lower = [](double& least, double value) {
    least = value >= least || std::isnan(least) ? least : value;
  };
  for (size_t start = 0; start < mesh.indices.size(); start += 3) {
    const auto vertex = [&](int i) { return mesh.indices[start + i % 3]; };
    const auto number = [&](int i) {
      return numbers.emplace(mesh.positions[vertex(i)], numbers.size()).first->second;
    };
    const Vec3 a = widened(mesh.positions[vertex(0)]);
    const Vec3 ab = widened(mesh.positions[vertex(1)]) - a, ac = widened(mesh.positions[vertex(2)]) - a;
    const Vec3 face = ab.cross(ac);
    volume += a.dot(face) / 6;
    area += face.norm() / 2;
    for (int i = 0; i < 3; ++i) {
      const int from = number(i), to = number(i + 1);
      ++edges[{std::min(from, to), std::max(from, to)}][from < to ? 0 : 1];
      const Vec3 normal = widened(mesh.normals[vertex(i)]);
      lower(normal_agreement, normal.dot(face.normalized()));
      if (mesh.uvs.empty()) continue;
      const auto rise = [&](int corner, int axis) {
        return mesh.uvs[vertex(corner)][axis] - mesh.uvs[vertex(0)][axis];
      };
      longest_uv_edge = std::max<double>(longest_uv_edge, std::hypot(rise(i, 0), rise(i, 1)));
      if (mesh.tangents.empty()) continue;
      const Float4& row = mesh.tangents[vertex(i)];
      const Vec3 tangent(row[0], row[1], row[2]);
      const double sign = rise(1, 0) * rise(2, 1) > rise(2, 0) * rise(1, 1) ? 1 : -1;
      lower(tangent_agreement, sign * tangent.dot((ab * rise(2, 1) - ac * rise(1, 1)).normalized()));
      lower(tangent_agreement,
            sign * row[3] * normal.cross(tangent).dot((ac * rise(1, 0) - ab * rise(2, 0)).normalized()));
    }
  }
  for (const auto& [ends, runs] : edges) {
    open_edges += runs[0] != runs[1] ? 1 : 0;
    crowded_edges += runs[0] + runs[1] > 2 ? 1 : 0;
  }
  euler = static_cast<int>(numbers.size()) - static_cast<int>(edges.size()) + triangles;
}

}  // namespace rastrum::test
