#pragma once

#include <rastrum/pipeline/renderer.h>
#include <rastrum/scenes/graph/pass_builder.h>

#include "arguments.h"

namespace rastrum::cli {

// One input, loaded and ready to be drawn any number of times.
class Job {
 public:
  Job(const Arguments& arguments, const std::string& input);

  const Scene& scene() const { return scene_; }
  // The scene as its picture shows it: with outlines, if they are asked for.
  const Scene& picture() const { return outlined_ ? *outlined_ : scene_; }
  const std::set<std::string>& warnings() const { return assets_.warnings(); }

  // Throws Error if `output` is one of the input's files.
  void protect_from(const std::string& output) const;

 private:
  std::string input_;
  Assets assets_;
  Scene scene_;
  std::optional<Scene> outlined_;
};

// What every command draws with. It keeps its memory from one frame, and one input, to the next.
class Canvas {
 public:
  explicit Canvas(const RendererOptions& options) : renderer_(options) {}

  // One frame, from the scene graph to finished pixels.
  const Image& draw(const Scene& scene, size_t camera, Statistics* statistics = nullptr);
  DataMaps draw_maps(const Scene& scene, size_t camera) { return draw_data_maps(scene, camera, renderer_); }

 private:
  Renderer renderer_;
  PassBuilder pass_builder_;
  std::optional<Framebuffer> framebuffer_;
};

}  // namespace rastrum::cli
