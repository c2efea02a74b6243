#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/pipeline/mesh/mesh_data.h>
#include <rastrum/scenes/files/text.h>
#include <rastrum/scenes/models/face_list.h>

namespace rastrum {

// The statements of an OBJ file, parsed and checked.
struct ObjFile {
  static constexpr uint32_t kAbsent = UINT32_MAX;

  // Places in the arrays below. Only the position is never kAbsent.
  struct Corner {
    uint32_t position, uv, normal;
  };

  struct Name {
    std::string text, place;
  };

  // Consecutive elements of one kind and material, with or without texture coordinates, as a list of points,
  // lines or triangles.
  struct Run {
    Topology topology;
    std::optional<Name> material{};  // If unset, that of the run before. A run may be empty.
    FaceList<Corner> list{};

    bool has_uvs() const { return !list.corners.empty() && list.corners.front().uv != kAbsent; }
  };

  AlignedVector<Double3> positions;
  AlignedVector<Float2> uvs;
  AlignedVector<Float3> normals;  // Of unit length, or zero.
  std::vector<Float4> colors;     // Empty, or one per position.
  std::vector<Run> runs;
  std::vector<Name> libraries;
  std::optional<Name> undrawn;  // The keyword of the first statement whose geometry is left out.
};

// Parses pieces of the text on all threads. Throws an Error that names the first line at fault.
ObjFile parse_obj(const Text& text);

}  // namespace rastrum
