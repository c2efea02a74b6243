#include <rastrum/bench/loops/registry.h>
#include <rastrum/raster/loops.h>

namespace rastrum::bench {
namespace {

std::vector<RegisteredLoop>& loops() {
  static std::vector<RegisteredLoop> all;
  return all;
}

auto scalar(TriangleLoop loop) {
  return [loop] { return make_triangle_loop(loop, SimdTarget::kPortable); };
}

const LoopRegistration kOwnLoops[]{
    {"blocks", PrimitiveKind::kTriangle, make_for<BlockLoop>},
    {"bounding_box", PrimitiveKind::kTriangle, scalar(TriangleLoop::kBoundingBox)},
    {"scanline", PrimitiveKind::kTriangle, scalar(TriangleLoop::kScanline)},
    {"bresenham", PrimitiveKind::kLine, make_for<BresenhamLoop>},
    {"dda", PrimitiveKind::kLine, make_for<DdaLoop>},
    {"squares", PrimitiveKind::kPoint, make_for<PointLoop>}};

}  // namespace

const std::vector<RegisteredLoop>& registered_loops() { return loops(); }

LoopRegistration::LoopRegistration(const std::string& name, SimpleTriangleLoop::Function function)
    : LoopRegistration(name, PrimitiveKind::kTriangle,
                       [function] { return std::make_unique<SimpleTriangleLoop>(function); }) {}

LoopRegistration::LoopRegistration(const std::string& name, PrimitiveKind kind,
                                   const std::function<std::unique_ptr<CoverageLoop>()>& make) {
  loops().push_back({name, kind, make});
}

LoopRegistration::LoopRegistration(const std::string& name, PrimitiveKind kind,
                                   const std::function<std::unique_ptr<CoverageLoop>(SimdTarget)>& make) {
  for (const SimdTarget target : supported_simd_targets()) {
    loops().push_back({name + "-" + std::string(name_of(target)), kind, [=] { return make(target); }});
  }
}

}  // namespace rastrum::bench
