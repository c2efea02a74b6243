#include <bit>

#include <fmt/format.h>

#include "model_folder.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

using namespace std::string_literals;
using Positions = std::vector<Float3>;
using Colors = std::vector<Float4>;

const Positions kTriangle{{0, 0, 0}, {1.5, 0, 0}, {0, 1, 0}};
constexpr Float4 kRed{1, 0, 0, 1}, kBlue{0, 0, 1, 1};

template <class... Numbers>
std::string packed(bool big_endian, Numbers... numbers) {
  std::string bytes;
  const auto append = [&](auto number) {
    auto raw = std::bit_cast<std::array<char, sizeof(number)>>(number);
    if (big_endian) std::ranges::reverse(raw);
    bytes.append(raw.data(), raw.size());
  };
  (append(numbers), ...);
  return bytes;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t i = text.find(from); i != std::string::npos; i = text.find(from, i + to.size())) {
    text.replace(i, from.size(), to);
  }
  return text;
}

// The ways in which a text file that holds the number 1.5 gets saved.
std::vector<std::string> savings_of(const std::string& text) {
  std::string upper = text;
  for (char& c : upper) c = static_cast<char>(std::toupper(c));
  return {text,
          upper,
          "\xEF\xBB\xBF" + text,
          utf16(text, false),
          utf16(text, true),
          text + '\0',
          replaced(text, "\n", "\r\n"),
          replaced(text, "\n", "\r"),
          replaced(text, "\n", " \n\n\t"),
          replaced(text, "1.5", "1,5"),
          replaced(text, "1.5", "+15e-001")};
}

// A copy of kTriangle for each spare word, with a wrong normal.
std::string binary_stl(std::string title, uint32_t count, std::initializer_list<uint16_t> spare_words = {0},
                       bool big_endian = false) {
  title.resize(80, ' ');
  title += packed(big_endian, count);
  for (const uint16_t spare : spare_words) {
    title += packed(big_endian, 1.F, 0.F, 0.F, 0.F, 0.F, 0.F, 1.5F, 0.F, 0.F, 0.F, 1.F, 0.F, spare);
  }
  return title;
}

const std::string kTextStl =
    "solid vertex one\nfacet normal -1.#IND nan 0\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 1 0\n"
    "endloop\nendfacet\nendsolid vertex one\n";

std::string ply(int vertices, std::string_view more_header, std::string_view body,
                std::string_view format = "ascii") {
  return fmt::format(
      "ply\nformat {} 1.0\nelement vertex {}\nproperty float x\nproperty double y\n"
      "property short z\n{}end_header\n{}",
      format, vertices, more_header, body);
}

std::string faces(int count) {
  return fmt::format("element face {}\nproperty list uchar int vertex_indices\n", count);
}

const std::string kRgb = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
const std::string kSquare = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n";
const std::string kTextPly = ply(3, faces(1), "0 0 0\n1.5 0 0\n0 1 0\n3 0 1 2\n");

// It has a property and an element that mean nothing, with lists of uneven length.
std::string binary_ply(bool big) {
  const uint8_t zero = 0, one = 1, three = 3;
  const int16_t z = 0;
  return ply(3, "property int id\nelement odd 2\nproperty list uchar float values\n" + faces(1),
             packed(big, 0.F, 0., z, 7, 1.5F, 0., z, 7, 0.F, 1., z, 7, zero, one, 2.F, three, 0, 1, 2),
             big ? "binary_big_endian" : "binary_little_endian");
}

struct Files : ModelFolder {
  MeshData mesh_of(std::string_view name, std::string_view content) {
    const Model model = load_as(name, content);
    REQUIRE(model.parts.size() == 1);
    return model.parts[0].mesh->data();
  }

  void check_all_are_the_triangle(std::string_view name, const std::vector<std::string>& contents) {
    for (const std::string& content : contents) {
      CAPTURE(content);
      const MeshData mesh = mesh_of(name, content);
      CHECK(at_corners(mesh, &MeshData::positions) == kTriangle);
      CHECK(mesh.normals == Positions(3, {0, 0, 1}));
      CHECK(mesh.colors.empty());
      CHECK(warnings.empty());
    }
  }
};

TEST_CASE_METHOD(Files, "an STL or PLY file means the same however it was saved") {
  check_all_are_the_triangle("m.STL", savings_of(kTextStl));
  check_all_are_the_triangle("m.stl", {replaced(kTextStl, "\n", " ")});
  check_all_are_the_triangle("m.stl", {binary_stl("", 1), binary_stl("solid m\nfacet", 1), binary_stl("", 0),
                                       binary_stl("", 1, {0}, true), binary_stl("COLOR=abcd", 1, {0xffff}),
                                       binary_stl("solid", 1) + std::string(70, '\0')});
  check_all_are_the_triangle("m.Ply", savings_of(kTextPly));
  check_all_are_the_triangle("m.ply", {binary_ply(false), binary_ply(true), "\xEF\xBB\xBF" + binary_ply(true),
                                       replaced(binary_ply(false), "\n", "\r\n")});
  CHECK(load_as("m.stl", kTextStl).up == Axis::kZ);
  CHECK(load_as("m.ply", kTextPly).up == Axis::kY);
}

