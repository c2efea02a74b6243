#include <rastrum/math/transform.h>
#include <rastrum/scenes/load.h>

#include "gltf_file.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

// The triangle with one material. Textures 0 and 1 show a.png, the latter through a sampler.
struct PaintedGltf : GltfFile {
  PaintedGltf() {
    write_image("model/a.png");
    accessor<float>({0, 1, 1, 1, 0, 0}, 2);
    accessor<float>({0.5, 0.25, 0.5, 0.25, 0.5, 0.25}, 2);
  }

  Part paint(const std::string& material,
             std::string_view attributes = R"("POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_3": 2)") {
    return model(fmt::format(R"("attributes": {{{}}}, "material": 0)", attributes),
                 R"("nodes": [{"mesh": 0}], "materials": [{)" + material + R"(}],
        "images": [{"uri": "a.png"}, {"uri": "gone.png"}, {"bufferView": 0}],
        "samplers": [{"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648}],
        "textures": [{"source": 0}, {"source": 0, "sampler": 0}, {"source": 1}, {"source": 2}])")
        .parts.at(0);
  }
};

TEST_CASE_METHOD(GltfFile, "the default scene's nodes share meshes, as the input and in a scene file") {
  const auto file =
      write("m.glb", glb(kTriangle, R"("scene": 1, "scenes": [{"nodes": [3]}, {"nodes": [0, 2]}], "nodes": [
      {"name": "arm", "translation": [1, 2, 3], "rotation": [0, 0, 1, 1], "scale": [2, 1, 1], "children": [1]},
      {"mesh": 0, "translation": [1, 0, 0]},
      {"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 7, 8, 9, 1]}, {"mesh": 0}])"));
  const auto scene_file = write("s.json", R"({"materials": {"red": {"diffuse": [1, 0, 0]}},
      "meshes": {"m": {"file": "m.glb"}}, "nodes": [{"mesh": "m", "material": "red"}]})");
  for (const auto& input : {file, scene_file}) {
    Assets assets;
    const Scene scene = load_scene(input, assets);
    std::vector<Draw> draws;
    for_each_draw(scene.nodes, [&](const Draw& draw) { draws.push_back(draw); });
    REQUIRE(draws.size() == 2);
    CHECK(draws[0].mesh == draws[1].mesh);
    CHECK((transform_point(draws[0].model, {0, 0, 0}) - Vec3(1, 4, 3)).norm() < 1e-12);
    CHECK((transform_point(draws[1].model, {0, 0, 0}) == Vec3(7, 8, 9)));
    CHECK(draws[1].material->diffuse == (input == file ? Color{1, 1, 1} : Color{1, 0, 0}));
    CHECK(scene.nodes.at(0).children.at(0).name == "arm");
  }
}

TEST_CASE_METHOD(GltfFile, "a node tree with a cycle, or past a limit, is refused") {
  const auto chain = [&](int length, std::string_view children) {
    std::string nodes = R"("scenes": [{"nodes": [0]}], "nodes": [)";
    for (int i = 1; i < length; ++i)
      nodes += R"({"children": [)" + fmt::format(fmt::runtime(children), i) + "]}, ";
    return model(kTriangle, nodes + R"({"mesh": 0}])");
  };
  CHECK(chain(512, "{0}").parts.size() == 1);
  CHECK_THROWS_WITH(chain(513, "{0}"), ContainsSubstring("more than 512 levels"));
  CHECK_THROWS_WITH(chain(3, "{0}, 0"), ContainsSubstring("nodes[0]: this node is its own ancestor"));
  accessors[0] = R"({"componentType": 5126, "type": "VEC3", "count": 40000000})";
  CHECK_THROWS_WITH(chain(9, "{0}, {0}"), ContainsSubstring("in its instances"));
}

TEST_CASE_METHOD(GltfFile, "cameras keep the file's order, and stand where their nodes put them") {
  const Model read = model(kTriangle, R"("cameras": [
      {"type": "perspective", "perspective": {"yfov": 1, "znear": 0.5}},
      {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 3, "znear": 0, "zfar": 9}}],
      "nodes": [{"mesh": 0, "camera": 1}, {"camera": 0, "translation": [0, 0, -4], "rotation": [0, 1, 0, 0],
                "scale": [5, 5, 5]}])");
  REQUIRE(read.cameras.size() == 2);
  const Camera &first = read.cameras[0], &second = read.cameras[1];
  CHECK((first.eye == Vec3(0, 0, -4) && first.target == Vec3(0, 0, -3) && first.up == Vec3(0, 1, 0)));
  CHECK(first.fov == Approx(57.29578));
  CHECK((first.near == 0.5 && !first.far));
  CHECK((second.projection == Camera::Projection::kOrthographic && second.height == 6 && second.far == 9));
}

