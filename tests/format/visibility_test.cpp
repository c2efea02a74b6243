#include <rastrum/math/transform.h>
#include <rastrum/scenes/graph/projections.h>
#include <rastrum/scenes/motion/moment.h>
#include <rastrum/scenes/visibility/octree.h>

#include "drawing.h"
#include "oracle/random.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

Vec3 point_within(Random& random, float reach) {
  return widened({random.real(-reach, reach), random.real(-reach, reach), random.real(-reach, reach)});
}

Camera camera_around(Random& random, float reach) {
  const Vec3 eye = point_within(random, reach);
  const Camera camera{.eye = eye, .target = point_within(random, reach / 8), .height = 3};
  return random.pick(
      {camera, camera, two_point(camera), oblique(camera, kCabinet), axonometric(camera, kTrimetric)});
}

Node unlit_node(MeshData mesh, Material material) {
  material.shading = Shading::kUnlit;
  return {.model = std::make_shared<Model>(
              Model{.parts = {{std::make_shared<Mesh>(std::move(mesh)), {material}}}})};
}

Image picture_by(HiddenSurfaces method, Scene scene) {
  scene.cameras[0].hidden_surfaces = method;
  return picture_of(scene);
}

TEST_CASE("a BSP tree draws a cycle of polygons as the z-buffer does, and no order of whole ones can") {
  Scene scene{.size = {96, 96}, .cameras = {{.eye = {0.1, 0.2, 4}}}};
  for (int i = 0; i < 3; ++i) {
    Color color{};
    color[i] = 1;
    scene.nodes.push_back(
        unlit_node({.positions = {{-1.2F, -0.1F, -0.3F}, {-1.2F, -0.8F, -0.3F}, {1.4F, -0.4F, 0.3F}}},
                   {.diffuse = color}));
    scene.nodes.back().transform = rotation({0, 0, 1}, 120 * i);
  }
  const Image right = picture_of(scene);
  CHECK(differing_pixels(picture_by(HiddenSurfaces::kBsp, scene), right) <= 1);
  CHECK(differing_pixels(picture_by(HiddenSurfaces::kPainter, scene), right) > 20);
  for (int order = 0; order < 6; ++order) {
    std::swap(scene.nodes[order % 2], scene.nodes[order % 2 + 1]);
    CHECK(differing_pixels(picture_by(HiddenSurfaces::kNone, scene), right) > 20);
  }
}

