#include "oracle/test_scene.h"

namespace rastrum::test {

void Object::set_texture(const Image& image, Filter filter, Wrap wrap) {
  texels = std::make_shared<Image>(image);
  material.texture = std::make_shared<Texture>(image, filter, wrap);
}

PreparedScene::PreparedScene(const TestScene& scene) : scene_(scene), pass_(scene.pass) {
  for (const Object& object : scene.objects) {
    pass_.draws.push_back({&meshes_.emplace_back(object.mesh), &object.material, object.model});
  }
}

Framebuffer PreparedScene::render(const RendererOptions& options) const {
  Framebuffer framebuffer = make_framebuffer();
  Renderer(options).render(pass_, framebuffer);
  return framebuffer;
}

std::vector<RendererOptions> on_every_target(const Algorithms& algorithms) {
  std::vector<RendererOptions> all;
  for (const SimdTarget target : supported_simd_targets()) {
    all.push_back({.threads = 1, .simd = target, .algorithms = algorithms});
  }
  return all;
}

}  // namespace rastrum::test