TEST_CASE_METHOD(GltfFile, "lights keep their ratios, and are exposed for the model whatever their unit") {
  const auto lit = [&](const std::string& lights) {
    return model(kTriangle,
                 R"("extensions": {"KHR_lights_punctual": {"lights": [)" + lights + R"(]}}, "nodes": [
        {"mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"translation": [0.5, 0.5, 10], "extensions": {"KHR_lights_punctual": {"light": 1}}}])")
        .lights;
  };
  const auto sun = [&](double lux) {
    return lit(fmt::format(
        R"({{"type": "directional", "intensity": {}}}, {{"type": "point", "intensity": 0}})", lux));
  };
  REQUIRE(sun(683).size() == 1);
  CHECK(sun(683)[0].color[0] == Approx(1));
  CHECK(sun(2.356194).at(0).color[0] == Approx(0.75));
  CHECK(sun(0.01).at(0).color[0] == Approx(0.5));

  const std::vector<Light> both = lit(R"({"type": "directional", "intensity": 300, "color": [1, 0.5, 0]},
      {"type": "spot", "intensity": 10000, "range": 40, "spot": {"innerConeAngle": 0.5235988}})");
  REQUIRE(both.size() == 2);
  CHECK(both[0].color[1] == Approx(0.375));
  const Light& spot = both[1];
  CHECK(spot.color[0] == Approx(25));
  CHECK((spot.attenuation == Float3{0, 0, 1} && spot.range == 40.0F && spot.cutoff == 45));
  CHECK(spot.inner_cutoff.value_or(0) == Approx(30));
  CHECK((spot.position == Vec3(0.5, 0.5, 10) && spot.direction == Vec3(0, 0, -1)));
}

TEST_CASE_METHOD(PaintedGltf, "a material's factors, sides and alpha mode") {
  const Material plain = paint("").material;
  CHECK((plain.physical->metallic == 1 && plain.physical->roughness == 1 && plain.cull == Cull::kBack));
  CHECK((plain.blend == Blend::kNone && plain.alpha_cutoff == 0));
  CHECK(warnings.empty());  // No image is opened unless it is used.

  const NamedMaterial full = paint(R"("name": "glass", "doubleSided": true, "alphaMode": "BLEND",
      "pbrMetallicRoughness": {"baseColorFactor": [1.0001, 0.5, 0, 0.25], "metallicFactor": 0, "roughnessFactor": 0.5},
      "emissiveFactor": [0, 0.5, 1], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}})")
                                 .material;
  CHECK((full.name == "glass" && full.cull == Cull::kNone && full.blend == Blend::kAlpha));
  CHECK((full.diffuse == Color{1, 0.5, 0} && full.opacity == 0.25 && full.emissive == Color{0, 2, 4}));
  CHECK((full.physical->metallic == 0 && full.physical->roughness == 0.5));
  CHECK(paint(R"("alphaMode": "MASK")").material.alpha_cutoff == 0.5);

  const Material unlit =
      paint(R"("emissiveFactor": [1, 1, 1], "extensions": {"KHR_materials_unlit": {}})").material;
  CHECK((unlit.shading == Shading::kUnlit && unlit.physical && unlit.emissive == Color{0, 0, 0}));
}

