#pragma once

#include <functional>
#include <string>
#include <vector>

#include <rastrum/bench/measure.h>
#include <rastrum/pipeline/pass.h>
#include <rastrum/pipeline/stages/batches.h>

namespace rastrum::bench {

// One lit draw, taken as far as primitives, so that a stage can be timed alone on what the stages before it
// made.
struct StagedDraw {
  struct Batch {
    const Cluster* cluster;
    PrimitiveMask all;
    VertexBatch vertices;  // With their attributes.
    PrimitiveBatch primitives;
  };

  // The camera is `distance` up the z axis, and looks at the origin with a field of view of 90 degrees.
  StagedDraw(MeshData data, Material look, double distance, int picture_side, int samples = 1);
  StagedDraw(const StagedDraw&) = delete;
  StagedDraw& operator=(const StagedDraw&) = delete;

  Mesh mesh;
  Material material;
  PassState pass;
  DrawState draw{};
  std::vector<Batch> batches;
  int vertex_count = 0, primitive_count = 0;
};

// Registers NAME/TARGET for each SIMD target, and gives `body` the stage made for it.
template <class Stage>
void add_stage(const std::string& name, const std::function<void(benchmark::State&, Stage&)>& body) {
  for (const SimdTarget target : supported_simd_targets()) {
    add_benchmark(name + "/" + std::string(name_of(target)),
                  [=](benchmark::State& state) { body(state, *make_for<Stage>(target)); });
  }
}

}  // namespace rastrum::bench
