#include <fmt/format.h>

#include "model_folder.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

using namespace std::string_literals;
using Positions = std::vector<Float3>;

Positions corners_of(const Part& part) { return at_corners(part.mesh->data(), &MeshData::positions); }

TEST_CASE_METHOD(ModelFolder, "an OBJ file means the same however it was saved") {
  const std::string clean = "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1 2 3\n";
  const std::string obj = GENERATE_COPY(
      as<std::string>(), clean, "\xEF\xBB\xBF" + clean, utf16(clean, false), utf16(clean, true), clean + '\0',
      clean + '\x1A', "v 0 0 0\r\nv 1.5 0 0\r\nv 0 1 0\r\nf 1 2 3"s,
      "v 0 0 0\rv 1.5 0 0\rv 0 1 0\rf 1 2 3\r"s, "v 0 0 0\nv 1,5 0 0\nv 0 1,0 0\nf 1 2 3\n"s,
      " V\t0 0 0 1\n\nv +15e-1 .0 0.\nv 0 1 0\nF  1\t2 3 \n"s,
      "v 0 0 0\nv 1.5 \\\r\n 0 0\nv 0 1 0\nf 1\\\n2 \\ \n3\n"s, "# C:\\models\\\n" + clean,
      "g C:\\models\\\n" + clean, "v 0 0 0 # one\nv 1.5 0 0\nv 0 1 0\nf 1 2 3 # 4\n"s,
      "v 9 9 9\nv 0 0 0\nv 1.5 0 0\nv 0 1 0\nf -3 -2 -1\nv 8 8 8\n"s,
      "f 1 2 3\nv 0 0 0\nv 1.5 0 0\nv 0 1 0\n"s, "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nvn 0 0 1\nf 1// 2// 3//\n"s,
      "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1/1/1 2/2/2 3/3/3\n"s,
      "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nvn nan -nan -1.#IND00\nf 1//1 2//1 3//1\n"s);
  CAPTURE(obj);
  const Model model = load(obj);
  REQUIRE(model.parts.size() == 1);
  CHECK(corners_of(model.parts[0]) == Positions{{0, 0, 0}, {1.5, 0, 0}, {0, 1, 0}});
  CHECK(model.parts[0].mesh->data().normals == Positions(3, {0, 0, 1}));
  CHECK(warnings.empty());
}

TEST_CASE_METHOD(ModelFolder, "a malformed OBJ statement is refused with its line and cause") {
  const auto [statement, cause] =
      GENERATE(table<std::string, std::string>({{"v 1 2", "a vertex has 3 coordinates"},
                                                {"v 1 2 x", "\"x\" is not a number"},
                                                {"v 1 2 nan", "\"nan\" is not a number"},
                                                {"v 1 2 1,000.5", "\"1,000.5\" is not a number"},
                                                {"v 1 2 1e99", "a coordinate is beyond the limit"},
                                                {"vn 1 2", "vn needs 3"},
                                                {"f 1 2", "a face needs 3"},
                                                {"l 1", "a line needs 2"},
                                                {"f 1 2 4", "there is no vertex number 4"},
                                                {"f 0 1 2", "there is no vertex number 0"},
                                                {"f -4 1 2", "there is no vertex number -4"},
                                                {"f 1/2 2/1 3/1\nvt 0 0", "there is no vt number 2"},
                                                {"f 1 2 3.5", "\"3.5\" is not a vertex reference"},
                                                {"f 1 2 4294967299", "\"4294967299\" is not a vertex"},
                                                {"f\0 1"s, "not text"}}));
  CHECK_THROWS_WITH(load(kThreeVertices + statement), ContainsSubstring("m.obj:4: " + cause));
}

TEST_CASE_METHOD(ModelFolder, "a file that is no model says what it is") {
  CHECK_THROWS_WITH(load(""), ContainsSubstring("no vertices"));
  CHECK_THROWS_WITH(load("<html>Not found</html>"), ContainsSubstring("no vertices"));
  CHECK_THROWS_WITH(load("version https://git-lfs.github.com/spec/v1\n"), ContainsSubstring("Git LFS"));
}

TEST_CASE_METHOD(ModelFolder, "every truncation of an OBJ file is read or refused by name") {
  const std::string obj =
      kThreeVertices + "v 1 1 0 1 0 0\nvt 0 1\nvn 0 0 1\nf 1/1/1 2/1/1 \\\n4//1 -2/1\nl 1 2\n";
  for (size_t size = 0; size <= obj.size(); ++size) {
    try {
      const Model model = load(obj.substr(0, size));
      CHECK(!model.parts.empty());
    } catch (const std::runtime_error& error) {
      CHECK_THAT(error.what(), ContainsSubstring("m.obj"));
    }
  }
}

