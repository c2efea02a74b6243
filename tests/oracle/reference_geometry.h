#pragma once

// The reference renderer's geometry: assembly, clipping, the viewport and interpolation.

#include <array>
#include <vector>

#include <rastrum/pipeline/mesh/mesh_data.h>

#include "oracle/random_corners.h"
#include "oracle/reference_texture.h"

namespace rastrum::test {

int corner_count(Topology topology);

// The vertex numbers of each primitive. Points and lines repeat their last one.
std::vector<std::array<uint32_t, 3>> primitives_of(const MeshData& mesh);

struct Window {
  int width, height;
  bool guard_band;  // Whether the renderer under test leaves whole what reaches a little beyond the picture.
};

// A primitive, or a piece of one that clipping left, in the window. Positions are in subpixels.
struct Piece {
  // Snapping and clipping in float can move an edge this far from where the reference has it.
  static constexpr int kSlack = 2;

  int count;
  int point_radius;
  // Whether the corners are uncut and so near the grid that any renderer snaps them alike.
  bool exact;
  Corners snapped;
  std::array<Vec2, 3> positions;
  Vec3 depths, inv_w;
  Mat3 weights;  // Of the primitive's corners, with a column for each of the piece's.

  // Holds every sample that may be covered.
  GridBox bounds() const;
  bool covers(GridPoint sample) const;
  // Whether moving the corners by kSlack may change that. Never so for exact pieces.
  bool grazes(GridPoint sample) const;

  // How far rounding and snapping may shift its attributes.
  double hair() const;
  // The weights of the piece's corners that are linear in the window. A line takes its nearest point.
  Vec3 window_weights(const Vec2& at) const;
  // The same, moved to the nearer end of a line if they lie beyond it.
  Vec3 within_ends(const Vec3& linear) const;
  double depth(const Vec3& linear) const;
  // The perspective-correct weights of the primitive's corners.
  Vec3 corner_weights(const Vec3& linear) const;
};

std::vector<Piece> pieces_of(const std::array<Vec4, 3>& clip_positions, int count, double point_size,
                             const Window& window);

}  // namespace rastrum::test
