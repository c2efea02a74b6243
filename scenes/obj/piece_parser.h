#pragma once

#include <string_view>
#include <vector>

#include <rastrum/scenes/obj/obj_file.h>

namespace rastrum {

// Whole statements of an OBJ file, which one thread parses.
struct ObjPiece {
  static constexpr Float4 kNoColor{-1, -1, -1, -1};

  struct Counts {
    size_t lines = 0, positions = 0, uvs = 0, normals = 0;
  };

  std::string_view text{};
  Counts before{};  // In all earlier pieces.

  std::vector<Float4> colors{};  // For the piece's positions, up to the last that has one.
  std::vector<ObjFile::Run> runs{};
  std::vector<ObjFile::Name> libraries{};
  std::optional<ObjFile::Name> undrawn{};
};

// Stores the piece's vertices in `file`, whose arrays have their final sizes, and all else in `piece`.
void parse_piece(ObjPiece& piece, std::string_view file_name, ObjFile& file);

}  // namespace rastrum
