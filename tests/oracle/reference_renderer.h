#pragma once

// A plain renderer in double precision, which draws one primitive and one sample at a time.
//
// A renderer that works in float cannot agree with it everywhere, so it says what a correct one may give.
// Colours are ranges: those of the fragment moved by a hair, which matters at the rim of a texel or of a spot
// light. A sample is left unjudged if it grazes an edge that is not on the grid, or if its depth test or
// alpha test is too close to call.

#include <vector>

#include "oracle/reference_geometry.h"
#include "oracle/test_scene.h"

namespace rastrum::test {

// Premultiplied RGBA, in levels from 0 to 255.
struct ColorRange {
  Vec4 low = Vec4::Constant(HUGE_VAL), high = Vec4::Constant(-HUGE_VAL);

  void include(const Vec4& color) {
    low = low.cwiseMin(color);
    high = high.cwiseMax(color);
  }
};

struct ReferenceSample {
  ColorRange color;
  double depth = 1, depth_error = 0;
  bool judged = true;
  bool drawn = false;
};

class ReferenceRenderer {
 public:
  explicit ReferenceRenderer(const TestScene& scene, bool guard_band = true);

  // Draws a further pass of the same size.
  void draw(const TestScene& scene);

  const ReferenceSample& sample(int x, int y, int index) const { return samples_[first_of(x, y) + index]; }
  // The mean of a pixel's samples. Its depth means nothing.
  ReferenceSample pixel(int x, int y) const;

 private:
  struct Fragments;

  size_t first_of(int x, int y) const { return (y * window_.width + x) * sample_count_; }
  void rasterize(const Fragments& fragments, bool culled);

  Window window_;
  int sample_count_;
  std::vector<ReferenceSample> samples_;
};

}  // namespace rastrum::test
