#pragma once

#include <cstddef>

#include <rastrum/clip/algorithms.h>
#include <rastrum/math/simd/target.h>
#include <rastrum/raster/algorithms.h>

namespace rastrum {

// The algorithms that the stages use.
struct Algorithms {
  TriangleLoop triangle_loop = TriangleLoop::kBlocks;
  LineAlgorithm line_algorithm = LineAlgorithm::kBresenham;
  LineClipper line_clipper = LineClipper::kCohenSutherland;
  // Without the guard band, primitives are cut at the picture's sides too. A cut moves an edge by up to 1/256
  // of a pixel, so this and the line clipper are the only options that can change a pixel.
  bool guard_band = true;
};

struct RendererOptions {
  static constexpr int kMaxThreads = 1024;

  int threads = 0;  // 0 uses every core.
  SimdTarget simd = best_simd_target();
  Algorithms algorithms{};
  // Bytes of binned work at which the tiles are drawn before binning goes on.
  size_t bin_budget = size_t{64} << 20;
};

}  // namespace rastrum
