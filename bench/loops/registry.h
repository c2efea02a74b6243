#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <rastrum/math/simd/target.h>
#include <rastrum/raster/simple_loop.h>

namespace rastrum::bench {

struct RegisteredLoop {
  std::string name;
  PrimitiveKind kind;
  std::function<std::unique_ptr<CoverageLoop>()> make;
};

const std::vector<RegisteredLoop>& registered_loops();

// A global of this type gives a loop the check and the sweeps. A name has no slash or colon.
struct LoopRegistration {
  // A triangle loop in the textbook's shape.
  LoopRegistration(const std::string& name, SimpleTriangleLoop::Function function);

  // A loop that takes whole batches.
  LoopRegistration(const std::string& name, PrimitiveKind kind,
                   const std::function<std::unique_ptr<CoverageLoop>()>& make);

  // The same, timed as NAME-TARGET for each SIMD target that the processor has.
  LoopRegistration(const std::string& name, PrimitiveKind kind,
                   const std::function<std::unique_ptr<CoverageLoop>(SimdTarget)>& make);
};

}  // namespace rastrum::bench
