#pragma once

#include <rastrum/pipeline/renderer.h>
#include <rastrum/scenes/graph/pass_builder.h>

#include "arguments.h"

namespace rastrum::cli {

// One input, loaded and ready to be drawn any number of times. Every command draws through it.
class Job {
 public:
  // Reports the warnings of the load. Throws Error if `output`, which may be empty, is one of the input's
  // files.
  Job(const Arguments& arguments, const std::filesystem::path& output);

  const Scene& scene() const { return scene_; }

  // One frame, from the scene graph to finished pixels.
  const Image& draw(size_t camera, Statistics* statistics = nullptr);

 private:
  Scene scene_;
  Framebuffer framebuffer_;
  Renderer renderer_;
  PassBuilder pass_builder_;
};

}  // namespace rastrum::cli
