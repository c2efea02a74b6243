#pragma once

#include <functional>
#include <vector>

#include <rastrum/bench/peer/gl_objects.h>
#include <rastrum/scenes/graph/scene.h>

namespace rastrum::bench {

// How opaque draws are sorted. Which is faster depends on the scene.
enum class DrawOrder { kNearestFirst, kByState };

// Draws a scene as a careful OpenGL program would. Traversal, frustum culling, sorting and the removal of
// repeated state are all done beforehand: a frame only makes the calls that are left.
class GlFrames {
 public:
  explicit GlFrames(const Scene& scene);

  // Prepares a frame for each camera.
  void record(DrawOrder order);

  // Returns when the pixels are finished.
  void draw(size_t camera) const;
  // Throws Error if OpenGL has reported one.
  Image picture() const;

 private:
  using Calls = std::vector<std::function<void()>>;

  Calls calls_for(const Pass& pass, DrawOrder order);

  const Scene& scene_;
  GlObjects objects_;
  GLuint resolved_, target_;
  std::vector<Calls> frames_;
};

}  // namespace rastrum::bench
