#pragma once

#include <cstdint>
#include <vector>

#include <rastrum/math/tuples.h>

namespace rastrum {

// How a sequence of vertices forms primitives, as in OpenGL. Vertices left over at the end are ignored.
enum class Topology { kPoints, kLines, kLineStrip, kLineLoop, kTriangles, kTriangleStrip, kTriangleFan };

// Geometry as a user or a file gives it. Each optional attribute is empty, or has one row per position.
struct MeshData {
  Topology topology = Topology::kTriangles;
  std::vector<Float3> positions{};
  std::vector<Float3> normals{};
  std::vector<Float2> uvs{};  // (0, 0) is the image's bottom left.
  std::vector<Float4> colors{};
  std::vector<uint32_t> indices{};  // If empty, the vertices are taken in order.
  std::vector<Float2> second_uvs{};
  // The direction in which u grows. The fourth number, 1 or -1, times normal x tangent is the one in which v
  // grows.
  std::vector<Float4> tangents{};
  Double3 origin{};  // Added to every position, in double: keeps far-off models precise.
};

// Calls visit(name, member) for each optional attribute, with a pointer to that member of MeshData.
template <class Visit>
void for_each_attribute(const Visit& visit) {
  visit("normals", &MeshData::normals);
  visit("uvs", &MeshData::uvs);
  visit("colors", &MeshData::colors);
  visit("second uvs", &MeshData::second_uvs);
  visit("tangents", &MeshData::tangents);
}

}  // namespace rastrum
