// The two classic triangle loops, to compare with the block loop.

#include <cstdlib>

#include <rastrum/raster/division.h>
#include <rastrum/raster/loops.h>
#include <rastrum/raster/simple_loop.h>

namespace rastrum {
namespace {

// An edge function at the centre of a box's first pixel, and its change per pixel. Covered means not
// negative.
struct EdgeFunction {
  int64_t value, step_x, step_y;
};

std::array<EdgeFunction, 3> edge_functions(const Triangle& triangle, const PixelBox& box) {
  std::array<EdgeFunction, 3> edges{};
  for (int k = 0; k < 3; ++k) {
    const SubpixelPoint from = triangle[k];
    const SubpixelPoint to = triangle[(k + 1) % 3];
    const int64_t a = from.y - to.y;
    const int64_t b = to.x - from.x;
    const bool top_or_left = a > 0 || (a == 0 && b > 0);
    edges[k] = {a * (box.left * kSubpixels + kHalfPixel - from.x) +
                    b * (box.top * kSubpixels + kHalfPixel - from.y) - (top_or_left ? 0 : 1),
                a * kSubpixels, b * kSubpixels};
  }
  return edges;
}

// Tests every pixel of the box against the three edges.
void cover_bounding_box(const Triangle& triangle, const PixelBox& box, PixelSink sink) {
  auto row = edge_functions(triangle, box);
  for (int y = box.top; y <= box.bottom; ++y) {
    auto pixel = row;
    for (int x = box.left; x <= box.right; ++x) {
      if ((pixel[0].value | pixel[1].value | pixel[2].value) >= 0) sink.add(x, y);
      for (EdgeFunction& edge : pixel) edge.value += edge.step_x;
    }
    for (EdgeFunction& edge : row) edge.value += edge.step_y;
  }
}

// Follows the point where each edge crosses the row, as an exact fraction, and fills between them.
void cover_scanlines(const Triangle& triangle, const PixelBox& box, PixelSink sink) {
  struct Crossing {
    Quotient at, step;
    int64_t denominator;
  };
  const auto edges = edge_functions(triangle, box);
  std::array<Crossing, 3> crossings{};
  for (int k = 0; k < 3; ++k) {
    const int64_t denominator = std::max<int64_t>(std::abs(edges[k].step_x), 1);
    crossings[k] = {divide_down(edges[k].value, denominator), divide_down(edges[k].step_y, denominator),
                    denominator};
  }
  for (int y = box.top; y <= box.bottom; ++y) {
    int64_t first = 0;
    int64_t last = box.right - box.left;
    for (int k = 0; k < 3; ++k) {
      auto& [at, step, denominator] = crossings[k];
      if (edges[k].step_x > 0) {
        first = std::max(first, -at.whole);
      } else if (edges[k].step_x < 0 || at.whole < 0) {
        last = std::min(last, at.whole);
      }
      const bool carry = at.rest + step.rest >= denominator;
      at = {at.whole + step.whole + (carry ? 1 : 0), at.rest + step.rest - (carry ? denominator : 0)};
    }
    if (first <= last)
      sink.add_span(box.left + static_cast<int>(first), box.left + static_cast<int>(last), y);
  }
}

}  // namespace

std::unique_ptr<CoverageLoop> make_triangle_loop(TriangleLoop loop, SimdTarget target) {
  if (loop == TriangleLoop::kBlocks) return make_for<BlockLoop>(target);
  return std::make_unique<SimpleTriangleLoop>(loop == TriangleLoop::kScanline ? cover_scanlines
                                                                              : cover_bounding_box);
}

}  // namespace rastrum
