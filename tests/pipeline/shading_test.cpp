// Colours against the reference renderer.

#include "oracle/checks.h"
#include "oracle/generators.h"

namespace rastrum::test {
namespace {

constexpr Expectation kLit{.tolerance = 1};
constexpr Expectation kTextured{.tolerance = 2};

TestScene lit_scene(Random& random, Shading shading, Topology topology = Topology::kTriangles) {
  TestScene scene = scene_with_camera(random);
  add_lights(random, scene.pass);
  for (int i = 0; i < 3; ++i) {
    const Material material = random_material(random, shading);
    Object object = scattered(random, scene, material,
                              {.topology = topology, .count = 40, .model = random_model(random)});
    if (i == 0) object.mesh.colors.clear();
    if (i == 1) object.material.cull = random.up_to(Cull::kNone);
    scene.objects.push_back(object);
  }
  return scene;
}

void add_textures(Random& random, TestScene& scene, Filter filter, Wrap wrap) {
  for (Object& object : scene.objects) {
    const auto side = [&] { return random.pick({1, 2, 7, 16, 37, 64}); };
    const std::array size{side(), side()};
    object.set_texture(random_image(random, size[0], size[1]), filter, wrap);
  }
}

TEST_CASE("Triangles follow the lighting equation on both sides") {
  const Shading shading = GENERATE(Shading::kUnlit, Shading::kFlat, Shading::kGouraud, Shading::kPhong);
  CAPTURE(shading);
  for_each_seed(10, [&](Random& random) { require_like_reference(lit_scene(random, shading), kLit); });
}

TEST_CASE("Lines and points are lit only if they have normals") {
  const Topology topology = GENERATE(Topology::kLines, Topology::kPoints);
  CAPTURE(topology);
  for_each_seed(12, [&](Random& random) {
    TestScene scene = lit_scene(random, random.up_to(Shading::kPhong), topology);
    scene.objects[2].mesh.normals.clear();
    require_like_reference(scene, kLit);
  });
}

TEST_CASE("A smooth mesh of small triangles is lit and textured like the reference") {
  for_each_seed(12, [](Random& random) {
    TestScene scene = scene_with_camera(random);
    add_lights(random, scene.pass);
    const Material material = random_material(random, random.up_to(Shading::kPhong));
    scene.objects.push_back({torus(random, 20), material, random_model(random)});
    scene.objects[0].mesh.colors.clear();
    // Off the grid, a sliver's attributes are too unsteady to compare at a pixel centre outside it.
    scene.samples = 1;
    if (random.one_in(2)) add_textures(random, scene, Filter::kBilinear, Wrap::kRepeat);
    require_like_reference(scene, kTextured);
  });
}

TEST_CASE("Every filter and wrap mode matches the reference in perspective") {
  const Filter filter = GENERATE(Filter::kNearest, Filter::kBilinear, Filter::kTrilinear);
  const Wrap wrap = GENERATE(Wrap::kRepeat, Wrap::kClamp, Wrap::kMirror);
  CAPTURE(filter, wrap);
  for_each_seed(5, [&](Random& random) {
    TestScene scene = lit_scene(random, random.up_to(Shading::kPhong));
    add_textures(random, scene, filter, wrap);
    require_like_reference(scene, filter == Filter::kNearest ? kLit : kTextured);
  });
}

TEST_CASE("Lines, points and meshes without texture coordinates take texels too") {
  for_each_seed(8, [](Random& random) {
    TestScene scene = lit_scene(random, Shading::kUnlit, random.pick({Topology::kLines, Topology::kPoints}));
    scene.objects.push_back(scattered(random, scene, plain_material()));
    scene.objects.back().mesh.uvs.clear();
    for (Object& object : scene.objects) object.mesh.colors.clear();
    add_textures(random, scene, random.up_to(Filter::kTrilinear), Wrap::kMirror);
    require_like_reference(scene, kTextured);
  });
}

TEST_CASE("Fog follows the depth along the viewing axis") {
  for_each_seed(12, [](Random& random) {
    TestScene scene = lit_scene(random, random.up_to(Shading::kPhong));
    scene.objects.push_back(scattered(random, scene, plain_material(), {Topology::kLines}));
    scene.pass.fog = random_fog(random);
    require_like_reference(scene, kLit);
  });
}

TEST_CASE("Fragments below the alpha cutoff leave neither colour nor depth") {
  for_each_seed(12, [](Random& random) {
    TestScene scene = lit_scene(random, random.up_to(Shading::kPhong));
    scene.pass.keep_samples = true;
    if (random.one_in(2)) add_textures(random, scene, random.up_to(Filter::kTrilinear), Wrap::kRepeat);
    for (Object& object : scene.objects) {
      object.material.opacity = random.real(0.8F, 1);
      object.material.alpha_cutoff = random.real(0.2F, 0.45F);
      object.material.depth_test = random.pick({DepthTest::kLess, DepthTest::kLessEqual});
    }
    require_like_reference(scene, {.tolerance = 2, .judged = 0.7});
  });
}

TEST_CASE("Alpha that equals the cutoff is kept") {
  for (const float cutoff : {0.1F, 0.25F, 0.5F, 0.7F, 1.0F}) {
    TestScene scene;
    scene.objects.push_back({backdrop(scene), plain_material()});
    Material& material = scene.objects[0].material;
    material.alpha_cutoff = cutoff;
    for (const RendererOptions& options : on_every_target()) {
      CAPTURE(cutoff, describe(options));
      material.opacity = cutoff;
      CHECK(count_drawn(PreparedScene(scene).render(options).image()) == scene.width * scene.height);
      material.opacity = cutoff - 0.002F;
      CHECK(count_drawn(PreparedScene(scene).render(options).image()) == 0);
    }
  }
}

TEST_CASE("Both blends match the reference over opaque and transparent backgrounds") {
  const float background_alpha = GENERATE(1.0F, 0.4F, 0.0F);
  CAPTURE(background_alpha);
  for_each_seed(8, [&](Random& random) {
    TestScene scene = lit_scene(random, random.up_to(Shading::kPhong));
    scene.pass.background = {random.real(), random.real(), random.real(), background_alpha};
    scene.pass.keep_samples = random.one_in(2);
    scene.objects[0].material.blend = random.up_to(Blend::kAdd);
    scene.objects[1].material.blend = Blend::kAdd;
    scene.objects[2].material.blend = Blend::kAlpha;
    const bool textured = random.one_in(2);
    if (textured) add_textures(random, scene, Filter::kBilinear, Wrap::kRepeat);
    require_like_reference(scene, textured ? kTextured : kLit);
  });
}

TEST_CASE("An untouched transparent background keeps its colour") {
  TestScene scene{.samples = 4, .pass = {.background = Float4{0.2F, 0.4F, 0.6F, GENERATE(0.0F, 0.2F)}}};
  const Rgba8 background{51, 102, 153,
                         static_cast<uint8_t>(scene.pass.background.value_or(Float4{})[3] > 0 ? 51 : 0)};
  scene.objects.push_back(
      {{Topology::kPoints, {unproject(scene, sample_position(3, 3, 0, 1))}}, plain_material()});
  for (const RendererOptions& options : on_every_target()) {
    const Framebuffer framebuffer = PreparedScene(scene).render(options);
    CHECK(count_pixels(framebuffer.image(), background) == scene.width * scene.height - 1);
    CHECK(count_pixels(framebuffer.image(), {255, 255, 255, 255}) == 1);
  }
}

}  // namespace
}  // namespace rastrum::test
