#include <rastrum/pipeline/stages/binner.h>
#include <rastrum/pipeline/stages/rasterizer.h>
#include <rastrum/raster/line_walk.h>
#include <rastrum/raster/loops.h>
#include <rastrum/raster/wide_line_loop.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {
namespace {

class Raster final : public Rasterizer {
 public:
  PrimitiveMask set_up(const PassState& pass, const DrawState& draw, const PrimitiveBatch& primitives,
                       const PrimitiveMask& chosen, BinBatch& out) override {
    const PrimitiveMask live = chosen & binner_.find_bounds(pass, draw, primitives);
    out.clear();
    if (live.any()) binner_.share_out(pass, primitives, live, out);
    if (primitives.depth_offset[0] < 0 || primitives.depth_offset[1] < 0) {
      for (TileShare& share : out) share.nearest = 0;
    }
    return live;
  }

  int cover(const PassState& pass, const PrimitiveBatch& primitives, int first, const TileArea& tile,
            CoverageBatch& coverage, DepthPlanes& depths) override {
    if (first == 0) find_depth_planes(primitives, tile, depths);
    return loop_for(pass, primitives).cover(primitives.window, first, tile, coverage);
  }

  CoverageLoop& loop_for(const PassState& pass, const PrimitiveBatch& primitives) override {
    const SnappedPrimitives& window = primitives.window;
    if (window.kind == PrimitiveKind::kPoint) return *points_;
    if (window.kind == PrimitiveKind::kLine)
      return window.shape.radius > 0 ? wide_lines_
                                     : *lines_[static_cast<size_t>(pass.algorithms.line_algorithm)];
    // Only the block loop can break the rule for ties.
    return *triangles_[window.shape.ties == Ties::kTopLeft
                           ? static_cast<size_t>(pass.algorithms.triangle_loop)
                           : 0];
  }

  void find_areas(const PrimitiveBatch& primitives, PerPrimitive<float>& out) override {
    const bool triangles = primitives.window.kind == PrimitiveKind::kTriangle;
    for (int i = 0; i < primitives.count(); i += kLanes)
      store(triangles ? twice_area(load_corners(primitives.window, i)) : splat(1.0F), &out[i]);
  }

  void find_extents(const PrimitiveBatch& lines, LineExtents& out) override {
    for (int i = 0; i < lines.count(); i += kLanes) {
      const CornerLanes ends = load_corners(lines.window, i);
      const auto& [x, y] = ends;
      const Mask steep = is_steep(ends);
      const Mask forwards = select(steep, y[1] - y[0], x[1] - x[0]) > splat(0);
      store(step_after(x[0], y[0], steep, forwards), &out.from[i]);
      store(step_after(x[1], y[1], steep, forwards), &out.to[i]);
      store(hn::VecFromMask(kInt, steep), &out.steep[i]);
    }
  }

 private:
  static constexpr SimdTarget kTarget = SimdTarget::RASTRUM_SIMD_TARGET;
  std::unique_ptr<CoverageLoop> points_ = make_for<PointLoop>(kTarget);
  std::array<std::unique_ptr<CoverageLoop>, 2> lines_{make_line_loop(LineAlgorithm::kBresenham, kTarget),
                                                      make_line_loop(LineAlgorithm::kDda, kTarget)};
  WideLineLoop wide_lines_{kTarget};
  std::array<std::unique_ptr<CoverageLoop>, 3> triangles_{
      make_triangle_loop(TriangleLoop::kBlocks, kTarget),
      make_triangle_loop(TriangleLoop::kBoundingBox, kTarget),
      make_triangle_loop(TriangleLoop::kScanline, kTarget)};

  Binner binner_;
};

}  // namespace
}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

RASTRUM_IMPLEMENT(Rasterizer, Raster);
