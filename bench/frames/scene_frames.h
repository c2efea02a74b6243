#pragma once

#include <filesystem>

#include <rastrum/pipeline/renderer.h>
#include <rastrum/scenes/graph/pass_builder.h>
#include <rastrum/scenes/load.h>

namespace rastrum::bench {

// Throws Error also for a warning: a scene that lacks a texture is not the one that was to be timed.
inline Scene load_strictly(const std::filesystem::path& file) {
  Assets assets({.strict = true});
  return load_scene(file, assets);
}

// Draws the frames that `rastrum bench` times: from the scene graph to finished pixels.
class SceneFrames {
 public:
  SceneFrames(const Scene& scene, const RendererOptions& options)
      : scene_(scene), framebuffer_(scene.size.width, scene.size.height, scene.samples), renderer_(options) {}

  void draw(size_t camera) { renderer_.render(builder_.build(scene_, camera, scene_.size), framebuffer_); }
  const Image& picture() const { return framebuffer_.image(); }

 private:
  const Scene& scene_;
  Framebuffer framebuffer_;
  Renderer renderer_;
  PassBuilder builder_;
};

}  // namespace rastrum::bench
