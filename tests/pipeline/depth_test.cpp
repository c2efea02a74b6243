// The depth test, and everything else that depends on the order of primitives, draws and passes.

#include <algorithm>

#include <rastrum/math/transform.h>

#include "oracle/checks.h"
#include "oracle/generators.h"

namespace rastrum::test {
namespace {

// Primitives that each lie level at one of a few depths, so that many tie exactly.
Object terraces(Random& random, const TestScene& scene, const Scatter& scatter) {
  Material material = plain_material(random_color(random, 0.5F));
  material.opacity = 0.8F;
  material.point_size = 6;
  Object object = scattered(random, scene, material, scatter);
  const int corners = corner_count(scatter.topology);
  for (size_t i = 0; i < object.mesh.positions.size(); ++i) {
    const size_t first = i - i % corners;
    object.mesh.positions[i][2] =
        i == first ? random.pick({-1.0F, -0.5F, 0.25F, 1.0F}) : object.mesh.positions[first][2];
    object.mesh.colors[i] = object.mesh.colors[first];
  }
  return object;
}

// Any depth function, blend and cutoff; but half of the draws are order-free.
void randomize_state(Random& random, Material& material) {
  if (random.one_in(4)) material.alpha_cutoff = 0.3F;
  if (random.one_in(2)) return;
  material.depth_test = random.up_to(DepthTest::kAlways);
  material.blend = random.up_to(Blend::kAdd);
  if (random.one_in(2)) material.depth_write = random.one_in(2);
}

void add_mixed_draws(Random& random, TestScene& scene, bool level) {
  for (int i = 0; i < 8; ++i) {
    const Scatter scatter{
        random.pick({Topology::kTriangles, Topology::kTriangles, Topology::kLines, Topology::kPoints}), 20};
    scene.objects.push_back(level ? terraces(random, scene, scatter)
                                  : scattered(random, scene, plain_material(), scatter));
    randomize_state(random, scene.objects.back().material);
  }
}

// The extremes of how work can be divided.
std::vector<RendererOptions> every_schedule() {
  std::vector<RendererOptions> all;
  for (RendererOptions options : on_every_target()) {
    all.push_back(options);
    options.bin_budget = 0;
    all.push_back(options);
  }
  all.push_back({.threads = 3});
  all.push_back({.threads = 3, .bin_budget = 0});
  return all;
}

TEST_CASE("Every depth function, with and without writing, matches the reference") {
  const auto test = static_cast<DepthTest>(GENERATE(range(0, 8)));
  const bool write = GENERATE(false, true);
  CAPTURE(test, write);
  for_each_seed(2, [&](Random& random) {
    TestScene scene = blank_scene(random);
    scene.pass.keep_samples = true;
    for (int i = 0; i < 2; ++i) scene.objects.push_back(terraces(random, scene, {.count = 60}));
    scene.objects[1].material.depth_test = test;
    scene.objects[1].material.depth_write = write;
    require_like_reference(scene, {.judged = 1});
  });
}

TEST_CASE("Mixtures of order-free and ordered draws match the reference") {
  const bool level = GENERATE(true, false);
  CAPTURE(level);
  for_each_seed(20, [&](Random& random) {
    TestScene scene = level ? blank_scene(random) : scene_with_camera(random);
    scene.pass.keep_samples = true;
    add_mixed_draws(random, scene, level);
    require_like_reference(scene, {.tolerance = 1, .judged = 0.7, .drawn = 20});
  });
}

TEST_CASE("Depth ties among thousands of primitives go to the first submitted, however work is divided") {
  for_each_seed(4, [](Random& random) {
    TestScene scene = blank_scene(random);
    scene.samples = std::min(scene.samples, 4);
    for (const Topology topology :
         {Topology::kTriangles, Topology::kLines, Topology::kPoints, Topology::kTriangles}) {
      scene.objects.push_back(
          terraces(random, scene, {topology, topology == Topology::kTriangles ? 1500 : 150, 6 * kPixel}));
    }
    if (random.one_in(2)) scene.objects[0].material.blend = Blend::kAlpha;
    const ReferenceRenderer reference(scene);
    const PreparedScene prepared(scene);
    for (const RendererOptions& options : every_schedule()) {
      INFO(describe(options));
      require_match(prepared.render(options), reference, {.judged = 1, .drawn = 3000});
    }
  });
}

// Such triangles get bin entries of their own, with their depth in each tile. A stencil test that always
// passes keeps a draw from that route, and from any skipping.
TEST_CASE("Large triangles that cross each other over many tiles are hidden only where they are behind") {
  for_each_seed(12, [](Random& random) {
    TestScene scene{.width = 700, .height = 400, .samples = random.pick({1, 4})};
    scene.pass.projection = perspective(60, 1.75, 0.5, 20);
    for (int draw = 0; draw < 3; ++draw) {
      Object& object = scene.objects.emplace_back(Object{{}, plain_material(), translation({0, 0, -4})});
      object.material.cull = Cull::kNone;
      if (random.one_in(3)) object.material.depth_offset = {4 * random.real() - 1, 40 * random.real() - 10};
      for (int corner = 0, corners = random.pick({6, 21, 90}); corner < corners; ++corner) {
        object.mesh.positions.push_back(narrowed(random_vector(random, 4)));
        object.mesh.colors.push_back({random.real(), random.real(), random.real(), 1});
        object.mesh.indices.push_back(corner);
      }
    }
    const PreparedScene free(scene);
    TestScene ordered = scene;
    for (Object& object : ordered.objects) object.material.stencil = Stencil();
    const Framebuffer expected = PreparedScene(ordered).render();
    REQUIRE(count_drawn(expected.image()) > 50'000);
    for (const RendererOptions& options : on_every_target()) {
      INFO(describe(options));
      require_same(free.render(options).image(), expected.image());
    }
  });
}

TEST_CASE("A coincident copy of a curved mesh never shows, in the same draw or a later one") {
  for_each_seed(6, [](Random& random) {
    TestScene scene = scene_with_camera(random);
    scene.objects.push_back({torus(random, 40), plain_material(), random_model(random)});
    const Framebuffer expected = PreparedScene(scene).render();
    REQUIRE(count_drawn(expected.image()) > 100);

    Object copy = scene.objects[0];
    std::ranges::fill(copy.mesh.colors, Float4{1, 0, 1, 1});
    MeshData& doubled = scene.objects[0].mesh;
    for (const uint32_t index : copy.mesh.indices)
      doubled.indices.push_back(index + copy.mesh.positions.size());
    const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
    append(doubled.positions, copy.mesh.positions);
    append(doubled.normals, copy.mesh.normals);
    append(doubled.uvs, copy.mesh.uvs);
    append(doubled.colors, copy.mesh.colors);
    scene.objects.push_back(copy);
    const PreparedScene prepared(scene);
    for (const RendererOptions& options : every_schedule()) {
      INFO(describe(options));
      require_same(prepared.render(options).image(), expected.image());
    }
  });
}

TEST_CASE("A mesh drawn again with an equal test covers itself, also where it is clipped") {
  for_each_seed(10, [](Random& random) {
    TestScene scene = scene_with_camera(random);
    Mat4 model = random_model(random);
    model.topLeftCorner<3, 3>() *= random.pick({1, 3});
    scene.objects.push_back({torus(random, 16), plain_material({1, 0, 0}), model});
    scene.objects[0].mesh.colors.clear();
    const Framebuffer expected = PreparedScene(scene).render();
    REQUIRE(count_drawn(expected.image()) > 0);

    scene.objects.push_back(scene.objects[0]);
    scene.objects[0].material.diffuse = {0, 1, 0};
    scene.objects[1].material.depth_test = DepthTest::kEqual;
    for (const RendererOptions& options : on_every_target()) {
      require_same(PreparedScene(scene).render(options).image(), expected.image());
    }
  });
}

TEST_CASE("Passes draw over the samples that the last one kept") {
  for_each_seed(6, [](Random& random) {
    std::array<TestScene, 3> passes;
    passes.fill(blank_scene(random));
    for (TestScene& scene : passes) {
      add_mixed_draws(random, scene, true);
      scene.pass.background.reset();
      scene.pass.keep_samples = true;
    }
    passes[0].pass.background = {0.2F, 0.4F, 0.6F, random.pick({1.0F, 0.0F})};
    passes[2].pass.keep_samples = random.one_in(2);
    if (random.one_in(3)) passes[2].objects.clear();
    ReferenceRenderer reference(passes[0]);
    reference.draw(passes[1]);
    reference.draw(passes[2]);
    for (const RendererOptions& options : every_schedule()) {
      INFO(describe(options));
      Renderer renderer(options);
      Framebuffer framebuffer(passes[0].width, passes[0].height, passes[0].samples);
      for (const TestScene& scene : passes) renderer.render(PreparedScene(scene).pass(), framebuffer);
      require_match(framebuffer, reference, {.tolerance = 1, .judged = 0.7}, passes[2].pass.keep_samples);
    }
  });
}

}  // namespace
}  // namespace rastrum::test