// New corners are snapped too, so a centre within 1/256 of a pixel of an edge can change sides.
TEST_CASE("a BSP tree draws piercing polygons as the z-buffer does, from any camera") {
  int by_tree = 0, by_painter = 0;
  for_each_seed(40, [&](Random& random) {
    Scene scene{.size = {64, 64}, .cameras = {camera_around(random, 3)}};
    for (int node = 0; node < 4; ++node) {
      MeshData mesh;
      for (int i = 3 * random.between(1, 12); i > 0; --i) {
        mesh.positions.push_back(narrowed(point_within(random, 1)));
        mesh.colors.push_back({random.real(), random.real(), random.real(), 1});
      }
      scene.nodes.push_back(unlit_node(std::move(mesh), {.cull = random.up_to(Cull::kNone)}));
      scene.nodes.back().transform =
          translation(point_within(random, 0.3F)) * scaling({random.pick({-1.0, 1.0}), 1, 1});
    }
    const Image right = picture_of(scene);
    const int wrong = differing_pixels(picture_by(HiddenSurfaces::kBsp, scene), right, 3);
    CHECK(wrong <= 8);
    by_tree += wrong;
    by_painter += differing_pixels(picture_by(HiddenSurfaces::kPainter, scene), right, 3);
  });
  CHECK(by_tree < 60);
  CHECK(by_painter > 10'000);
}

TEST_CASE("a BSP tree draws curved meshes that cross, in far fewer draws than pieces") {
  Scene scene = scene_with(
      R"("size": [96, 96], "lights": [{"type": "directional", "direction": [-1, -2, -1]}], "ambient": 0.2,
    "cameras": [{"eye": [1, 2, 3], "target": [0, 0, 0], "hidden_surfaces": "bsp"}], "materials": {"r": {"diffuse": [1, 0, 0], "cull": "none"}},
    "meshes": {"s": {"shape": "sphere", "segments": 32}, "t": {"shape": "torus", "segments": 32}},
    "nodes": [{"mesh": "s"}, {"mesh": "t", "material": "r", "translate": [0.4, 0, 0]}])");
  CHECK(differing_pixels(picture_of(scene), picture_by(HiddenSurfaces::kZBuffer, scene), 3) <= 8);
  CHECK(PassBuilder().build(scene, 0, scene.size).draws.size() < 300);
}

TEST_CASE("the painter's algorithm is right for layers, lines and points among them") {
  const Scene scene = scene_with(R"("size": [48, 48], "cameras": [{"eye": [0, 0, 4], "target": [0, 0, 0]}],
    "materials": {"r": {"shading": "unlit", "diffuse": [1, 0, 0], "point_size": 9}, "g": {"shading": "unlit", "diffuse": [0, 1, 0]}},
    "meshes": {"t": {"positions": [[-1, -1, 0], [1, -1, 0], [0, 1, 0]]}, "p": {"mode": "points", "positions": [[0, 0, 1], [0.5, 0, -2]]},
               "l": {"mode": "line_strip", "positions": [[-1, 0.3, -1], [1, 0.4, -1], [1, -0.5, -1]]}},
    "nodes": [{"mesh": "p", "material": "r"}, {"mesh": "t", "material": "g"}, {"mesh": "l", "material": "r"},
              {"mesh": "t", "material": "r", "translate": [-0.5, 0, -0.5]}])");
  const Image right = picture_of(scene);
  CHECK(picture_by(HiddenSurfaces::kPainter, scene) == right);
  CHECK(picture_by(HiddenSurfaces::kBsp, scene) == right);
  CHECK(differing_pixels(picture_by(HiddenSurfaces::kNone, scene), right) > 100);
}

std::vector<Node> scattered_nodes(Random& random, const std::vector<Node>& kinds, int levels) {
  std::vector<Node> nodes(levels == 2 ? 120 : random.between(0, 3));
  for (Node& node : nodes) {
    if (!random.one_in(5)) node = kinds[random.between(0, static_cast<int>(kinds.size()) - 1)];
    const Vec3 place = point_within(random, levels == 2 ? 10 : 2), axis = point_within(random, 1);
    node.transform = translation(place) * rotation(axis, random.real(0, 360));
    if (levels > 0) node.children = scattered_nodes(random, kinds, levels - 1);
  }
  return nodes;
}

TEST_CASE("an octree culls most nodes, and changes no pixel, plane or tag") {
  const std::vector<Float3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  const std::vector<Float4> colors{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
  const std::vector<Node> kinds{
      unlit_node({.positions = corners, .colors = colors, .origin = {1, 0, 0}}, {.cull = Cull::kNone}),
      unlit_node({.positions = corners}, {.opacity = 0.5F, .blend = Blend::kAlpha}),
      unlit_node({.topology = Topology::kLineLoop, .positions = corners}, {.line_width = 5}),
      unlit_node({.topology = Topology::kPoints, .positions = corners}, {.point_size = 6})};
  size_t all_draws = 0, kept_draws = 0;
  for_each_seed(12, [&](Random& random) {
    Scene plain{
        .size = {64, 48}, .cameras = {camera_around(random, 9)}, .nodes = scattered_nodes(random, kinds, 2)};
    if (random.one_in(3)) plain.cameras[0].far = 6;
    Scene indexed = plain;
    indexed.octree = std::make_shared<Octree>(plain.nodes);
    CHECK(picture_of(indexed) == picture_of(plain));

    plain.transparency = indexed.transparency = Transparency::kOrdered;
    PassBuilder first, second;
    const Pass &all = first.build(plain, 0, plain.size), &kept = second.build(indexed, 0, plain.size);
    CHECK(kept.projection == all.projection);
    CHECK(std::ranges::all_of(kept.draws,
                              [&](const Draw& draw) { return all.draws.at(draw.tag).model == draw.model; }));
    all_draws += all.draws.size();
    kept_draws += kept.draws.size();
  });
  CHECK((kept_draws > 200 && kept_draws < all_draws / 3));
}

TEST_CASE("a node that moves into view is drawn in spite of the octree") {
  const Scene scene = scene_with(R"("size": [16, 16], "octree": true, "ambient": 1,
    "cameras": [{"eye": [0, 0, 4], "target": [0, 0, 0]}], "meshes": {"b": {"shape": "box"}},
    "nodes": [{"name": "n", "mesh": "b", "translate": [50, 0, 0]}],
    "animations": [{"node": "n", "keyframes": [{"time": 0, "translate": [50, 0, 0]}, {"time": 1, "translate": [0, 0, 0]}]}])");
  REQUIRE(scene.octree);
  CHECK(picture_of(scene_at(scene, 0)).at(8, 8).r == 0);
  CHECK(picture_of(scene_at(scene, 1)).at(8, 8).r == 255);
}

}  // namespace
}  // namespace rastrum::test
