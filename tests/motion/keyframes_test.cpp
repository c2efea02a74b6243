#include <cmath>

#include <Eigen/Geometry>

#include <rastrum/math/transform.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/load.h>
#include <rastrum/scenes/motion/animation.h>
#include <rastrum/scenes/motion/journey.h>
#include <rastrum/scenes/motion/moment.h>
#include <rastrum/scenes/motion/simulation/cloth.h>
#include <rastrum/scenes/motion/simulation/display.h>

#include "oracle/random.h"
#include "scenes/gltf_file.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

Vec4 any_four(Random& random) {
  return Vec4{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1), random.real(-1, 1)};
}

// Of the corners of all primitives, in world space.
std::vector<Vec3> corners_of(const Scene& scene) {
  std::vector<Vec3> corners;
  for_each_draw(scene.nodes, [&](const Draw& draw) {
    const MeshData& mesh = draw.mesh->data();
    for (const uint32_t i : mesh.indices)
      corners.push_back(transform_point(draw.model, widened(mesh.positions[i]) + Vec3(mesh.origin.data())));
  });
  return corners;
}

double miss(const Scene& scene, double time, size_t corner, const Vec3& expected) {
  return (corners_of(scene_at(scene, time)).at(corner) - expected).norm();
}

// Its mesh "t" is a triangle whose second corner is (1, 0, 0).
Scene scene_with(std::string_view members) {
  const TemporaryFolder folder;
  Assets assets;
  return load_scene(
      folder.write(
          "s.json",
          fmt::format(R"({{"meshes": {{"t": {{"positions": [[0,0,0], [1,0,0], [0,1,0]]}}}}, {}}})", members)),
      assets);
}

TEST_CASE("slerp agrees with Eigen's, and a stance rebuilds its matrix") {
  for_each_seed(200, [](Random& random) {
    const Quaternion from = any_four(random).normalized(), to = any_four(random).normalized();
    const double share = random.real();
    const Eigen::Quaterniond expected =
        Eigen::Quaterniond(from.data()).slerp(share, Eigen::Quaterniond(to.data()));
    REQUIRE((slerp(from, to, share) - expected.coeffs()).norm() < 1e-12);

    Mat4 matrix = Mat4::Identity();  // Half of these mirror, all shear, and some are flat.
    for (int column = 0; column < 4; ++column) matrix.col(column).head<3>() = any_four(random).head<3>();
    if (random.one_in(10)) matrix.col(random.between(0, 2)).setZero();
    REQUIRE((Stance::of(matrix).matrix() - matrix).norm() < 1e-9);
  });
  const Stance mirrored = Stance::of(rotation({0, 1, 0}, 20) * scaling({2, -3, 4}));
  CHECK(mirrored.scale.isApprox(Vec3(2, -3, 4)));
  CHECK(mirrored.rotation.isApprox(quaternion({0, 1, 0}, 20)));
}

TEST_CASE("keyframes interpolate, hold their ends and repeat") {
  const auto track = [](Interpolation interpolation, Repeat repeat = Repeat::kOnce) {
    return keyframed<double>(
        {.times = {1, 3, 4}, .values = {10, 20, 0}, .interpolation = interpolation, .repeat = repeat});
  };
  for (const Interpolation kind :
       {Interpolation::kStep, Interpolation::kLinear, Interpolation::kEase, Interpolation::kCubic}) {
    CHECK(std::vector{track(kind).at(0), track(kind).at(1), track(kind).at(3), track(kind).at(9)} ==
          std::vector<double>{10, 10, 20, 0});
  }
  CHECK(track(Interpolation::kStep).at(2.9) == 10);
  CHECK(track(Interpolation::kLinear).at(1.5) == 12.5);
  CHECK(track(Interpolation::kEase).at(1.5) == 10 + 10 * 5.0 / 32);
  CHECK(track(Interpolation::kLinear, Repeat::kLoop).at(7.5) == 12.5);
  CHECK(track(Interpolation::kLinear, Repeat::kBounce).at(6.5) == 12.5);
  CHECK(track(Interpolation::kLinear, Repeat::kBounce).duration == 7);
  CHECK_THROWS_AS(keyframed<double>({.times = {2, 1}, .values = {0, 0}}), Error);
}

TEST_CASE("a spline has no kink at a key, nor where its loop closes") {
  const auto spline =
      keyframed<double>({{0, 1, 4, 5}, {0, 3, -2, 0}, Interpolation::kCubic, Repeat::kLoop}).at;
  for (const double key : {1, 4, 5})
    CHECK(spline(key + 1e-6) - spline(key) == Approx(spline(key) - spline(key - 1e-6)).epsilon(1e-3));
}

