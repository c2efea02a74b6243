#include <algorithm>

#include <rastrum/scenes/graph/studio.h>
#include <rastrum/scenes/graph/unfolding.h>

namespace rastrum {

Material studio_material() {
  return {.diffuse = {0.88F, 0.80F, 0.68F}, .specular = {0.12F, 0.12F, 0.12F}, .cull = Cull::kNone};
}

Scene studio_scene(Model model) {
  // A key light from the upper left, a weaker fill from the right and a rim light from behind: every side
  // that the camera sees gets a different brightness. The slate background is darker than white in shadow.
  Scene scene{.samples = 4,
              .background = {0.27F, 0.31F, 0.39F, 1},
              .ambient = {0.33F, 0.33F, 0.34F},
              .camera_lights = {{.color = {0.66F, 0.65F, 0.62F}, .direction = {0.5, -0.58, -0.64}},
                                {.color = {0.20F, 0.21F, 0.23F}, .direction = {-0.75, 0.15, -0.65}},
                                {.color = {0.16F, 0.16F, 0.17F}, .direction = {-0.5, -0.5, 0.7}}}};
  if (std::ranges::any_of(model.parts, [](const Part& part) { return part.material.physical.has_value(); })) {
    // sRGB encoding lifts the shadows, so linear light needs more contrast to show the same form.
    scene.ambient = {0.13F, 0.13F, 0.14F};
    scene.camera_lights[0].color = {0.92F, 0.90F, 0.85F};
    scene.camera_lights[1].color = {0.15F, 0.16F, 0.18F};
  }
  if (!model.lights.empty()) scene.camera_lights.clear();
  scene.lights = model.lights;
  scene.cameras = model.cameras;
  scene.up = Vec3::Unit(static_cast<int>(model.up));
  Node& node = scene.nodes.emplace_back();
  node.name = model.name;
  node.model = std::make_shared<Model>(std::move(model));
  unfold_models(scene);
  return scene;
}

}  // namespace rastrum
