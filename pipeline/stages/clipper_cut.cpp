// The Clipper's scalar half: few primitives are cut, and they need double precision.

#include <rastrum/clip/line_clippers.h>
#include <rastrum/clip/polygon_clipper.h>
#include <rastrum/pipeline/stages/clipper.h>

namespace rastrum {
namespace {

// Writes the pieces of one primitive.
struct PieceWriter {
  const DrawState& draw;
  const VertexBatch& vertices;
  CornerWord word;
  uint32_t original;
  ClippedBatch& out;
  ClipSteps* steps;

  ClipVertex corner(int k) const { return clip_vertex(vertices, word, k); }

  // Adds a vertex to be corner k of a piece, and returns its number.
  int add_vertex(const ClipVertex& vertex, int k) const {
    const int number = out.vertices.count++;
    for (int i = 0; i < 4; ++i)
      out.vertices.clip_position[i][number] = static_cast<float>(vertex.position[i]);
    for (int plane = 0; plane < draw.layout.count; ++plane) {
      const auto at = [&](int corner) { return vertices.attributes[plane][vertex_at(word, corner)]; };
      // Flat shading lights the whole face, so each piece keeps that face's corners.
      const bool of_face =
          draw.shading == Shading::kFlat && plane >= draw.layout.position && plane < draw.layout.normal;
      const auto& [w0, w1, w2] = vertex.weights;
      out.vertices.attributes[plane][number] =
          of_face ? at(k) : static_cast<float>(w0 * at(0) + w1 * at(1) + w2 * at(2));
    }
    return number;
  }

  ClipVolume volume(const PassState& pass) const { return {pass.guard_band, draw.user_planes()}; }

  bool is_exempt(const PassState& pass) const {
    const ClipVolume view;
    return ((view.outcode(corner(0)) | view.outcode(corner(1)) | view.outcode(corner(2))) &
            exempting_planes(pass.rules)) != 0;
  }

  // These two return false, and write nothing, if the batch has no room.
  bool add_line(const PassState& pass) const {
    if (out.vertices.count + 2 > kBatchVertices) return false;
    const ClipLine whole{corner(0), corner(1)};
    if (const auto line =
            is_exempt(pass) ? whole : clip_line(pass.algorithms.line_clipper, whole, volume(pass), steps)) {
      const int from = add_vertex(line->front(), 0);
      const int to = add_vertex(line->back(), 1);
      out.add({from, to, to}, original);
    }
    return true;
  }

  bool add_triangle(const PassState& pass) const {
    const auto [count, corners] =
        is_exempt(pass) ? ClipPolygon{3, {corner(0), corner(1), corner(2)}}
                        : sutherland_hodgman({corner(0), corner(1), corner(2)}, volume(pass), steps);
    if (out.vertices.count + 3 * (count - 2) > kBatchVertices) return false;
    for (int i = 2; i < count; ++i) {
      out.add({add_vertex(corners[0], 0), add_vertex(corners[i - 1], 1), add_vertex(corners[i], 2)},
              original);
    }
    return true;
  }
};

}  // namespace

int Clipper::cut(const PassState& pass, const DrawState& draw, const VertexBatch& vertices,
                 const PrimitiveList& list, const PrimitiveMask& chosen, int first, ClippedBatch& out,
                 ClipSteps* steps) {
  out.clear();
  out.vertices.count = 0;
  out.back = list.back;
  const bool lines = draw.kind == PrimitiveKind::kLine;
  int next = first;
  for (; next < list.count; ++next) {
    if (!chosen.has(next)) continue;
    // The edges of a polygon stay together, since its stipple runs on through them.
    if (draw.is_outline() && next % 3 == 0 && out.vertices.count + 6 > kBatchVertices) break;
    const PieceWriter writer{draw, vertices, list.corners[next], list.originals[next], out, steps};
    if (!(lines ? writer.add_line(pass) : writer.add_triangle(pass))) break;
  }
  return next;
}

}  // namespace rastrum
