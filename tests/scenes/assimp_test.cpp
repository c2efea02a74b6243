#include <functional>

#include <fmt/format.h>

#include "model_folder.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

const std::string kOff = "OFF\n5 2 0\n0 0 0\n1.5 0 0\n1 1 0\n0 1 0\n0 0 1\n4 0 1 2 3\n3 0 1 4\n";

// A red, half-clear triangle, and a second mesh with the texture `image`.
std::string ac3d(std::string_view image) {
  const std::string triangle =
      "numvert 3\n0 0 0\n1 0 0\n0 1 0\nnumsurf 1\nSURF 0x0\nmat 0\nrefs 3\n0 0 0\n1 1 0\n2 0 1\nkids 0\n";
  return fmt::format(
      "AC3Db\nMATERIAL \"red\" rgb 1 0 0 amb 0 0 0 emis 0 0 0 spec 0 0 0 shi 10 trans 0.5\n"
      "OBJECT world\nkids 2\nOBJECT poly\nname \"plain\"\n{0}"
      "OBJECT poly\ntexture \"{1}\"\n{0}",
      triangle, image);
}

TEST_CASE_METHOD(ModelFolder, "assimp's polygons keep their numbers, however the text was saved") {
  for (const std::string& off : {kOff, "\xEF\xBB\xBF" + kOff, utf16(kOff, false), utf16(kOff, true)}) {
    const Model model = load_as("m.OFF", off);
    REQUIRE(model.parts.size() == 1);
    CHECK(model.parts[0].face_numbers == std::vector<uint32_t>{0, 0, 1});
    CHECK(model.parts[0].mesh->bounds().high == Double3{1.5, 1, 1});
  }
}

TEST_CASE_METHOD(ModelFolder, "assimp's nodes, materials and textures carry over") {
  write_image("model/oak.png");
  const Model model = load_as("m.ac", ac3d("C:\\maps\\OAK.png"));
  const ModelNode& plain = model.nodes.at(0).children.at(0);
  CHECK(plain.name == "plain");
  const Material& red = model.parts.at(plain.parts.at(0)).material;
  CHECK(red.diffuse == Color{1, 0, 0});
  CHECK(red.opacity == 0.5F);
  CHECK(red.blend == Blend::kAlpha);
  CHECK(model.parts.at(1).material.texture != nullptr);
  CHECK(warnings.empty());
}

TEST_CASE_METHOD(ModelFolder, "nodes that assimp reads share a mesh and keep their places") {
  write("model/part.off", kOff);
  const std::string object = "LoadObjectLayer 1 part.off\n";
  const Model model = load_as("m.lws", "LWSC\n3\n\n" + object + object + "PivotPosition -5 0 0\n");
  CHECK(model.parts.size() == 1);
  std::vector<double> places;
  const std::function<void(const ModelNode&, double)> visit = [&](const ModelNode& node, double x) {
    places.insert(places.end(), node.parts.size(), x + node.transform(0, 3));
    for (const ModelNode& child : node.children) visit(child, x + node.transform(0, 3));
  };
  visit(model.nodes.at(0), 0);
  CHECK(places == std::vector<double>{0, 5});
}

TEST_CASE_METHOD(ModelFolder, "a model that assimp reads stays under its folder") {
  write_image("oak.png");
  CHECK(load_as("m.ac", ac3d("../oak.png")).parts.at(1).material.texture == nullptr);
  CHECK_THAT(warnings.at(0), ContainsSubstring("--asset-root"));

  // A LightWave scene has assimp itself open other models.
  write("part.off", kOff);
  const std::string scene = "LWSC\n3\n\nLoadObjectLayer 1 ../part.off\n";
  CHECK(load_as("m.lws", scene, {.root = path()}).parts.at(0).mesh->primitive_count() == 3);
  CHECK_THROWS_WITH(load_as("m.lws", scene), ContainsSubstring("no meshes"));
}

