// Whole frames of a torus of a million triangles over a floor, at 1920x1080, with each technique.

#include <cmath>

#include <rastrum/bench/measure.h>
#include <rastrum/bench/suites.h>
#include <rastrum/math/transform.h>
#include <rastrum/scenes/shapes/primitives.h>
#include <rastrum/scenes/techniques/painter.h>
#include <rastrum/scenes/techniques/sky.h>
#include <rastrum/scenes/techniques/techniques.h>
#include <rastrum/scenes/techniques/voxels.h>

namespace rastrum::bench {
namespace {

Node named_object(std::string name, MeshData data, const Mat4& transform = Mat4::Identity()) {
  const Part part{std::make_shared<Mesh>(std::move(data)), {{.specular = {0.4F, 0.4F, 0.4F}}}};
  return {.transform = transform,
          .model = std::make_shared<Model>(Model{.parts = {part}}),
          .name = std::move(name)};
}

Scene torus_over_floor(double amount) {
  const double scale = std::sqrt(amount), shrink = std::min(scale, 1.0);
  const int rings = std::max(static_cast<int>(500 * scale), 3);
  const MeshData torus = make_mesh(shapes::Torus{1.8, 0.6, {2 * rings, rings}});
  return {
      .size = {std::max(static_cast<int>(1920 * shrink), 1), std::max(static_cast<int>(1080 * shrink), 1)},
      .ambient = {0.2F, 0.2F, 0.2F},
      .cameras = {{.eye = {2, 5, 8}, .target = {0, 0.5, 0}, .fov = 35}},
      .lights = {{.direction = {0.5, -1, -0.3}}},
      .nodes = {named_object("floor", make_mesh(shapes::Plane{{16, 16}})),
                named_object("torus", torus, translation({0, 1.5, 0}) * rotation({1, 0, 0}, 25))}};
}

// The values fall from the middle outwards.
std::shared_ptr<const Voxels> ball_of_voxels(int side) {
  std::vector<Image> slices(side, Image(side, side));
  for (int i = 0; i < side * side * side; ++i) {
    const int x = i % side, y = i / side % side, z = i / side / side;
    const double out = (Vec3(x, y, z) * 2 / side - Vec3::Ones()).norm();
    slices[z].at(x, y) = {static_cast<uint8_t>(255 * std::max(1 - out, 0.0)), 0, 0, 255};
  }
  return std::make_shared<Voxels>(slices);
}

using Recipe = void (*)(Scene&, Techniques&);
using Method = Shadows::Method;

const std::vector<std::pair<std::string, Recipe>> kRecipes{
    {"plain", [](Scene&, Techniques&) {}},
    {"sky", [](Scene&, Techniques& t) { t.sky = std::make_shared<Texture>(Texture::cube(Sky{}.faces())); }},
    {"cube-map",
     [](Scene&, Techniques& t) {
       t.textures = {{.placeholder = std::make_shared<Texture>(Sky{.side = 1}.faces()[0]),
                      .around_point = Vec3(0, 1.5, 0)}};
     }},
    {"mirror",
     [](Scene&, Techniques& t) {
       t.mirrors = {{"floor", 0.5F}};
     }},
    {"shadow-map", [](Scene&, Techniques& t) { t.shadows = {{}}; }},
    {"shadow-map-all-round",
     [](Scene& scene, Techniques& t) {
       scene.lights = {{.type = Light::Type::kPoint, .position = {0.2, 2, 0.7}}};
       t.shadows = {{}};
     }},
    {"projected-shadow",
     [](Scene&, Techniques& t) { t.shadows = {{.method = Method::kPlanar, .onto = "floor"}}; }},
    {"shadow-volume", [](Scene&, Techniques& t) { t.shadows = {{.method = Method::kVolume}}; }},
    {"shadow-volume-depth-fail",
     [](Scene&, Techniques& t) {
       t.shadows = {{.method = Method::kVolume, .count = Shadows::Count::kDepthFail}};
     }},
    {"eight-sub-frames", [](Scene&, Techniques& t) { t.accumulation = {.frames = 8, .aperture = 0.05}; }},
    {"voxels", [](Scene& scene, Techniques& t) {
       scene.nodes[1] = named_object("ball", make_mesh(shapes::Box{{3, 3, 3}}), translation({0, 1.5, 0}));
       t.volumes = {{.node = "ball", .voxels = ball_of_voxels(scene.size.width / 15 + 2), .lit = true}};
     }}};

void add_technique_benchmarks(double amount) {
  const auto stage = lazily([=] { return torus_over_floor(amount); });
  for (const auto& recipe : kRecipes) {
    add_frame_benchmark("techniques/torus/" + recipe.first,
                        [stage, apply = recipe.second](benchmark::State& state) {
                          Scene scene = stage.get();
                          const auto techniques = std::make_shared<Techniques>();
                          apply(scene, *techniques);
                          scene.techniques = techniques;
                          Painter painter;
                          painter.draw(scene);
                          measure(state, {{"frames", 1}}, [&] { painter.draw(scene); });
                        });
  }
}

const SceneSuite kTechniqueSuite(add_technique_benchmarks);

}  // namespace
}  // namespace rastrum::bench
