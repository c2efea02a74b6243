#include <sys/stat.h>

#include "model_folder.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

const std::string kFace = kThreeVertices + "vt 1 1\nf 1/1 2/1 3/1\n";

struct MaterialFolder : ModelFolder {
  MaterialFolder() { write_image("model/t.png"); }

  // The one part of a model whose material has these statements.
  Part part(const std::string& statements, const AssetPolicy& policy = {}) {
    write("model/m.mtl", "newmtl a\n" + statements);
    return load("mtllib m.mtl\nusemtl a\n" + kFace, policy).parts.at(0);
  }
  Material material(const std::string& statements) { return part(statements).material; }

  // The red, green, blue and alpha of a texture with one texel.
  std::array<int, 4> texel(const std::string& statements) {
    const std::shared_ptr<const Texture> texture = material(statements).texture;
    REQUIRE(texture);
    const Texture::TexelPair& pair = texture->pairs()[texture->levels().first[0] + 4];
    return {pair[0], pair[4], pair[2], pair[6]};
  }
};

TEST_CASE_METHOD(MaterialFolder, "MTL colours are read in every form") {
  CHECK(material("Kd .5").diffuse == Color{0.5, 0.5, 0.5});
  CHECK(material("KD 0,25 0,5 2 # too blue").diffuse == Color{0.25, 0.5, 1});
  CHECK(material("Ke 1 0 0").emissive == Color{1, 0, 0});
  CHECK(material("Ks 1 1 0\nNs 80").specular == Color{1, 1, 0});
  CHECK(material("Ks 1 1 0\nNs 80").shininess == 80);
  CHECK(material("Ks 1 1 1\nillum 1").specular == Color{0, 0, 0});
  CHECK(material("Ks 1 1 1\nNs 0").specular == Color{0, 0, 0});
  CHECK_THROWS_WITH(material("Kd red"), ContainsSubstring("m.mtl:2: \"red\" is not a number"));
  CHECK_THROWS_WITH(material("Kd 1 1"), ContainsSubstring("m.mtl:2: Kd needs 1 or 3 numbers"));
}

TEST_CASE_METHOD(MaterialFolder, "a colour in CIE XYZ is converted") {
  // The second is sRGB's red at half strength, over the coordinates of its white.
  const auto [statement, rgb] = GENERATE(table<std::string, Color>(
      {{"Kd xyz 0.5", {0.5, 0.5, 0.5}}, {"Kd XYZ 0.21695 0.1063 0.00886", {0.5, 0, 0}}}));
  for (int i = 0; i < 3; ++i) CHECK(material(statement).diffuse[i] == Approx(rgb[i]).margin(1e-3));
}

TEST_CASE_METHOD(MaterialFolder, "-mm rescales a map, and -imfchan picks the channel of map_d") {
  const auto [statements, rgba] = GENERATE(table<std::string, std::array<int, 4>>({
      {"map_Kd t.png", {200, 100, 50, 255}},
      {"map_Kd -mm 0.2 0.5 t.png", {151, 101, 76, 255}},
      {"map_Kd -mm 0.4 t.png", {255, 202, 152, 255}},
      {"map_Kd -mm 0.4 t.png\nmap_Kd t.png", {200, 100, 50, 255}},
      {"map_d t.png", {255, 255, 255, 117}},
      {"map_d -imfchan r t.png", {255, 255, 255, 200}},
      {"map_d -imfchan g -mm 1 -1 t.png", {255, 255, 255, 155}},
      {"map_Kd t.png\nmap_d t.png", {200, 100, 50, 255}},
      {"map_Kd t.png\nmap_d -imfchan b t.png", {200, 100, 50, 50}},
  }));
  CAPTURE(statements);
  CHECK(texel(statements) == rgba);
}

TEST_CASE_METHOD(MaterialFolder,
                 "a face without texture coordinates has its material's colour and no texture") {
  write("model/m.mtl", "newmtl a\nKd 1 0 0\nmap_Kd t.png\n");
  const Model model = load("mtllib m.mtl\nusemtl a\n" + kFace + "f 1 2 3\nf 1/1 2/1 3/1\n");
  REQUIRE(model.parts.size() == 2);
  CHECK(model.parts[0].material.texture);
  CHECK(model.parts[0].face_numbers == std::vector<uint32_t>{0, 2});
  CHECK(!model.parts[1].material.texture);
  CHECK(model.parts[1].material.diffuse == Color{1, 0, 0});
}

TEST_CASE_METHOD(MaterialFolder, "d wins over Tr, and a lone Tr 1 is opaque") {
  const auto [statements, opacity] = GENERATE(table<std::string, float>({{"d 0.5", 0.5},
                                                                         {"d 0", 0},
                                                                         {"d -halo 0.25", 0.5},
                                                                         {"Tr 0.25", 0.75},
                                                                         {"Tr 1", 1},
                                                                         {"d 1\nTr 1", 1},
                                                                         {"Tr 0.5\nd 1", 1}}));
  CHECK(material(statements).opacity == opacity);
  CHECK(material(statements).blend == (opacity < 1 ? Blend::kAlpha : Blend::kNone));
}

