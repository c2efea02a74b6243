// Toon shading with a user's own steps: example-toon MODEL writes toon.png.

#include <cstdio>
#include <exception>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/image/png.h>
#include <rastrum/scenes/load.h>
#include <rastrum/scenes/style/editing.h>
#include <rastrum/scenes/techniques/painter.h>

using namespace rastrum;

namespace {

// Three flat bands of light in place of the smooth ramp.
void shade_in_bands(const StepFragments& batch) {
  if (batch.lights.empty() || batch.normal[0] == nullptr) return;
  const Float3 light = batch.lights[0].towards;
  for (int i = 0; i < batch.count; ++i) {
    const float facing =
        batch.normal[0][i] * light[0] + batch.normal[1][i] * light[1] + batch.normal[2][i] * light[2];
    const float band = facing > 0.7F ? 1 : facing > 0.2F ? 0.7F : 0.4F;
    for (int channel = 0; channel < 3; ++channel) batch.color[channel][i] *= band;
  }
}

// The back faces of a slightly inflated copy show as an outline.
Material ink(float thickness) {
  Material material{.shading = Shading::kUnlit, .diffuse = {0, 0, 0}, .cull = Cull::kFront};
  material.vertex_step = [thickness](const StepVertices& batch) {
    for (int axis = 0; batch.normal[0] != nullptr && axis < 3; ++axis) {
      for (int i = 0; i < batch.count; ++i) batch.position[axis][i] += thickness * batch.normal[axis][i];
    }
  };
  return material;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw Error("usage: example-toon MODEL");
  Assets assets;
  Scene scene = load_scene(argv[1], assets, {.background = Float4{0.9F, 0.85F, 0.7F, 1}});
  const Camera& camera = scene.cameras.at(0);
  Node outline{.children = scene.nodes};
  edit_materials(outline.children, [&](Material& material) {
    material = ink(static_cast<float>((camera.eye - camera.target).norm() / 250));
  });
  edit_materials(scene.nodes, [](Material& material) {
    material.shading = Shading::kUnlit;
    material.fragment_step = shade_in_bands;
  });
  scene.nodes.push_back(outline);
  write_png("toon.png", Painter().draw(scene));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
