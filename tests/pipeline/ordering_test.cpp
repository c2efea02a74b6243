// What decides between surfaces at one sample: sorted blending, the depth offset, and the kept primitive
// numbers.

#include <algorithm>
#include <cmath>

#include "oracle/checks.h"
#include "oracle/generators.h"

namespace rastrum::test {
namespace {

// A sheet over the whole picture, whose depth runs from `left` to `right` in NDC.
struct Pane {
  float left, right;
  Material material;

  double depth(int x, int width) const { return std::lerp(left, right, (x + 0.5) / width); }

  Object object(int cells) const {
    MeshData mesh = sheet(cells);
    for (Float3& position : mesh.positions) position[2] = std::lerp(left, right, position[0] / 2 + 0.5F);
    return {mesh, material};
  }
};

// The panes blended one after the other, without a depth test.
Rgba8 blended_in_order(const std::vector<Pane>& panes) {
  TestScene scene{.width = 1, .height = 1};
  for (const Pane& pane : panes) scene.objects.push_back(Pane{0, 0, pane.material}.object(1));
  return PreparedScene(scene).render().image().at(0, 0);
}

TEST_CASE("Sorted blending takes intersecting surfaces from far to near at every pixel") {
  for_each_seed(8, [](Random& random) {
    TestScene scene{.width = 140, .height = 9, .samples = random.pick({1, 4})};
    scene.pass.sort_blended = true;
    std::vector<Pane> panes(random.between(2, 13));
    for (Pane& pane : panes) {
      pane = {random.real(-0.9F, 0.9F), random.real(-0.9F, 0.9F), plain_material(random_color(random))};
      pane.material.opacity = random.real(0.2F, 0.7F);
      pane.material.blend = random.one_in(4) ? Blend::kAdd : Blend::kAlpha;
      scene.objects.push_back(pane.object(random.pick({1, 30})));
    }
    const PreparedScene prepared(scene);
    const Framebuffer picture = prepared.render();

    const auto order_at = [&](int x) {
      std::vector<Pane> order = panes;
      std::stable_sort(order.begin(), order.end(), [&](const Pane& a, const Pane& b) {
        return a.depth(x, scene.width) > b.depth(x, scene.width);
      });
      return order;
    };
    int judged = 0;
    for (int x = 0; x < scene.width; ++x) {
      // Where panes cross within a pixel, its samples differ.
      if (!std::ranges::equal(order_at(x - 1), order_at(x + 1), {}, &Pane::left, &Pane::left)) continue;
      REQUIRE(picture.image().at(x, x % scene.height) == blended_in_order(order_at(x)));
      ++judged;
    }
    REQUIRE(judged > 50);
    for (RendererOptions options : on_every_target()) {
      options.threads = 5;
      options.bin_budget = 0;
      require_same(prepared.render(options).image(), picture.image());
    }
  });
}

TEST_CASE("Sorted surfaces at one depth keep their order, in stacks of any height") {
  const int count = GENERATE(3, 5, 40, 128, 140);
  for_each_seed(3, [&](Random& random) {
    TestScene scene{.width = 8, .height = 8};
    scene.pass.sort_blended = true;
    std::vector<Pane> panes;
    for (int i = 0; i < count; ++i) {
      const float depth = random.pick({-0.5F, 0.0F, 0.5F});
      panes.push_back({depth, depth, plain_material(random_color(random))});
      panes.back().material.opacity = 2.0F / static_cast<float>(count);
      panes.back().material.blend = Blend::kAlpha;
      scene.objects.push_back(panes.back().object(1));
    }
    std::stable_sort(panes.begin(), panes.end(),
                     [](const Pane& a, const Pane& b) { return a.depth(0, 1) > b.depth(0, 1); });
    for (const RendererOptions& options : on_every_target())
      REQUIRE(count_pixels(PreparedScene(scene).render(options).image(), blended_in_order(panes)) == 64);
  });
}

TEST_CASE("A depth offset adds its share of the slope and its units") {
  TestScene scene{.width = 64, .height = 4};
  scene.pass.keep_samples = true;
  Pane pane{-0.5F, 0.5F, plain_material()};
  pane.material.depth_offset = {2, 4096};
  scene.objects.push_back(pane.object(1));
  const Framebuffer picture = PreparedScene(scene).render();
  for (int x = 0; x < scene.width; ++x) {
    REQUIRE(std::abs(picture.depth(x, 1) - (pane.depth(x, 64) / 2 + 0.5 + 2 * 0.5 / 64 + 0x1p-12)) < 1e-6);
  }
}

TEST_CASE("With fronts_win, each of two reversed squares in one place shows on its own side") {
  for_each_seed(20, [](Random& random) {
    TestScene scene = scene_with_camera(random);
    const Mat4 model = random_model(random);
    const std::vector<Float3> square{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    scene.objects = {
        {{.positions = square, .indices = {0, 1, 2, 0, 2, 3}}, plain_material({1, 0, 0}), model},
        {{.positions = square, .indices = {1, 0, 3, 1, 3, 2}}, plain_material({0, 0, 1}), model}};
    TestScene culled = scene;
    for (Object& object : culled.objects) object.material.cull = Cull::kBack;
    for (Object& object : scene.objects) object.material.fronts_win = true;
    const Framebuffer expected = PreparedScene(culled).render();
    REQUIRE(count_drawn(expected.image()) > 0);
    require_same(PreparedScene(scene).render().image(), expected.image());
  });
}

TEST_CASE("Kept samples know their primitive, numbered through all draws") {
  TestScene scene{.width = 200, .height = 80};
  scene.pass.keep_samples = true;
  Object points{{.topology = Topology::kPoints}, plain_material()};
  for (int i = 0; i < 150; ++i)
    points.mesh.positions.push_back(
        unproject(scene, {i * kPixel + kPixel / 2, (i / 2) * kPixel + kPixel / 2}));
  scene.objects = {Pane{5, 5, plain_material()}.object(2), points};
  const Framebuffer picture = PreparedScene(scene).render({.threads = 3, .bin_budget = 0});
  for (int i = 0; i < 150; ++i) {
    REQUIRE(picture.primitive(i, i / 2) == 8 + i);
    REQUIRE(picture.primitive(i, i / 2 + 1) == -1);
  }
  CHECK_THROWS(picture.primitive(200, 0));
}

}  // namespace
}  // namespace rastrum::test
