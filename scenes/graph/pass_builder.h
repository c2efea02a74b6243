#pragma once

#include <utility>
#include <vector>

#include <rastrum/pipeline/pass.h>
#include <rastrum/scenes/graph/scene.h>
#include <rastrum/scenes/visibility/list_priority.h>

namespace rastrum {

// Throws Error if there is no such camera.
const Camera& camera_of(const Scene& scene, size_t index);

// Whether a draw blends, as smooth lines and points do too. Such draws follow the others, unless a scene is
// `ordered`.
bool is_drawn_last(const Draw& draw);

// Flattens a scene into the pass that draws it. It keeps its memory from one frame to the next, and no
// result.
class PassBuilder {
 public:
  // The pass points into `scene`, and lasts until the next call. Throws Error if there is no such camera.
  Pass& build(const Scene& scene, size_t camera_index, PictureSize size);
  // The same, whatever the camera says about hidden surfaces: every draw is a whole part of a node.
  Pass& build_for_z_buffer(const Scene& scene, size_t camera_index, PictureSize size);
  // The near and far planes of that pass.
  const DepthRange& planes() const { return planes_; }

 private:
  void collect_lights(const Scene& scene, const Camera& camera);
  void collect_draws_and_project(const Scene& scene, const Camera& camera, PictureSize size);
  void move_blended_last();

  Pass pass_;
  DepthRange planes_{};
  ListPriority list_priority_;
  std::vector<Draw> blended_;
  std::vector<std::pair<double, size_t>> far_to_near_;  // Eye-space z, and a place in blended_.
};

}  // namespace rastrum
