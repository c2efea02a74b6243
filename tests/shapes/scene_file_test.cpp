#include <cmath>

#include <tbb/task_arena.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/mesh/mesh.h>
#include <rastrum/scenes/json/scene_reader.h>
#include <rastrum/scenes/shapes/patterns.h>

#include "mesh_measures.h"
#include "support/catch.h"
#include "support/temporary_folder.h"

namespace rastrum::test {
namespace {

using namespace shapes;

std::string scene_with_mesh(const std::string& mesh) {
  return R"({"nodes": [{"mesh": "m"}], "meshes": {"m": )" + mesh + "}}";
}

std::vector<Part> parts_of(const std::string& mesh, const TemporaryFolder& folder = {}) {
  Assets assets;
  return read_scene(folder.write("scene.json", scene_with_mesh(mesh)), assets).nodes.at(0).model->parts;
}

TEST_CASE("each shape reads its keys, and is the same on any number of threads") {
  struct Case {
    const char* mesh;
    double volume;
  };
  const std::vector<Case> cases{
      {R"({"shape": "box", "size": [1, 2, 3]})", 6},
      {R"({"shape": "sphere", "radius": 3, "segments": 4})", 36},
      {R"({"shape": "cylinder", "radius": 2, "height": 3, "segments": [4, 2]})", 24},
      {R"({"shape": "cone", "radius": 2, "height": 3, "segments": 4})", 8},
      {R"({"shape": "torus", "radius": 2, "tube": 1, "segments": [4, 4]})", 16},
      {R"({"shape": "revolution", "segments": 4, "profile": [[0, 3], [2, 0], [0, 0]]})", 8},
      {R"({"shape": "extrusion", "depth": 2, "outline": [[0, 0], [4, 0], [0, 4]], "holes": [[[1, 1], [2, 1], [1, 2]]]})",
       15},
      {R"({"shape": "tube", "radius": 1, "segments": 4, "path": {"type": "hermite", "points": [[0, 0], [5, 0]], "tangents": [[1, 0], [1, 0]]}})",
       10},
      {R"({"shape": "patches", "segments": 1, "patches": [{"type": "nurbs", "degree": 1, "knots": [[0, 0, 1, 3, 4, 4], [0, 0, 1, 2, 2]],
           "points": [[[0, 0, -1], [0, 0, -1], [0, 0, -1], [0, 0, -1]], [[0, 0], [3, 0], [0, 2], [0, 0]], [[0, 0, 1], [0, 0, 1], [0, 0, 1], [0, 0, 1]]]}]})",
       2},
      {R"({"shape": "subdivision", "scheme": "loop", "levels": 0, "positions": [[0, 0, 0], [3, 0, 0], [0, 2, 0], [0, 0, 1]],
           "faces": [[0, 2, 1], [0, 1, 3], [1, 2, 3], [0, 3, 2]]})",
       1},
      {R"({"shape": "implicit", "formula": "y - 1.25", "bounds": [[0, 0, 0], [2, 3, 4]], "resolution": 20})",
       10},
      {R"({"shape": "blobs", "reach": 1.2, "resolution": 40, "balls": [{"center": [0, 1, 0], "radius": 2, "color": 0.5}]})",
       33.51},
      {R"({"shape": "difference", "of": [{"mesh": {"shape": "box", "size": 2}}, {"translate": [1, 0, 0], "mesh":
           {"shape": "intersection", "of": [{"mesh": {"shape": "box"}, "scale": 2}, {"mesh": {"shape": "box", "size": [1, 3, 3]}}]}}]})",
       6}};
  for (const Case& each : cases) {
    INFO(each.mesh);
    const auto on_threads = [&](int count) {
      return tbb::task_arena(count).execute([&] { return parts_of(each.mesh).at(0).mesh; });
    };
    const auto mesh = on_threads(1), again = on_threads(tbb::task_arena::automatic);
    const MeshMeasures measures(mesh->data());
    CHECK(measures.open_edges == 0);
    CHECK(measures.volume == Approx(each.volume).epsilon(0.005));
    CHECK((mesh->data().positions == again->data().positions &&
           mesh->data().normals == again->data().normals && mesh->data().indices == again->data().indices));
  }
}