TEST_CASE_METHOD(ModelFolder, "a file that assimp misses costs one warning, or an error if strict") {
  write("model/part.off", kOff);
  const std::string scene = "LWSC\n3\n\nLoadObjectLayer 1 part.off\nLoadObjectLayer 1 maps/gone.off\n";
  CHECK(load_as("m.lws", scene).parts.size() == 1);
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], ContainsSubstring("m.lws: cannot find") && ContainsSubstring("gone.off"));
  CHECK_THROWS_WITH(load_as("m.lws", scene, {.strict = true}), ContainsSubstring("gone.off"));
}

// An archive whose entries are stored, as names and contents.
std::string zip(std::initializer_list<std::pair<std::string, std::string>> files) {
  const auto little = [](size_t value, size_t bytes = 4) {
    const std::string big = big_endian(value);
    return std::string(big.rbegin(), big.rend()).substr(0, bytes);
  };
  std::string entries, directory;
  for (const auto& [name, content] : files) {
    const std::string chunk = png_chunk("", content);  // It ends with the same checksum.
    const std::string fields = little(20) + std::string(6, '\0') +
                               std::string(chunk.rbegin(), chunk.rbegin() + 4) + little(content.size()) +
                               little(content.size()) + little(name.size());
    directory += fmt::format("PK\1\2{}{}{}{}{}", little(20, 2), fields, std::string(10, '\0'),
                             little(entries.size()), name);
    entries += fmt::format("PK\3\4{}{}{}", fields, name, content);
  }
  return entries + directory + "PK\5\6" + little(0) + little(files.size(), 2) + little(files.size(), 2) +
         little(directory.size()) + little(entries.size()) + little(0, 2);
}

TEST_CASE_METHOD(ModelFolder, "only the 3MF objects that name the first material get it") {
  std::string vertices;  // Enough to be inflated in several blocks.
  for (int i = 0; i < 2000; ++i) vertices += fmt::format("<vertex x='{}' y='{}' z='0'/>", i, i % 2);
  std::string objects, items;
  int id = 0;
  for (const auto& [of_object, of_triangle] : {std::pair("name='pid'", ""),
                                               {"pid='9' pindex='0'", ""},
                                               {"pid='8' pindex='0'", ""},
                                               {"", "pid = \"9\" p1='0'"}}) {
    objects += fmt::format(
        "<object id='{}' {}><mesh><vertices>{}</vertices><triangles><triangle v1='0' v2='1' v3='2' {}/>"
        "</triangles></mesh></object>",
        ++id, of_object, vertices, of_triangle);
    items += fmt::format("<item objectid='{}'/>", id);
  }
  const Model model = load_as(
      "m.3mf", zip({{"_rels/.rels",
                     "<Relationships><Relationship Id='r' Target='/3D/3dmodel.model' Type="
                     "'http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel'/></Relationships>"},
                    {"3D/3dmodel.model",
                     "<model><resources><m:colorgroup id='8'><m:color color='#0000FF'/></m:colorgroup>"
                     "<basematerials id='9'><base name='red' displaycolor='#FF0000'/></basematerials>" +
                         objects + "</resources><build>" + items + "</build></model>"}}));
  REQUIRE(model.parts.size() == 4);
  for (size_t i = 0; i < 4; ++i) CHECK((model.parts[i].material.diffuse == Color{1, 0, 0}) == (i % 2 == 1));
}

TEST_CASE_METHOD(ModelFolder, "what assimp cannot read is refused by name") {
  CHECK_THROWS_WITH(load_as("m.fbx", "<html>Not found</html>"),
                    ContainsSubstring("m.fbx: assimp cannot read it"));
  CHECK_THROWS_WITH(load_as("m.3mf", "version https://git-lfs.github.com/spec/v1"),
                    ContainsSubstring("Git LFS"));
  for (const char* name : {"a.3MF", "a.fbx", "a.Stl", "a.x"}) CHECK(is_model_file(name));
  for (const char* name : {"a.json", "a.xml", "a.png", "a.mtl", "fbx", "a."})
    CHECK_FALSE(is_model_file(name));
}

}  // namespace
}  // namespace rastrum::test
