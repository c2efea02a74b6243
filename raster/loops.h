#pragma once

// The coverage loops. Each takes primitives of one kind, in either winding.
//
// A triangle covers the samples inside it, and those on a top or left edge as the picture is seen.
// A point is a square with the same rule. A line covers a sample if it leaves the diamond of radius half a
// pixel around it; ties are decided as if the line lay a hair to the left and, by far less, higher.

#include <memory>

#include <rastrum/math/simd/target.h>
#include <rastrum/raster/algorithms.h>
#include <rastrum/raster/coverage.h>

namespace rastrum {

// These have SIMD kernels: make them with make_for.
class BlockLoop : public CoverageLoop {};
class BresenhamLoop : public CoverageLoop {};
class DdaLoop : public CoverageLoop {};
class PointLoop : public CoverageLoop {};

std::unique_ptr<CoverageLoop> make_triangle_loop(TriangleLoop loop, SimdTarget target);

inline std::unique_ptr<CoverageLoop> make_line_loop(LineAlgorithm algorithm, SimdTarget target) {
  if (algorithm == LineAlgorithm::kDda) return make_for<DdaLoop>(target);
  return make_for<BresenhamLoop>(target);
}

}  // namespace rastrum