TEST_CASE("a journey has an even speed, and heads along its curve") {
  const Curve curve = Curve::bezier({{0, 0, 0}, {0.1, 0, 0}, {0.2, 0.1, 3}, {9, 4, 0}});
  const Journey journey = journey_along(curve, keyframed<double>({{0, 1}, {0, 1}}));
  const double stride = (journey.position.at(0.5005) - journey.position.at(0.4995)).norm();
  for (int i = 1; i < 50; ++i) {
    const Vec3 way = journey.position.at(i / 50.0 + 0.0005) - journey.position.at(i / 50.0 - 0.0005);
    CHECK(way.norm() == Approx(stride).epsilon(1e-3));
    CHECK((Eigen::Quaterniond(journey.heading.at(i / 50.0).data()) * Vec3::UnitZ()).dot(way.normalized()) >
          0.9999);
  }
}

TEST_CASE("a scene file's keyframes replace one part of a transform, and children follow") {
  const Scene scene = scene_with(R"("time": 1,
      "nodes": [{"name": "arm", "translate": [0, 0, 5], "pivot": [1, 0, 0], "scale": [-2, -2, 1],
                 "children": [{"name": "hand", "mesh": "t"}]}],
      "animations": [{"node": "arm", "keyframes": [{"time": 0, "rotate": {"axis": [0, 0, 1], "angle": 0}},
                                                   {"time": 4, "rotate": {"axis": [0, 0, 1], "angle": 360}}]},
                     {"node": "hand", "path": [[0, 0, 0], [1, 0, 0], [1, 0, 3]], "duration": 4}])");
  CHECK(duration_of(scene) == 4);
  CHECK((corners_of(scene)[1] - Vec3(1, -2, 5)).norm() < 1e-6);
  CHECK(miss(scene, 2, 1, {3, 0, 6}) < 1e-6);
  CHECK(corners_of(scene_at(scene_at(scene, 3.3), 1)) == corners_of(scene));
}

TEST_CASE("cameras, lights and materials follow keyframes, and an entry's properties repeat together") {
  Scene scene = scene_with(R"("cameras": [{"eye": [0, 0, 5], "target": [0, 0, 0]}],
      "lights": [{"type": "point", "position": [0, 0, 0]}], "materials": {"m": {"shininess": 7}},
      "nodes": [{"mesh": "t", "material": "m"}],
      "animations": [{"camera": 0, "repeat": "loop", "keyframes": [{"time": 0, "eye": [0, 0, 4], "fov": 20},
                                                                   {"time": 1, "fov": 40}, {"time": 2, "eye": [0, 0, 8]}]},
                     {"light": 0, "keyframes": [{"time": 0, "color": 0}, {"time": 7, "color": [2, 4, 6]}]},
                     {"material": "m", "keyframes": [{"time": 3, "opacity": 1}, {"time": 4, "opacity": 0}]}])");
  const Scene moment = scene_at(scene, 3.5);
  CHECK(moment.cameras[0].eye.z() == 7);
  CHECK(moment.cameras[0].fov == 40);
  CHECK(moment.lights[0].color == Color{1, 2, 3});
  CHECK(moment.nodes[0].material->opacity == 0.5F);
  CHECK(moment.nodes[0].material->shininess == 7);
  CHECK(scene.nodes[0].material->opacity == 1);
  hold_cameras(scene);
  CHECK(scene_at(scene, 3.5).cameras[0].eye.z() == 4);
  CHECK(scene_at(moment, 0.5).cameras[0].eye.z() == 5);
}

TEST_CASE("C++ animates a copy of a scene, and leaves the original alone") {
  const Scene original = scene_with(
      R"("duration": 9, "nodes": [{"name": "arm", "mesh": "t"}], "cameras": [{"eye": [0, 0, 5], "target": [0, 0, 0]}])");
  Scene scene = original;
  animate_node(
      scene, "arm",
      drive(&Stance::rotation,
            keyframed<Quaternion>(
                {.times = {0, 2}, .values = {quaternion({0, 0, 1}, 0), quaternion({0, 0, 1}, 90)}})));
  animate_camera(scene, 0,
                 drive(&Camera::eye, journey_along(Curve::circle({0, 0, 9}, 3),
                                                   keyframed<double>({.times = {0, 2}, .values = {0, 1}}))
                                         .position));
  add_simulation(scene, make_cloth({.columns = 2, .rows = 2}));
  CHECK(miss(scene, 2, 1, {0, 1, 0}) < 1e-12);
  CHECK(scene_at(scene, 1).cameras[0].eye.isApprox(Vec3(-3, 0, 9), 1e-6));
  CHECK(miss(scene, 1, 3, {-1, -9.81 / 2, -1}) < 1e-3);
  CHECK(corners_of(scene_at(original, 2)) == corners_of(original));
  CHECK_THROWS_AS(animate_node(scene, "leg", {}), Error);
}

