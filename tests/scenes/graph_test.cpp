#include <rastrum/math/transform.h>
#include <rastrum/scenes/graph/framing.h>
#include <rastrum/scenes/graph/pass_builder.h>
#include <rastrum/scenes/graph/unfolding.h>

#include "support/catch.h"

namespace rastrum::test {
namespace {

Node tetrahedron(const Mat4& transform, Blend blend = Blend::kNone) {
  const auto mesh = std::make_shared<Mesh>(MeshData{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                                    .indices = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}});
  return {transform, std::make_shared<Model>(Model{.parts = {{mesh, {{.blend = blend}}}}})};
}

// The largest normalised device coordinate of any vertex, on each axis.
Vec3 reach_in_picture(const Scene& scene) {
  PassBuilder builder;
  const Pass& pass = builder.build(scene, 0, scene.size);
  Vec3 reach = Vec3::Zero();
  for (const Draw& draw : pass.draws) {
    for (const auto& [x, y, z] : draw.mesh->data().positions) {
      const Vec4 clip = pass.projection * (pass.view * draw.model) * Vec4(x, y, z, 1);
      REQUIRE(clip.w() > 0);
      reach = reach.cwiseMax(clip.head<3>().cwiseAbs() / clip.w());
    }
  }
  return reach;
}

TEST_CASE("a model's own tree unfolds under the node that holds it, which may repaint it") {
  Model model = *tetrahedron(Mat4::Identity()).model;
  model.nodes = {{"left", translation({-1, 0, 0}), {0}, {{"above", translation({0, 2, 0}), {0}}}}};
  std::vector<Node> nodes{
      {translation({0, 0, 3}), std::make_shared<Model>(model), std::make_shared<NamedMaterial>()}};
  unfold_models(nodes);

  std::vector<Vec3> places;
  for_each_draw(nodes, [&](const Draw& draw) {
    CHECK(draw.mesh == model.parts[0].mesh.get());
    CHECK(draw.material == nodes[0].material.get());
    places.push_back(transform_point(draw.model, Vec3::Zero()));
  });
  CHECK((places == std::vector<Vec3>{{-1, 0, 3}, {-1, 2, 3}}));
  CHECK(nodes[0].children.at(0).children.at(0).name == "above");
}

TEST_CASE("draws come depth-first, or opaque and then blended from far to near") {
  const auto at = [](double z, Blend blend) { return tetrahedron(translation({0, 0, z}), blend); };
  Scene scene{.cameras = {{.eye = {0, 0, 20}}, {.eye = {0, 0, -20}}},
              .nodes = {at(1, Blend::kAlpha), at(2, Blend::kNone), at(-3, Blend::kAdd), at(4, Blend::kNone)}};
  scene.nodes[0].children = {at(5, Blend::kAlpha)};
  PassBuilder builder;
  const auto order = [&](size_t camera) {
    std::vector<double> z;
    for (const Draw& draw : builder.build(scene, camera, {}).draws) z.push_back(draw.model(2, 3));
    return z;
  };
  CHECK(order(0) == std::vector<double>{2, 4, -3, 1, 6});
  CHECK(order(1) == std::vector<double>{2, 4, 6, 1, -3});
  scene.transparency = Transparency::kOrdered;
  CHECK(order(0) == std::vector<double>{1, 6, 2, -3, 4});
  CHECK_THROWS_WITH(order(2), ContainsSubstring("there is no camera 2"));
}

TEST_CASE("a second frame reuses the first one's memory") {
  const Scene scene{.cameras = {{}}, .nodes = std::vector(100, tetrahedron(Mat4::Identity()))};
  PassBuilder builder;
  const Draw* first = builder.build(scene, 0, {}).draws.data();
  CHECK(builder.build(scene, 0, {}).draws.data() == first);
}

TEST_CASE("camera lights turn with the camera") {
  const Scene scene{.cameras = {{.eye = {5, 0, 0}}}, .camera_lights = {{.direction = {0, 0, -1}}}};
  PassBuilder builder;
  const Light light = builder.build(scene, 0, {}).lights.at(0);
  CHECK(light.direction == Vec3(-1, 0, 0));
  CHECK(light.position == Vec3(5, 0, 0));
}

TEST_CASE("the framing camera fills the picture at any scale, distance and shape") {
  const auto [scale, offset] =
      GENERATE(std::pair(1.0, 0.0), std::pair(1e-9, 0.0), std::pair(1e9, 0.0), std::pair(1.0, 1e7));
  Scene scene{.size = GENERATE(PictureSize{400, 100}, PictureSize{100, 400}),
              .nodes = {tetrahedron(translation(Vec3::Constant(offset)) * scaling(Vec3::Constant(scale)))}};
  scene.cameras = {framing_camera(scene)};
  const Vec3 reach = reach_in_picture(scene);
  CHECK(reach.head<2>().maxCoeff() == Approx(0.9));
  CHECK(reach.z() < 1);
}

TEST_CASE("a scene without extent, or without anything, still gets a valid camera") {
  Scene scene;
  if (GENERATE(false, true)) scene.nodes = {tetrahedron(translation({1, 2, 3}) * scaling({0, 0, 0}))};
  scene.cameras = {framing_camera(scene)};
  PassBuilder builder;
  const Pass& pass = builder.build(scene, 0, {});
  CHECK((pass.view.allFinite() && pass.projection.allFinite()));
  CHECK(reach_in_picture(scene).maxCoeff() < 1);
}

TEST_CASE("fitted planes hug the scene, and yield to those that are set") {
  const DepthRange outside = Camera().planes_around({10, 20});
  CHECK((outside.near > 9 && outside.near < 10 && outside.far > 20 && outside.far < 21));
  CHECK(Camera().planes_around({-5, 20}).near == 0.01);
  const DepthRange late = Camera{.near = 50}.planes_around({10, 20});
  CHECK((late.near == 50 && late.far > 50));
  const DepthRange early = Camera{.far = 5}.planes_around({10, 20});
  CHECK((early.far == 5 && early.near > 0 && early.near < 5));
}

}  // namespace
}  // namespace rastrum::test
