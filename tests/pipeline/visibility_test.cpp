// Clipping and culling, which must drop only what cannot be seen.

#include <rastrum/math/transform.h>

#include "oracle/checks.h"
#include "oracle/generators.h"

namespace rastrum::test {
namespace {

// A point in one of the 27 regions around the unit cube, numbered in base 3.
Float3 in_region(Random& random, int region, float distance) {
  Float3 point = random_color(random, -0.9F, 0.9F);
  for (int axis = 0; axis < 3; ++axis, region /= 3)
    point[axis] += (region % 3 - 1) * (axis < 2 ? distance : 2) * random.real(1, 2);
  return point;
}

TEST_CASE("Primitives with corners outside in all 26 directions keep their winding and colours") {
  const bool guard_band = GENERATE(true, false);
  const int outside = GENERATE(1, 2, 3);
  CAPTURE(guard_band, outside);
  for_each_seed(3, [&](Random& random) {
    TestScene scene;
    add_lights(random, scene.pass);
    const float distance = random.pick({2.0F, 600.0F});
    for (int region = 0; region < 27; ++region) {
      Object object{{}, random_material(random, random.pick({Shading::kUnlit, Shading::kFlat}))};
      object.material.cull = random.up_to(Cull::kNone);
      for (int corner = 0; corner < 3; ++corner) {
        object.mesh.positions.push_back(in_region(random,
                                                  corner >= outside ? 13
                                                  : corner == 2     ? 26 - region
                                                                    : region,
                                                  distance));
      }
      add_attributes(random, object.mesh);
      scene.objects.push_back(object);
    }
    require_like_reference(scene, {.tolerance = 1, .judged = 0.8}, {.guard_band = guard_band});
  });
}

TEST_CASE("Primitives that reach to w = 0 and behind the eye are cut with every attribute") {
  const Topology topology = GENERATE(Topology::kTriangles, Topology::kLines, Topology::kPoints);
  CAPTURE(topology);
  for_each_seed(16, [&](Random& random) {
    TestScene scene;
    scene.pass.projection = perspective(70, 8.0 / 7, 0.5, 6);
    scene.pass.fog = random_fog(random);
    add_lights(random, scene.pass);
    Object object{{topology}, random_material(random, random.up_to(Shading::kPhong))};
    for (int i = 0; i < (topology == Topology::kTriangles ? 60 : 600); ++i) {
      object.mesh.positions.push_back(
          {random.real(-3, 3), random.real(-3, 3), random.one_in(6) ? 0 : random.real(-8, 2)});
    }
    add_attributes(random, object.mesh);
    if (random.one_in(2)) object.material.blend = Blend::kAlpha;
    if (random.one_in(2)) object.set_texture(random_image(random, 5, 8), Filter::kBilinear, Wrap::kRepeat);
    scene.objects.push_back(object);
    const Algorithms algorithms{.line_clipper = random.up_to(LineClipper::kLiangBarsky),
                                .guard_band = random.one_in(2)};
    require_like_reference(scene, {.tolerance = 2, .judged = 0.7}, algorithms);
  });
}

TEST_CASE("Cluster culling never drops a visible face") {
  const Cull cull = GENERATE(Cull::kBack, Cull::kFront, Cull::kNone);
  CAPTURE(cull);
  for_each_seed(16, [&](Random& random) {
    TestScene scene = scene_with_camera(random);
    scene.samples = 1;
    Object object{torus(random, 64), tally_material(), random_model(random)};
    object.mesh.colors.clear();
    object.material.cull = cull;
    // Order-free draws have clusters of their own.
    if (random.one_in(2)) object.material = {.shading = Shading::kUnlit, .cull = cull};
    if (random.one_in(2)) object.mesh.indices.resize(object.mesh.indices.size() * 5 / 8);
    if (random.one_in(3)) object.model = scaling(Vec3::Constant(2)) * object.model;
    scene.objects.push_back(object);
    require_like_reference(scene, {.judged = 0.4, .drawn = 20});
  });
}

TEST_CASE("A mirror, or a flattening, decides which side of a sheet is its front") {
  const auto [factors, drawn_cull] =
      GENERATE(std::pair{Vec3(1, 1, 1), Cull::kBack}, std::pair{Vec3(-1, 1, 1), Cull::kBack},
               std::pair{Vec3(1, 1, -1), Cull::kFront}, std::pair{Vec3(-1, 1, -1), Cull::kFront},
               std::pair{Vec3(1, 1, 0), Cull::kBack});
  for (const Cull cull : {Cull::kBack, Cull::kFront}) {
    TestScene scene{.pass = {.view = translation({0, 0, -1}), .projection = perspective(40, 1, 0.5, 2)}};
    scene.objects.push_back({sheet(20), {.shading = Shading::kUnlit, .cull = cull}, scaling(factors)});
    for (const RendererOptions& options : on_every_target()) {
      CHECK(count_drawn(PreparedScene(scene).render(options).image()) ==
            (cull == drawn_cull ? scene.width * scene.height : 0));
    }
  }
}

TEST_CASE("A scene far from the origin looks as it does near it") {
  for_each_seed(6, [](Random& random) {
    TestScene scene = scene_with_camera(random);
    add_lights(random, scene.pass);
    for (int i = 0; i < 2; ++i)
      scene.objects.push_back(scattered(random, scene, random_material(random, Shading::kPhong)));
    const ReferenceRenderer nearby(scene);

    const Vec3 offset = random_vector(random, 1e8);
    scene.pass.view = scene.pass.view * translation(-offset);
    for (Light& light : scene.pass.lights) light.position += offset;
    scene.objects[0].mesh.origin = {offset.x(), offset.y(), offset.z()};
    scene.objects[1].model = translation(offset);
    require_match(PreparedScene(scene).render(), nearby, {.tolerance = 1});
  });
}

TEST_CASE("A scene of tiny or huge size looks as it does at ordinary size") {
  const float size = GENERATE(0x1p-30F, 0x1p30F);
  CAPTURE(size);
  for_each_seed(8, [&](Random& random) {
    TestScene scene{
        .pass = {.view = translation({0, 0, -4 * size}), .projection = perspective(45, 1, size, 9 * size)}};
    scene.pass.lights = {{.direction = {1, -1, -2}},
                         {.type = Light::Type::kPoint, .position = Vec3(3, 1, 2) * size}};
    Object object{torus(random, 24), random_material(random, random.up_to(Shading::kPhong))};
    object.material.cull = Cull::kBack;
    object.mesh.colors.clear();
    if (random.one_in(2)) {
      object.model = scaling(Vec3::Constant(size));
    } else {
      for (Float3& position : object.mesh.positions)
        position = {position[0] * size, position[1] * size, position[2] * size};
    }
    scene.objects.push_back(object);
    require_like_reference(scene, {.tolerance = 1, .judged = 0.8});
  });
}

}  // namespace
}  // namespace rastrum::test