TEST_CASE("a curve shows its control polygon and de Casteljau's levels") {
  const std::string start =
      R"({"shape": "curve", "curve": {"type": "bezier", "points": [[0, 0], [0, 8], [8, 8], [8, 0]]})";
  CHECK(parts_of(start + "}").size() == 1);
  CHECK(parts_of(start + R"(, "control_polygon": true})").at(1).mesh->primitive_count() == 3);
  const std::vector<Part> parts = parts_of(start + R"(, "control_polygon": true, "construction": 0.5})");
  CHECK(parts.at(1).mesh->primitive_count() == 3 + 2 + 1);
  CHECK(parts.at(2).mesh->primitive_count() == 4 + 3 + 2 + 1);
  CHECK(parts.at(2).mesh->data().positions.back() == Float3{4, 6, 0});
}

TEST_CASE("shapes take their points and faces from model files") {
  const TemporaryFolder folder;
  folder.write(
      "corner.ply",
      "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
      "element face 4\nproperty list uchar int vertex_indices\nend_header\n"
      "0 0 0\n3 0 0\n0 2 0\n0 0 1\n3 0 2 1\n3 0 1 3\n3 1 2 3\n3 0 3 2\n");
  folder.write("survey.obj", "v 500000 4000000 7\nv 500002 4000000 7\nv 500000 4000003 7\n");
  const auto measured = [&](const std::string& mesh) {
    return MeshMeasures(parts_of(mesh, folder).at(0).mesh->data());
  };
  CHECK(measured(R"({"shape": "subdivision", "file": "corner.ply", "levels": 2})").euler == 2);
  CHECK(measured(R"({"shape": "union", "of": [{"mesh": {"file": "corner.ply"}, "scale": 2}]})").volume ==
        Approx(8));
  CHECK(measured(R"({"shape": "terrain", "points": "survey.obj", "up": "z"})").area == Approx(3));
}

TEST_CASE("what would explode is refused with its size, and other faults with their cause") {
  const std::vector<std::array<const char*, 2>> cases{
      {R"({"shape": "sphere", "segments": [100000, 100001]})",
       "meshes.m: this would make 20,000,000,000 triangles; the limit is 50,000,000"},
      {R"({"shape": "subdivision", "levels": 20, "positions": [[0, 0], [1, 0], [1, 1], [0, 1]], "faces": [[0, 1, 2, 3]]})",
       "2,199,023,255,552 triangles"},
      {R"({"shape": "patches", "segments": 10000, "patches": [{"type": "bezier", "points": [[[0, 0], [1, 0]], [[0, 1], [1, 1]]]}]})",
       "200,000,000 triangles"},
      {R"({"shape": "l-system", "axiom": "F", "rules": {"F": "F+F--F+F"}, "depth": 20})",
       "1,099,511,627,776 lines"},
      {R"({"shape": "l-system", "axiom": "X", "rules": {"X": "XX"}, "depth": 30})", "2,147,483,646 symbols"},
      {R"({"shape": "l-system", "axiom": "F", "rules": {"F": "FFF"}, "depth": 2000000000})",
       "more than 1e+308 lines"},
      {R"({"shape": "l-system", "axiom": "F", "depth": 2000000000})", "2,000,000,000 generations"},
      {R"({"shape": "terrain", "levels": 16})", "8,589,934,592 triangles"},
      {R"({"shape": "implicit", "formula": "x", "resolution": 2000})", "8,000,000,000 cells"},
      {R"json({"shape": "implicit", "formula": "sin(400*x)", "resolution": 500})json",
       "triangles or so; the limit is 50,000,000"},
      {R"({"shape": "union", "of": [{"mesh": {"shape": "box", "segments": 2000}}, {"mesh": {"shape": "box", "segments": 1000}}]})",
       "60,000,000 triangles in one combination"},
      {R"({"shape": "blobs", "balls": [{"center": [0, 0, 0]}], "resolution": 2000})", "8,000,000,000 cells"},
      {R"({"shape": "curve", "curve": {"type": "circle"}, "tolerance": 1e-25})", "lines; the limit is"},
      {R"({"shape": "tube", "path": {"type": "circle"}, "tolerance": 1e-14})", "triangles; the limit is"},
      {R"({"shape": "spere"})", R"(the nearest known one is "sphere")"},
      {R"({"shape": "sphere", "segments": 2})", "the number of segments must be at least 3, not 2"},
      {R"({"shape": "curve", "curve": {"type": "nurbs", "points": [[0, 0], [1, 1]], "knots": [0, 1]}})",
       "meshes.m.curve: 2 points of degree 1 need 4 knots, but there are 2"},
      {R"({"shape": "curve", "curve": {"type": "bezier", "degree": 2, "points": [[0, 0], [1, 1], [2, 0], [3, 1]]}})",
       "one point more than a multiple"},
      {R"({"shape": "revolution", "profile": [[1, 0, 1], [1, 1, 0]]})", "must lie in the xy plane"},
      {R"({"shape": "tube", "path": [[1, 1], [1, 1]]})", "the path is a single point"},
      {R"({"shape": "implicit", "formula": "1 +"})", "meshes.m.formula: expected a number"},
      {R"({"shape": "implicit", "formula": "1", "resolution": 4})", "no point of the grid is inside"},
      {R"({"shape": "union", "of": [{"mesh": {"shape": "box"}}, {"mesh": {"shape": "plane"}}]})",
       "solid 2, counted from 1 as written: it is not closed: 4 edges"},
      {R"({"shape": "terrain", "points": [[0, 0, 0], [1, 5, 1], [2, 0, 2]]})", "lie on one line"},
      {R"({"shape": "l-system", "axiom": "F]"})", R"("]" with no "[")"}};
  for (const auto& [mesh, message] : cases) {
    INFO(mesh);
    CHECK_THROWS_WITH(scene_from_text(scene_with_mesh(mesh)), ContainsSubstring(message));
  }
  CHECK_THROWS_WITH(
      scene_from_text(R"({"textures": {"t": {"pattern": {"type": "wood", "size": [1000, 1000, 1000]}}}})"),
      ContainsSubstring("textures.t.pattern: this would make 1,000,000,000 texels"));
}

