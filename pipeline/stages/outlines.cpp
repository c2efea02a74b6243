#include <rastrum/pipeline/stages/outlines.h>

namespace rastrum {

// The determinant of the corners' (x, y, w), as in Olano and Greer (1997). The window's y runs the other way.
float facing_sign(const VertexBatch& vertices, CornerWord triangle) {
  const auto corner = [&](int k) {
    const int i = vertex_at(triangle, k);
    return Double3{vertices.clip_position[0][i], vertices.clip_position[1][i], vertices.clip_position[3][i]};
  };
  const Double3 a = corner(0), b = corner(1), c = corner(2);
  const double volume = a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
                        a[2] * (b[0] * c[1] - b[1] * c[0]);
  return volume > 0 ? -1 : 1;
}

int outline(const DrawState& draw, const VertexBatch& vertices, const PrimitiveList& list, int first,
            OutlineBatch& out) {
  const bool sides_differ = draw.shows_back || draw.material->stencil;
  const int step = draw.kind == PrimitiveKind::kLine ? 1 : 0;
  out.clear();
  int next = first;
  for (; next < list.count && out.count + 3 <= kBatchPrimitives; ++next) {
    const CornerWord triangle = list.corners[next];
    const float sign = facing_sign(vertices, triangle);
    if (sign == -draw.kept_sign) continue;
    const bool back = sides_differ && sign != draw.front_sign;
    if (out.count > 0 && back != out.back) break;
    out.back = back;
    for (int k = 0; k < 3; ++k) {
      const int end = vertex_at(triangle, (k + step) % 3);
      out.add({vertex_at(triangle, k), end, end}, list.originals[next]);
    }
  }
  return next;
}

}  // namespace rastrum