TEST_CASE_METHOD(MaterialFolder, "a texture shows at full strength under a black or absent Kd") {
  CHECK(material("map_Kd t.png").diffuse == Color{1, 1, 1});
  CHECK(material("Kd 0 0 0\nmap_Kd t.png").diffuse == Color{1, 1, 1});
  CHECK(material("map_Kd t.png\nKd 0.5").diffuse == Color{0.5, 0.5, 0.5});
}

TEST_CASE_METHOD(MaterialFolder, "map options stand on either side of the name, and may leave numbers out") {
  const Part textured =
      part(GENERATE("map_Kd -s 3 2 1 -o 0.5 0 0 -clamp on t.png", "map_Kd -s 3 2 -o 0,5 t.png -clamp on",
                    "map_kd -blendu off t.png -bm 1 -o .5 -clamp on -s 3 2"));
  REQUIRE(textured.material.texture);
  CHECK(textured.material.texture->sampling().wrap_u == Wrap::kClamp);
  CHECK(textured.mesh->data().uvs.at(0) == Float2{3.5, 2});
}

TEST_CASE_METHOD(MaterialFolder, "a texture's alpha, or map_d, makes a cut-out or a blend") {
  write_image("model/leaf.png", {{0, 0, 0, 0}, {0, 0, 0, 255}});
  write_image("model/glass.png", {{0, 0, 0, 90}});
  write_image("model/mask.png", {{0, 0, 0, 255}, {255, 255, 255, 255}});
  write_image("model/unfilled.png", {{9, 9, 9, 0}});
  CHECK(material("map_Kd t.png").alpha_cutoff == 0);
  CHECK(material("map_Kd unfilled.png").alpha_cutoff == 0);
  CHECK(material("map_Kd leaf.png").alpha_cutoff == 0.5);
  CHECK(material("map_d mask.png").alpha_cutoff == 0.5);
  CHECK(material("map_Kd glass.png").blend == Blend::kAlpha);
  CHECK(material("map_Kd t.png\nmap_d glass.png").blend == Blend::kAlpha);
}

TEST_CASE_METHOD(MaterialFolder, "names may hold spaces and '#', and every library is read") {
  write("model/first set.mtl", "newmtl Material #1\nKd 1 0 0\n");
  write("model/second.mtl", "newmtl Material #2\nKd 0 1 0\n");
  const Model model = load("mtllib first set.mtl second.mtl\nusemtl Material #2\n" + kFace +
                           "usemtl material #1 # red\nf 1 2 3\n");
  CHECK(model.parts.at(0).material.diffuse == Color{0, 1, 0});
  CHECK(model.parts.at(1).material.diffuse == Color{1, 0, 0});
  CHECK(warnings.empty());
}

TEST_CASE_METHOD(MaterialFolder, "a texture is found however another machine named it") {
  write_image("model/maps/Old Oak.png");
  write_image("model/textures/pine.png");
  const std::string name =
      GENERATE("maps/Old Oak.png", ".\\maps\\Old Oak.png", "MAPS/old oak.PNG", "\"maps/Old Oak.png\"",
               "D:\\work\\maps\\Old Oak.png", "/home/artist/t.png", "../../t.png", "pine.png");
  CAPTURE(name);
  CHECK(material("map_Kd " + name).texture);
  CHECK(warnings.empty());
}

TEST_CASE_METHOD(MaterialFolder, "a model reads nothing outside its folder unless the asset root allows it") {
  write_image("outside.png");
  std::filesystem::create_symlink("../outside.png", path() / "model/link.png");
  const std::string name = GENERATE(as<std::string>(), "../outside.png", "link.png", "");
  const std::string statement = "map_Kd " + (name.empty() ? (path() / "outside.png").string() : name);
  CHECK(!material(statement).texture);
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], ContainsSubstring("--asset-root"));
  CHECK(part(statement, {.root = path()}).material.texture);
}

TEST_CASE_METHOD(MaterialFolder, "what is missing costs one warning, or an error if strict") {
  write("model/broken.png", "not an image");
  REQUIRE(mkfifo((path() / "model/pipe.mtl").c_str(), 0600) == 0);
  write("model/m.mtl", "newmtl a\nmap_Kd gone.png\nnewmtl b\nmap_Kd gone.png\nnewmtl c\nmap_Kd broken.png\n");
  const auto [library, first, second, message] =
      GENERATE(table<std::string, std::string, std::string, std::string>(
          {{"m.mtl", "a", "b", "m.mtl:2: cannot find \"gone.png\""},
           {"m.mtl", "c", "c", "broken.png: not a PNG"},
           {"m.mtl", "x", "x", "m.obj:2: no material library defines \"x\""},
           {"pipe.mtl", "a", "b", "m.obj:1: \"pipe.mtl\" is a pipe or a device"},
           {"gone.mtl", "a", "b", "m.obj:1: cannot find \"gone.mtl\""}}));
  const std::string obj =
      "mtllib " + library + "\nusemtl " + first + "\n" + kFace + "usemtl " + second + "\nf 1 2 3\n";
  CHECK(!load(obj).parts.empty());
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], ContainsSubstring(message));
  CHECK_THROWS_WITH(load(obj, {.strict = true}), ContainsSubstring(message));
}

}  // namespace
}  // namespace rastrum::test