TEST_CASE("a simulation's mesh stands at each living particle, and faces its way") {
  const Scene scene =
      scene_with(R"("simulations": [{"type": "particles", "mesh": "t", "scale": 2, "rate": 1, "lifetime": 5,
                                                    "velocity": [3, 0, 0], "spread": 0, "gravity": [0, 0, 0]}])");
  CHECK(corners_of(scene_at(scene_at(scene, 4), 1.5)).size() == 6);
  CHECK(miss(scene, 1.5, 1, {4.5, 0, -2}) < 1e-4);
  CHECK(miss(scene, 1.5, 5, {1.5, 2, 0}) < 1e-4);
}

TEST_CASE("a faulty animation is refused with its place") {
  const auto with = [](std::string_view entry) {
    scene_with(fmt::format(R"("nodes": [{{"name": "arm", "mesh": "t"}}], "animations": [{}])", entry));
  };
  CHECK_THROWS_WITH(
      with(R"({"node": "amr", "spin": {"period": 1}})"),
      ContainsSubstring(R"(animations[0].node: unknown node "amr"; the nearest known one is "arm")"));
  CHECK_THROWS_WITH(
      with(R"({"node": "arm", "keyframes": [{"time": 2, "scale": 1}, {"time": 1, "scale": 2}]})"),
      ContainsSubstring("keyframes[1].time: keyframes go in order"));
  CHECK_THROWS_WITH(with(R"({"node": "arm", "keyframes": [{"time": 0, "fov": 1}]})"),
                    ContainsSubstring("unknown key"));
  CHECK_THROWS_WITH(with(R"({"node": "arm"})"), ContainsSubstring("nothing changes"));
  CHECK_THROWS_WITH(with(R"({"node": "arm", "clip": 0})"), ContainsSubstring("no glTF model"));
  CHECK_THROWS_WITH(with(R"({"light": 0})"), ContainsSubstring("no lights"));
}

// A glTF file whose clips have one channel each, from 1 s to 3 s.
struct AnimatedFile : GltfFile {
  template <class T>
  void add_clip(std::string_view name, int node, std::string_view path, std::string_view interpolation,
                const std::vector<T>& output, size_t width) {
    const int input = accessor<float>({1, 3}, 1);
    clips += fmt::format(
        R"({}{{"name": "{}", "channels": [{{"sampler": 0, "target": {{"node": {}, "path": "{}"}}}}],
                               "samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}]}})",
        clips.empty() ? "" : ",", name, node, path, input,
        accessor(output, width, std::is_integral_v<T> ? R"(, "normalized": true)" : ""), interpolation);
  }

  Scene scene(std::string_view primitive, std::string_view rest, const SceneOverrides& overrides = {}) {
    Assets assets;
    return load_scene(write("m.glb", glb(primitive, fmt::format(R"({}, "animations": [{}])", rest, clips))),
                      assets, overrides);
  }

  std::string clips;
};

TEST_CASE("glTF samplers follow the specification") {
  AnimatedFile file;
  file.add_clip<float>("linear", 0, "translation", "LINEAR", {0, 0, 2, 0, 0, 6}, 3);
  file.add_clip<float>("step", 0, "scale", "STEP", {3, 3, 3, 5, 5, 5}, 3);
  file.add_clip<float>("spline", 0, "translation", "CUBICSPLINE",
                       {9, 9, 9, 0, 0, 0, 0, 1, 0, 0, 3, 0, 0, 4, 0, 9, 9, 9}, 3);
  // A quarter turn about z, written as the negative quaternion.
  file.add_clip<int16_t>("turn", 0, "rotation", "LINEAR", {0, 0, 0, 32767, 0, 0, -23170, -23170}, 4);
  file.add_clip<float>("broken", 0, "scale", "CUBICSPLINE", {1, 1, 1, 2, 2, 2}, 3);
  Scene scene = file.scene(kTriangle, R"("nodes": [{"mesh": 0, "scale": [2, 2, 2]}])");
  CHECK(corners_of(scene)[1] == Vec3(2, 0, 0));
  CHECK(duration_of(scene) == 3);
  CHECK(miss(scene, 0, 1, {2, 0, 2}) == 0);
  CHECK(miss(scene, 1.5, 1, {2, 0, 3}) == 0);
  CHECK(miss(scene, 8, 1, {2, 0, 6}) == 0);
  scene = scene_at(scene, 2);
  choose_clip(scene, "step");
  CHECK(miss(scene, 2.9, 1, {3, 0, 0}) == 0);
  CHECK(miss(scene, 3, 1, {5, 0, 0}) == 0);
  choose_clip(scene, "2");
  const double t = 0.25, y = 2 * (t * t * t - 2 * t * t + t) * 1 + (3 * t * t - 2 * t * t * t) * 4 +
                             2 * (t * t * t - t * t) * 3;
  CHECK(miss(scene, 1.5, 1, {2, y, 0}) < 1e-12);
  choose_clip(scene, "turn");
  CHECK(miss(scene, 1.5, 1, {2 * std::cos(M_PI / 8), 2 * std::sin(M_PI / 8), 0}) < 1e-6);
  CHECK_THROWS_WITH(choose_clip(scene, "run"), ContainsSubstring(R"(0 "linear", 1 "step")"));
  CHECK_THROWS_WITH(
      choose_clip(scene, "broken"),
      ContainsSubstring("animations[4].samplers[0].output: it has 2 elements, but the input calls for 6"));
}

