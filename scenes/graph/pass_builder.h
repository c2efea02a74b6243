#pragma once

#include <utility>
#include <vector>

#include <rastrum/pipeline/pass.h>
#include <rastrum/scenes/graph/scene.h>

namespace rastrum {

// Flattens a scene into the pass that draws it. It keeps its memory from one frame to the next, and no
// result.
class PassBuilder {
 public:
  // The pass points into `scene`, and lasts until the next call. Throws Error if there is no such camera.
  const Pass& build(const Scene& scene, size_t camera_index, PictureSize size);

 private:
  void collect_lights(const Scene& scene, const Camera& camera);
  void collect_draws(const Scene& scene);
  DepthRange occupied_depths() const;

  Pass pass_;
  std::vector<Draw> blended_;
  std::vector<std::pair<double, size_t>> far_to_near_;  // Eye-space z, and a place in blended_.
};

}  // namespace rastrum