TEST_CASE_METHOD(Files, "a binary STL or PLY file that is cut short anywhere is refused") {
  for (const auto& [name, whole] :
       {std::pair("m.stl", binary_stl("", 2, {0, 0})), {"m.ply", binary_ply(true)}}) {
    const std::string file = name;
    for (size_t size = 0; size < whole.size(); ++size) {
      const std::string start = whole.substr(0, size);
      CHECK_THROWS_WITH(load_as(file, start), ContainsSubstring(file + ":"));
    }
  }
}

TEST_CASE_METHOD(Files, "a malformed STL or PLY file is refused with the place and cause") {
  const auto refusal = [&](std::string_view name, const std::string& content, const std::string& cause) {
    CHECK_THROWS_WITH(load_as(name, content), ContainsSubstring(std::string(name) + cause));
  };
  refusal("m.stl", binary_stl("", 4'000'000'000), ": the header counts 4000000000 triangles");
  refusal("m.stl", replaced(kTextStl, "1.5", "1.5x"), ":5: a vertex needs 3 numbers, and \"1.5x\"");
  refusal("m.stl", replaced(kTextStl, "1.5", "1e99"), ":5: a coordinate is beyond the limit");
  refusal("m.stl", replaced(kTextStl, "vertex 0 1 0", ""), ":7: a face has 2 vertices");
  refusal("m.stl", kTextStl.substr(0, kTextStl.find("endloop")), ":6: the file is cut short");
  refusal("m.stl", "solid\nendsolid\n", ": there are no facets");
  refusal("m.ply", "version https://git-lfs.github.com/spec/v1\n", ": a Git LFS pointer");
  refusal("m.ply", utf16("version https://git-lfs.github.com/spec/v1\n", false), ": a Git LFS pointer");
  refusal("m.ply", kTextStl, ":1: not a PLY file");
  refusal("m.ply", replaced(kTextPly, "short", "half"), ":6: unknown type \"half\"");
  refusal("m.ply", replaced(kTextPly, "property short", "property\u00A0short"),
          ":6: \"property\u00A0short\" is not");
  refusal("m.ply", replaced(kTextPly, "element face", "\u200Belement face"), ":7: \"\u200Belement\" is not");
  refusal("m.ply", replaced(kTextPly, "vertex 3", "vertex -3"), ":3: \"-3\" is not a count");
  refusal("m.ply", replaced(binary_ply(false), "vertex 3", "vertex 4000000000"),
          ": the header counts 4000000000");
  refusal("m.ply", replaced(kTextPly, "float x", "float w"),
          ": the header gives \"vertex\" no property \"x\"");
  refusal("m.ply", replaced(kTextPly, "1.5 0 0", "1.5 0"), ":11: the line ends before its \"z\"");
  refusal("m.ply", replaced(kTextPly, "0 1 2", "0 1 3"), ":13: there is no vertex 3");
  refusal("m.ply", ply(1, "", "nan 0 0\n"), ": there are no vertices with a finite position");
  load_as("m.stl", binary_stl("", 1, {0, 0}));
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], ContainsSubstring("there is room for 2"));
}

TEST_CASE_METHOD(Files, "facets, faces and vertices have colours") {
  const Colors both{kRed, kRed, kRed, kBlue, kBlue, kBlue};
  const auto colors_of = [&](std::string_view name, const std::string& content) {
    return at_corners(mesh_of(name, content), &MeshData::colors);
  };
  CHECK(colors_of("m.stl", binary_stl("", 2, {0xfc00, 0x801f})) == both);
  CHECK(colors_of("m.stl", binary_stl("COLOR=\0\0\xff\xff"s, 2, {0x001f, 0x8000})) == both);
  CHECK(colors_of("m.ply", ply(4, faces(2) + kRgb, kSquare + "3 0 1 2 255 0 0\n3 0 2 3 0 0 255\n")) == both);
  for (const auto& [type, full] :
       {std::pair("uchar", 255), {"ushort", 65535}, {"float", 1}, {"float", 255}}) {
    const std::string header = replaced(kRgb + "property uchar alpha\n", "uchar", type) + faces(0);
    const MeshData cloud =
        mesh_of("m.ply", ply(2, header, fmt::format("0 0 0 {0} 0 0 0\n1 0 0 0 0 {0} 0\n", full)));
    CHECK(cloud.topology == Topology::kPoints);
    CHECK(cloud.colors == Colors{kRed, kBlue});
  }
}

TEST_CASE_METHOD(Files, "a VisCAM facet without a colour is bare, and stray bytes are no colours") {
  Assets assets;
  const Model model =
      read_model(write("m.stl", binary_stl("", 2, {0xfc00, 0})), assets, {.bare = {.diffuse = {0, 0, 1}}});
  CHECK(at_corners(model.parts.at(0).mesh->data(), &MeshData::colors) ==
        Colors{kRed, kRed, kRed, kBlue, kBlue, kBlue});
  CHECK(mesh_of("m.stl", binary_stl("", 2, {0xfc00, 0x2020})).colors.empty());
}

