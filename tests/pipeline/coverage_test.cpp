// Which samples whole draws cover.

#include <algorithm>

#include <rastrum/math/transform.h>

#include "oracle/checks.h"
#include "oracle/generators.h"

namespace rastrum::test {
namespace {

constexpr Expectation kExact{.tolerance = 0, .judged = 1};
constexpr std::array kLists{Topology::kPoints, Topology::kLines, Topology::kTriangles};

Algorithms random_loops(Random& random) {
  return {random.up_to(TriangleLoop::kScanline), random.up_to(LineAlgorithm::kDda)};
}

// Each sample must have been written exactly once.
void require_tiled(TestScene scene, const Algorithms& algorithms) {
  scene.pass.keep_samples = true;
  const PreparedScene prepared(scene);
  for (const RendererOptions& options : on_every_target(algorithms)) {
    const Framebuffer framebuffer = prepared.render(options);
    int once = 0;
    for (int i = 0; i < scene.width * scene.height; ++i) {
      for (int sample = 0; sample < scene.samples; ++sample) {
        once += framebuffer.color(i % scene.width, i / scene.width, sample).r == kTallyStep ? 1 : 0;
      }
    }
    INFO(describe(options));
    REQUIRE(once == scene.width * scene.height * scene.samples);
  }
}

TEST_CASE("Primitives on the subpixel grid cover exactly the oracle's samples") {
  const Topology topology = GENERATE(from_range(kLists));
  CAPTURE(topology);
  for_each_seed(20, [&](Random& random) {
    TestScene scene = blank_scene(random);
    scene.pass.keep_samples = true;
    const int reach = random.pick({3, 20, 4900}) * kPixel;
    // Tallying shows overlaps; plain white takes the route of order-free draws.
    Material material = random.one_in(2) ? tally_material() : plain_material();
    material.cull = random.up_to(Cull::kNone);
    material.point_size = random.pick({1.0F, 1.5F, 2.0F, 7.25F});
    Object object = scattered(random, scene, material, {topology, reach > 20 * kPixel ? 24 : 300, reach});
    object.mesh.colors.clear();
    for (Float3& position : object.mesh.positions) position[2] = 0;
    scene.objects.push_back(object);
    require_like_reference(scene, {.judged = 1, .drawn = 10}, random_loops(random));
  });
}

TEST_CASE("Positions snap to the nearest subpixel") {
  for_each_seed(6, [](Random& random) {
    TestScene scene = blank_scene(random);
    Object object = scattered(random, scene, tally_material(), {.count = 200, .reach = 10 * kPixel});
    object.mesh.colors.clear();
    for (Float3& position : object.mesh.positions) {
      position[0] += random.real(-0.38F, 0.38F) * 2 / (scene.width * kPixel);
      position[1] += random.real(-0.38F, 0.38F) * 2 / (scene.height * kPixel);
    }
    scene.objects.push_back(object);
    require_like_reference(scene, kExact);
  });
}

TEST_CASE("Pictures of every shape are covered exactly") {
  const auto size =
      GENERATE(std::pair{1, 1}, std::pair{1, 67}, std::pair{63, 3}, std::pair{128, 64}, std::pair{129, 65},
               std::pair{16384, 2}, std::pair{3, 16384}, std::pair{10241, 1});
  for_each_seed(2, [&](Random& random) {
    TestScene scene{size.first, size.second, random.pick({1, 4})};
    scene.objects.push_back({backdrop(scene, 0.96), plain_material({0, 0, 1})});
    for (const Topology topology : kLists) {
      Object object = scattered(random, scene, tally_material(), {topology, 12, 4000 * kPixel});
      object.mesh.colors.clear();
      // The largest pictures have no guard band along their length.
      for (Float3& position : object.mesh.positions) {
        if (scene.width > 5000) position[0] = std::clamp(position[0], -1.0F, 1.0F);
        if (scene.height > 5000) position[1] = std::clamp(position[1], -1.0F, 1.0F);
      }
      scene.objects.push_back(object);
    }
    require_like_reference(scene, {.judged = 1, .drawn = scene.width * scene.height});
  });
}

TEST_CASE("Every topology is assembled as in OpenGL, indexed or not") {
  const auto topology =
      static_cast<Topology>(GENERATE(range(0, static_cast<int>(Topology::kTriangleFan) + 1)));
  const bool indexed = GENERATE(false, true);
  CAPTURE(topology, indexed);
  for_each_seed(2, [&](Random& random) {
    TestScene scene = blank_scene(random);
    Material material = plain_material();
    material.cull = Cull::kBack;
    material.depth_test = DepthTest::kAlways;
    // 23 leaves vertices over in every list.
    Object object = scattered(random, scene, material, {Topology::kPoints, 23});
    object.mesh.topology = topology;
    for (int i = 0; indexed && i < 35; ++i) object.mesh.indices.push_back(random.between(0, 22));
    scene.objects.push_back(object);
    require_like_reference(scene, {.tolerance = 1, .judged = 1, .drawn = 15});
  });
}

TEST_CASE("Meshes and fans that tile the picture write each sample once") {
  for_each_seed(40, [](Random& random) {
    TestScene scene = blank_scene(random);
    const int cells = random.pick({1, 4, 30, 70});
    MeshData mesh = sheet(cells);
    if (random.one_in(4)) {
      const Float3 hub{random.real(-0.01F, 0.01F), random.real(-0.01F, 0.01F), 0};
      mesh = {Topology::kTriangleFan,
              {hub, {-1, -1, 0}, {0, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {-1, -1, 0}}};
    } else {
      for (Float3& position : mesh.positions) {
        for (int axis = 0; axis < 2; ++axis) position[axis] += random.real(-0.3F, 0.3F) / cells;
      }
      if (random.one_in(2)) std::ranges::reverse(mesh.indices);
    }
    // Tilted, the larger sheets pass behind the eye and beyond the guard band.
    const double size = random.pick({8.0, 40.0, 3000.0});
    const Mat4 tilt = rotation({1, 0.3, 0}, random.pick({0.0, 35.0}));
    const Mat4 spin = rotation({0, 0, 1}, random.pick({0.0, 45.0, 17.0}));
    scene.pass.projection = perspective(40, 1, 0.5, 50);
    scene.objects.push_back(
        {mesh, tally_material(), translation({0, 0, -3}) * tilt * spin * scaling({size, size, 1})});
    Algorithms algorithms = random_loops(random);
    algorithms.guard_band = random.one_in(2);
    require_tiled(scene, algorithms);
  });
}

TEST_CASE("A line strip has no gap and no double pixel at its joints") {
  for_each_seed(10, [](Random& random) {
    TestScene scene;
    MeshData strip{Topology::kLineStrip};
    // It runs at less than 45 degrees, so each column gets one pixel.
    GridPoint joint{-kPixel, 35 * kPixel};
    for (; joint.x < (scene.width + 8) * kPixel;) {
      strip.positions.push_back(unproject(scene, joint));
      const int run = random.between(1, 5 * kPixel);
      joint = joint + GridPoint{run, random.between(1 - run, run - 1) / 2};
    }
    if (random.one_in(2)) std::ranges::reverse(strip.positions);
    scene.objects.push_back({strip, tally_material()});
    const Framebuffer framebuffer = PreparedScene(scene).render({.algorithms = random_loops(random)});
    for (int x = 0; x < scene.width; ++x) {
      int tally = 0;
      for (int y = 0; y < scene.height; ++y) tally += framebuffer.image().at(x, y).r;
      CAPTURE(x);
      REQUIRE(tally == kTallyStep);
    }
  });
}

TEST_CASE("A whole-pixel shift, a rotation of the corners and a split into draws change no coverage") {
  for_each_seed(6, [](Random& random) {
    TestScene scene = blank_scene(random);
    Object whole = scattered(random, scene, tally_material(), {.count = 60, .reach = 20 * kPixel});
    whole.mesh = {.positions = whole.mesh.positions};
    scene.objects = {whole};
    const Framebuffer expected = PreparedScene(scene).render();
    REQUIRE(count_drawn(expected.image()) > 100);

    // The same pixels, further right and down in a larger picture.
    const std::array shift{random.between(0, 70), random.between(0, 70)};
    TestScene moved{scene.width + shift[0], scene.height + shift[1], scene.samples};
    const Vec3 factors(1.0 * scene.width / moved.width, 1.0 * scene.height / moved.height, 1);
    moved.pass.projection = translation({1 - factors.x(), factors.y() - 1, 0}) * scaling(factors);
    for (auto first = whole.mesh.positions.begin(); first != whole.mesh.positions.end(); first += 3) {
      std::rotate(first, first + random.between(0, 2), first + 3);
      moved.objects.push_back({{.positions = {first, first + 3}}, whole.material});
    }
    for (const RendererOptions& options : on_every_target()) {
      const Framebuffer actual = PreparedScene(moved).render(options);
      Image cropped(scene.width, scene.height);
      for (int y = 0; y < scene.height; ++y) {
        std::ranges::copy(actual.image().row(y + shift[1]).subspan(shift[0]), cropped.row(y).begin());
      }
      INFO(describe(options));
      require_same(cropped, expected.image());
    }
  });
}

TEST_CASE("A line just outside the picture covers the samples whose diamonds it crosses") {
  const bool alone = GENERATE(true, false);
  CAPTURE(alone);
  TestScene scene{.samples = 4};
  MeshData lines{Topology::kLines, {unproject(scene, {-20, 0}), unproject(scene, {-20, 9 * kPixel})}};
  // A neighbour that needs clipping must make no difference.
  if (!alone) lines.positions.insert(lines.positions.end(), {{5, 0, 0}, {5, 0, 9}});
  scene.objects.push_back({lines, plain_material()});
  require_like_reference(scene, {.judged = 1, .drawn = 9});
}

TEST_CASE("The largest point covers its square across many tiles") {
  TestScene scene{1100, 200};
  Material material = plain_material();
  material.point_size = GENERATE(1024.0F, 1e9F);
  scene.objects.push_back({{Topology::kPoints, {{0, 0, 0}}}, material});
  for (const RendererOptions& options : on_every_target()) {
    CHECK(count_drawn(PreparedScene(scene).render(options).image()) == 1024 * scene.height);
  }
}

}  // namespace
}  // namespace rastrum::test
