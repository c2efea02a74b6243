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

TEST_CASE_METHOD(MaterialFolder, "d wins over Tr, and a lone Tr 1 is opaque") {
  const auto [statements, opacity] = GENERATE(table<std::string, float>(
      {{"d 0.5", 0.5}, {"d 0", 0}, {"Tr 0.25", 0.75}, {"Tr 1", 1}, {"d 1\nTr 1", 1}, {"Tr 0.5\nd 1", 1}}));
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
  write("model/m.mtl", "newmtl a\nmap_Kd gone.png\nnewmtl b\nmap_Kd gone.png\nnewmtl c\nmap_Kd broken.png\n");
  const auto [library, first, second, message] =
      GENERATE(table<std::string, std::string, std::string, std::string>(
          {{"m.mtl", "a", "b", "m.mtl:2: cannot find \"gone.png\""},
           {"m.mtl", "c", "c", "broken.png: not a PNG"},
           {"m.mtl", "x", "x", "m.obj:2: no material library defines \"x\""},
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