TEST_CASE_METHOD(Files, "a PLY file's alpha has a range of its own") {
  const MeshData cloud = mesh_of("m.ply", ply(1, kRgb + "property float alpha\n", "0 0 0 255 0 0 0.5\n"));
  CHECK(cloud.colors == Colors{{1, 0, 0, 0.5}});
}

TEST_CASE_METHOD(Files, "PLY has strips, edges and textures") {
  const MeshData strips =
      mesh_of("m.ply", ply(4, "element tristrips 1\nproperty list int int vertex_indices\n",
                           kSquare + "9 0 1 3 2 2 -1 0 1 2\n"));
  CHECK(at_corners(strips, &MeshData::normals) == Positions(9, {0, 0, 1}));

  const MeshData edges =
      mesh_of("m.ply", ply(4, "element edge 1\nproperty int vertex1\nproperty int vertex2\n" + kRgb,
                           kSquare + "1 3 0 0 255\n"));
  CHECK(edges.topology == Topology::kLines);
  CHECK(edges.positions == Positions{{1, 0, 0}, {0, 1, 0}});
  CHECK(edges.colors == Colors(2, kBlue));

  const std::string textured =
      ply(4, "comment TextureFile My Map.png\n" + faces(1) + "property list uchar float texcoord\n",
          kSquare + "4 0 1 2 3 8 0 0 2 0 2 2 0 2\n");
  CHECK(load_as("m.ply", textured).parts.at(0).material.texture == nullptr);
  CHECK_THAT(warnings.at(0), ContainsSubstring("cannot find \"My Map.png\""));
  write_image("model/my map.png");
  const Part part = load_as("m.ply", textured).parts.at(0);
  CHECK(part.material.texture != nullptr);
  CHECK(at_corners(part.mesh->data(), &MeshData::uvs) ==
        std::vector<Float2>{{0, 0}, {2, 0}, {2, 2}, {0, 0}, {2, 2}, {0, 2}});
}

TEST_CASE_METHOD(Files, "far-off STL and PLY models keep their detail") {
  const Positions expected{{0, -0.0625, 0}, {1.5, -0.0625, 0}, {0, 0.0625, 0}};
  const auto moved = [](const std::string& text) {
    return replaced(replaced(text, " 0 0\n", " 1e9 0\n"), " 1 0\n", " 1000000000.125 0\n");
  };
  CHECK(at_corners(mesh_of("m.stl", moved(kTextStl)), &MeshData::positions) == expected);
  const std::string with_unused = ply(4, faces(1), "0 0 0\n1.5 0 0\n0 1 0\n5 5 5\n3 0 1 2\n");
  CHECK(at_corners(mesh_of("m.ply", moved(with_unused)), &MeshData::positions) == expected);
}

TEST_CASE_METHOD(Files, "faces keep their numbers when they are cut up and sorted into parts") {
  const std::string obj =
      "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nf 1 2 5\nf 1 2 3 4\nf 2 3 5\nf 5 2 1\n";
  const std::string same_in_ply = ply(5, faces(4), kSquare + "0 0 1\n3 0 1 4\n4 0 1 2 3\n3 1 2 4\n3 4 1 0\n");
  for (const Model& model : {load(obj), load_as("m.ply", same_in_ply)}) {
    REQUIRE(model.parts.size() == 2);
    CHECK(model.parts[0].face_numbers == std::vector<uint32_t>{1, 1, 2});
    CHECK(model.parts[1].face_numbers == std::vector<uint32_t>{0, 3});
    CHECK(model.parts[1].material.cull == Cull::kBack);
  }
}

TEST_CASE_METHOD(Files, "STL and PLY files that are read in many pieces keep their order") {
  constexpr int kCount = 40'000;
  std::string text_stl, binary = binary_stl("", kCount, {}), vertices, rows;
  Positions expected;
  for (int i = 0; i < kCount; ++i) {
    const auto x = static_cast<float>(i);
    expected.insert(expected.end(), {{x, 0, 0}, {x + 1, 0, 0}, {x, 1, 0}});
    text_stl += fmt::format("facet\nvertex {0} 0 0\nvertex {1} 0 0\nvertex {0} 1 0\nendfacet\n", i, i + 1);
    binary += packed(false, 0.F, 0.F, 0.F, x, 0.F, 0.F, x + 1, 0.F, 0.F, x, 1.F, 0.F, uint16_t{0});
    vertices += packed(false, x, 0., int16_t{0}, x + 1, 0., int16_t{0}, x, 1., int16_t{0});
    rows += packed(false, uint8_t{3}, 3 * i, 3 * i + 1, 3 * i + 2);
  }
  const std::string binary_in_ply = ply(3 * kCount, faces(kCount), vertices + rows, "binary_little_endian");
  for (const MeshData& mesh :
       {mesh_of("m.stl", text_stl), mesh_of("m.stl", binary), mesh_of("m.ply", binary_in_ply)}) {
    CHECK(std::ranges::equal(at_corners(mesh, &MeshData::positions), expected));
  }
}

}  // namespace
}  // namespace rastrum::test
