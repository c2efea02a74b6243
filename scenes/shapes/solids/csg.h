#pragma once

#include <optional>
#include <vector>

#include <rastrum/scenes/shapes/sources.h>

namespace rastrum::shapes {

// Constructive solid geometry: a closed mesh, or a combination of solids. The result is closed, has sharp
// edges, and keeps the normals, uvs, tangents and colours of the faces that it is cut from.
struct Solid {
  // A difference is the first without the others.
  enum class Operation { kUnion, kIntersection, kDifference };

  static constexpr int kMaxMeshes = 4096;

  std::vector<PlacedMesh> surface{};  // If there are no operands. Together they are closed.
  Operation operation = Operation::kUnion;
  std::vector<Solid> operands{};
  Mat4 transform = Mat4::Identity();
  std::optional<Float4> color{};  // For whatever has none from further in.

  static Solid of(MeshData mesh, const Mat4& transform = Mat4::Identity());
};

// Throws Error for a surface that is not closed.
MeshData make_mesh(const Solid& solid);

}  // namespace rastrum::shapes
