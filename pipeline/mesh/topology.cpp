#include <array>
#include <numeric>
#include <utility>

#include <rastrum/pipeline/mesh/topology.h>

namespace rastrum {

PrimitiveKind kind_of(Topology topology) {
  if (topology == Topology::kPoints) return PrimitiveKind::kPoint;
  return topology <= Topology::kLineLoop ? PrimitiveKind::kLine : PrimitiveKind::kTriangle;
}

void convert_to_list(MeshData& mesh) {
  std::vector<uint32_t> sequence = std::move(mesh.indices);
  if (sequence.empty()) {
    sequence.resize(mesh.positions.size());
    std::iota(sequence.begin(), sequence.end(), 0);
  }
  const size_t count = sequence.size();
  const size_t corners = corners_per_primitive(mesh.topology);
  std::vector<uint32_t> list;
  const auto emit = [&](auto... positions) { (list.push_back(sequence[positions]), ...); };
  switch (mesh.topology) {
    case Topology::kLineStrip:
    case Topology::kLineLoop:
      for (size_t i = 0; i + 1 < count; ++i) emit(i, i + 1);
      if (mesh.topology == Topology::kLineLoop && count > 1) emit(count - 1, 0);
      break;
    case Topology::kTriangleStrip:
      for (size_t i = 0; i + 2 < count; ++i) emit(i + i % 2, i + 1 - i % 2, i + 2);
      break;
    case Topology::kTriangleFan:
      for (size_t i = 0; i + 2 < count; ++i) emit(0, i + 1, i + 2);
      break;
    default:
      list = std::move(sequence);
      list.resize(count - count % corners);
  }
  mesh.indices = std::move(list);
  mesh.topology = std::array{Topology::kPoints, Topology::kLines, Topology::kTriangles}[corners - 1];
}

}  // namespace rastrum
