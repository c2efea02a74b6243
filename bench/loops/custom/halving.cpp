// An example of a loop of your own: it halves the box until a part is wholly inside or outside the triangle.

#include <rastrum/bench/loops/registry.h>

namespace {

using namespace rastrum;

// Whether a pixel's centre is on the inner side of an edge. Ties go to top and left edges.
bool inside(SubpixelPoint from, SubpixelPoint to, int x, int y) {
  const int64_t dx = to.x - from.x, dy = to.y - from.y;
  const int64_t side =
      dx * (y * kSubpixels + kHalfPixel - from.y) - dy * (x * kSubpixels + kHalfPixel - from.x);
  return side > 0 || (side == 0 && (dy < 0 || (dy == 0 && dx > 0)));
}

void cover_by_halving(const Triangle& triangle, const PixelBox& box, PixelSink sink) {
  const auto [left, top, right, bottom] = box;
  bool whole = true;
  for (int k = 0; k < 3; ++k) {
    const SubpixelPoint from = triangle[k], to = triangle[(k + 1) % 3];
    const int corners = inside(from, to, left, top) + inside(from, to, right, top) +
                        inside(from, to, left, bottom) + inside(from, to, right, bottom);
    if (corners == 0) return;
    whole &= corners == 4;
  }
  if (whole) {
    for (int y = top; y <= bottom; ++y) sink.add_span(left, right, y);
  } else if (right - left > bottom - top) {
    cover_by_halving(triangle, {left, top, (left + right) / 2, bottom}, sink);
    cover_by_halving(triangle, {(left + right) / 2 + 1, top, right, bottom}, sink);
  } else {
    cover_by_halving(triangle, {left, top, right, (top + bottom) / 2}, sink);
    cover_by_halving(triangle, {left, (top + bottom) / 2 + 1, right, bottom}, sink);
  }
}

const bench::LoopRegistration kHalving("halving", cover_by_halving);

}  // namespace