TEST_CASE_METHOD(PaintedGltf, "the five maps get their samplers, encodings and texture coordinates") {
  const Part part = paint(R"("emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0},
      "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 1}},
      "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 1, "texCoord": 3, "strength": 0.5})");
  const PhysicalSurface& surface = *part.material.physical;
  REQUIRE((part.material.texture && surface.normal_map.texture && surface.occlusion_map.texture));
  CHECK((part.material.texture->sampling().srgb && !surface.normal_map.texture->sampling().srgb));
  CHECK(surface.emissive_map.texture == part.material.texture);
  CHECK(surface.metallic_roughness_map.texture == surface.occlusion_map.texture);
  CHECK((surface.normal_scale == 2 && surface.occlusion_strength == 0.5 &&
         surface.occlusion_map.mapping.set == 1));
  const Sampling& sampling = surface.occlusion_map.texture->sampling();
  CHECK((!sampling.smooth_magnified && sampling.smooth_minified &&
         sampling.mipmaps == Sampling::Mipmaps::kNearest));
  CHECK((sampling.wrap_u == Wrap::kClamp && sampling.wrap_v == Wrap::kMirror));
  CHECK(part.mesh->data().uvs == std::vector<Float2>{{0, 0}, {1, 0}, {0, 1}});
  CHECK(part.mesh->data().second_uvs == std::vector<Float2>(3, {0.5, 0.75}));
}

TEST_CASE_METHOD(PaintedGltf, "a texture transform scales, then rotates, then offsets") {
  const Part part = paint(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions":
      {"KHR_texture_transform": {"texCoord": 3, "scale": [2, 8], "rotation": 1.57079632679, "offset": [10, 20]}}}})");
  // In the file's terms, (0.5, 0.25) becomes (1, 2), then (2, -1), then (12, 19).
  const auto [u, v] = part.mesh->data().uvs.at(0);
  const auto& [to_u, to_v] = part.material.texture_mapping.matrix;
  CHECK(to_u[0] * u + to_u[1] * v + to_u[2] == Approx(12));
  CHECK(to_v[0] * u + to_v[1] * v + to_v[2] == Approx(1 - 19));
}

TEST_CASE_METHOD(PaintedGltf,
                 "a normal map gets the file's tangents, or new ones that split where it is mirrored") {
  accessor<float>({0, 0, 0, 0, 1, 0, -1, 0, 0, 1, 0, 0}, 3);
  accessor<float>({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 3);
  accessor<float>({0, 1, 0, 0, 1, 1, 1, 1}, 2);
  accessor<float>({0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1}, 4);
  accessor<uint8_t>({0, 1, 2, 0, 3, 1}, 1);
  const auto tangents = [&](std::string_view more) {
    const std::string primitive = fmt::format(
        R"("attributes": {{"POSITION": 3, "NORMAL": 4, "TEXCOORD_0": 5{}}}, "indices": 7, "material": 0)",
        more);
    return at_corners(mesh(primitive, R"("nodes": [{"mesh": 0}], "images": [{"uri": "a.png"}],
        "textures": [{"source": 0}], "materials": [{"normalTexture": {"index": 0}}])"),
                      &MeshData::tangents);
  };
  const Float4 left{-1, 0, 0, -1}, right{1, 0, 0, 1};
  CHECK(tangents("") == std::vector{left, left, left, right, right, right});
  CHECK(tangents(R"(, "TANGENT": 6)") == std::vector<Float4>(6, {0, 1, 0, -1}));
}

TEST_CASE_METHOD(PaintedGltf,
                 "a missing or unreadable image gives one warning, and a surface that still reads") {
  const Material material = paint(R"("emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 2},
      "pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 2}})")
                                .material;
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings[0], ContainsSubstring("gone.png"));
  CHECK((material.emissive == Color{0, 0, 0} && material.physical->metallic == 0));
  CHECK_THROWS_WITH(open("model/m.glb", read("model/m.glb"), {.strict = true}),
                    ContainsSubstring("gone.png"));

  CHECK(!paint(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 3}})").material.texture);
  CHECK_THAT(warnings.at(0), ContainsSubstring("m.glb: images[2]: not a PNG"));
}

}  // namespace
}  // namespace rastrum::test