TEST_CASE_METHOD(ModelFolder, "indices, materials and line numbers carry through a file of many pieces") {
  write("model/m.mtl", "newmtl a\nnewmtl b\n");
  std::string obj = "mtllib m.mtl\n";
  std::array<Positions, 2> expected;
  for (int i = 0; i < 20'000; ++i) {
    if (i % 10'000 == 0) obj += i == 0 ? "usemtl a\n" : "usemtl b\n";
    obj += fmt::format("v {0} 0 0\nv {0} 1 \\\n0\nv {0} 0 1\nf -3 {1} -1\n", i, 3 * i + 2);
    const auto x = static_cast<float>(i);
    expected[i / 10'000].insert(expected[i / 10'000].end(), {{x, 0, 0}, {x, 1, 0}, {x, 0, 1}});
  }
  const Model model = load(obj);
  REQUIRE(model.parts.size() == 2);
  CHECK(model.parts[1].material.name == "b");
  CHECK((corners_of(model.parts[0]) == expected[0] && corners_of(model.parts[1]) == expected[1]));
  CHECK_THROWS_WITH(load(obj + "v x\n" + obj + "v y\n"), ContainsSubstring("m.obj:100004: "));
}

TEST_CASE_METHOD(ModelFolder, "lines and points are each read once, around groups and materials") {
  const Model model = load(kThreeVertices + "l 1 2 3\ng a\nusemtl\np 1 3\nf 1 2 3\ng b\nl 3 1\n");
  REQUIRE(model.parts.size() == 3);
  CHECK(model.parts[1].mesh->data().topology == Topology::kLines);
  CHECK(corners_of(model.parts[1]) ==
        Positions{{0, 0, 0}, {1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 1, 0}, {0, 0, 0}});
  CHECK(corners_of(model.parts[2]) == Positions{{0, 0, 0}, {0, 1, 0}});
}

TEST_CASE_METHOD(ModelFolder, "vertices alone are a point cloud, with colours to 1 or to 255") {
  const Model model = load(GENERATE("v 0 0 0 1 0 0.2\nv 1 0 0\n", "v 0 0 0 255 0 51\nv 1 0 0\n"));
  CHECK(model.parts.at(0).mesh->data().topology == Topology::kPoints);
  CHECK(model.parts[0].mesh->data().colors == std::vector<Float4>{{1, 0, 0.2F, 1}, {1, 1, 1, 1}});
}

TEST_CASE_METHOD(ModelFolder, "free-form geometry is left out with one warning") {
  const std::string obj =
      kThreeVertices + "cstype bezier\ndeg 2\ncurv 0 1 1 2 3\nend\ncall more.obj\nf 1 2 3\n";
  CHECK(load(obj).parts.size() == 1);
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], ContainsSubstring("m.obj:6: \"curv\" is not drawn"));
}

TEST_CASE_METHOD(ModelFolder, "a face may have more than 256 corners, up to the limit") {
  std::string vertices, face = "f";
  for (int i = 1; i <= 300; ++i) {
    vertices += fmt::format("v {} {} 0\n", i, i * i);
    face += fmt::format(" {}", i);
  }
  CHECK(load(vertices + face).parts.at(0).mesh->primitive_count() == 298);
  for (int i = 0; i < 33'000; ++i) face += " 1";
  CHECK_THROWS_WITH(load(vertices + face), ContainsSubstring("the limit is 32768"));
}

TEST_CASE_METHOD(ModelFolder, "a model far from the origin keeps its detail") {
  const Model model = load("v 5000000.001 0 0\nv 5000000.003 0 0\nv 5000000.001 0.002 0\nv 0 0 0\nf 1 2 3\n");
  const Mesh::Bounds& bounds = model.parts.at(0).mesh->bounds();
  CHECK(bounds.low[0] - 5e6 == Approx(0.001));
  CHECK(bounds.high[0] - 5e6 == Approx(0.003));
}

TEST_CASE_METHOD(ModelFolder, "only the faces that lack normals get new ones") {
  const Model model = load(kThreeVertices + "v 0 0 1\nvn 0 3 4\nf 1 3 4\nf 1//1 2//1 3//1\n");
  const Positions normals = at_corners(model.parts.at(0).mesh->data(), &MeshData::normals);
  CHECK(normals.at(0) == Float3{1, 0, 0});
  CHECK(normals.at(3) == Float3{0, 0.6F, 0.8F});
}

TEST_CASE_METHOD(ModelFolder, "a face wound against its normals is turned round") {
  const Model model = load(kThreeVertices + "vn 0 0 1\nf 1//1 3//1 2//1\n");
  CHECK(corners_of(model.parts.at(0)) == Positions{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
}

TEST_CASE_METHOD(ModelFolder, "a polygon and the copy on its back each show one side; others show both") {
  write("model/m.mtl", "newmtl out\nnewmtl in\n");
  const Model model = load("mtllib m.mtl\n" + kThreeVertices +
                           "v 1 1 0\nv 0 0 1\nusemtl out\nf 1 2 4 3\nf 1 2 5\nusemtl in\nf 3 4 2 1\n");
  std::vector<std::tuple<std::string, Cull, size_t>> parts;
  parts.reserve(model.parts.size());
  for (const Part& part : model.parts)
    parts.emplace_back(part.material.name, part.material.cull, part.mesh->primitive_count());
  CHECK(parts == decltype(parts){{"out", Cull::kNone, 1}, {"out", Cull::kBack, 2}, {"in", Cull::kBack, 2}});
  CHECK(model.parts.at(0).material.fronts_win);
}

}  // namespace
}  // namespace rastrum::test