TEST_CASE("every truncation of a patch file is refused") {
  const std::string whole = "1\n1,1,1,1,2,2,3,3,2,2,3,3,2,2,3,3\n3\n0,0,0\n1,0,0\n0,1,0";
  const TemporaryFolder folder;
  const auto load = [&](size_t length) {
    folder.write("one.patches", whole.substr(0, length));
    return parts_of(R"({"shape": "patches", "file": "one.patches"})", folder);
  };
  CHECK(MeshMeasures(load(whole.size()).at(0).mesh->data()).area == Approx(0.5));
  for (size_t length = 0; length < whole.size(); ++length)
    CHECK_THROWS_WITH(load(length), ContainsSubstring("one.patches"));
}

TEST_CASE("a checker alternates along every axis, from the bottom left") {
  const std::vector<Image> slices = make_images(Checker{.size = {4, 4, 4}, .cells = 2});
  REQUIRE(slices.size() == 4);
  for (int i = 0; i < 64; ++i) {
    const int x = i & 3, y = i >> 2 & 3, z = i >> 4;
    REQUIRE(slices[z].at(x, 3 - y).r == ((x / 2 + y / 2 + z / 2) % 2 == 0 ? 255 : 0));
  }
}

TEST_CASE("noise is smooth, zero on its lattice, and repeats") {
  const Noise noise{.cells = 4, .octaves = 2, .seed = 3};
  double largest = 0;
  for_each_seed(200, [&](Random& random) {
    const double x = random.real(0, 0.99F), y = random.real(), z = random.real();
    REQUIRE(noise.at({0, y, z}) == Approx(noise.at({1 - 1e-12, y, z})).margin(1e-9));
    REQUIRE(std::abs(noise.at({x + 1e-3, y, z}) - noise.at({x, y, z})) < 0.03);
    largest = std::max(largest, std::abs(noise.at({x, y, z})));
  });
  CHECK(largest > 0.5);
  CHECK(largest < 1.5);
  CHECK(noise.at({0.25, 0.5, 0.75}) == 0);
}

TEST_CASE("without turbulence, wood is rings around its axis and marble is slanting sheets") {
  const std::vector<Image> wood = make_images(Wood{.size = {16, 16, 3}, .rings = 3, .turbulence = 0});
  const std::vector<Image> marble = make_images(Marble{.size = {16, 16, 16}, .veins = 1, .turbulence = 0});
  CHECK(wood[0] == wood[2]);
  CHECK(wood[0].at(8, 2) == wood[0].at(13, 8));
  CHECK(wood[0].at(8, 2) != wood[0].at(8, 4));
  CHECK(marble[3].at(5, 9) == marble[6].at(2, 9));
  CHECK(marble[3].at(5, 9) != marble[6].at(5, 9));
  CHECK_FALSE(make_images(Wood{.size = {16, 16, 1}, .rings = 3})[0] == wood[0]);
}

TEST_CASE("the Mandelbrot set has its known area") {
  const Image image = make_images(Mandelbrot{.size = {150, 120, 1}, .iterations = 500}).at(0);
  int inside = 0;
  for (int y = 0; y < image.height(); ++y)
    inside += static_cast<int>(std::ranges::count(image.row(y), Rgba8{0, 0, 0, 255}));
  CHECK(inside * 0.02 * 0.02 == Approx(1.507).margin(0.03));
}

}  // namespace
}  // namespace rastrum::test