TEST_CASE("a glTF mesh is morphed and then skinned, and its own node does not count") {
  AnimatedFile file;
  const std::string primitive = fmt::format(
      R"("attributes": {{"POSITION": 0, "JOINTS_0": {}, "WEIGHTS_0": {}}}, "targets": [{{"POSITION": {}}}, {{"POSITION": {}}}])",
      file.accessor<uint8_t>({0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0}, 4),
      file.accessor<float>({1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0}, 4),
      file.accessor<float>({0, 0, 0, 2, 0, 0, 0, 0, 0}, 3),
      file.accessor<float>({0, 0, 0, 0, 0, 8, 0, 0, 0}, 3));
  const int binds = file.accessor<float>(
      {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}, 16);
  file.add_clip<float>("stretch", 2, "scale", "LINEAR", {1, 1, 1, 5, 5, 5}, 3);
  file.add_clip<float>("smile", 0, "weights", "CUBICSPLINE", {9, 9, 0, 0, 0, 0, 0, 0, 1, 0.5, 9, 9}, 1);
  Scene scene = file.scene(
      primitive,
      fmt::format(R"("nodes": [{{"mesh": 0, "skin": 0, "translation": [50, 0, 0], "weights": [1, 0]}},
      {{"children": [2], "translation": [0, 0, 1]}}, {{"translation": [0, 1, 0]}}], "skins": [{{"joints": [1, 2], "inverseBindMatrices": {}}}])",
                  binds));
  CHECK(miss(scene, 2, 1, {6, -1, 1}) < 1e-6);  // Halfway between (3, 0, 1) and (9, -2, 1).
  CHECK(miss(scene, 2, 2, {0, 1, 1}) < 1e-6);
  choose_clip(scene, "smile");
  CHECK(miss(scene, 2, 1, {2, 0, 3}) < 1e-6);

  Assets assets;
  const Scene placed = load_scene(file.write("s.json", R"({"meshes": {"m": {"file": "m.glb"}},
      "nodes": [{"name": "a", "mesh": "m", "translate": [0, 10, 0], "children": [{"name": "b", "mesh": "m"}]}],
      "animations": [{"node": "b", "clip": "smile", "speed": 2, "offset": 1, "repeat": "loop"}]})"),
                                  assets);
  CHECK(miss(placed, 2, 1, {6, 9, 1}) < 1e-6);
  CHECK(miss(placed, 2, 4, {2, 10, 3}) < 1e-6);
}

TEST_CASE("a glTF file's cameras and lights move with their nodes, and a framing camera does not") {
  AnimatedFile file;
  file.add_clip<float>("", 0, "translation", "LINEAR", {0, 0, 0, 8, 0, 0}, 3);
  const std::string rest =
      R"("nodes": [{"mesh": 0, "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}],
      "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}],
      "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}})";
  const Scene own = file.scene(kTriangle, rest, {.own_cameras = true, .time = 2});
  CHECK(own.cameras.at(0).eye == Vec3(4, 0, 0));
  CHECK(own.lights.at(0).position == Vec3(4, 0, 0));

  const Scene framed = file.scene(kTriangle, rest, {.time = 2});
  const Camera camera = file.scene(kTriangle, rest, {.time = 0}).cameras.at(0);
  for (const double time : {0.0, 1.7, 3.0}) {
    const Scene moment = scene_at(framed, time);
    CHECK(moment.cameras[0].eye == camera.eye);
    for (const Vec3& corner : corners_of(moment)) {
      const Vec4 clip =
          camera.projection_matrix(moment.size, {1, 100}) * camera.view_matrix() * corner.homogeneous();
      CHECK(clip.head<2>().cwiseAbs().maxCoeff() < clip.w());
    }
  }
}

}  // namespace
}  // namespace rastrum::test
