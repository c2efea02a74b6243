#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/gltf/tangents.h>
#include <rastrum/scenes/gltf/uri.h>

#include "gltf_file.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

using Positions = std::vector<Float3>;
using Indices = std::vector<uint32_t>;

const Positions kCorners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

Positions corners_of(const MeshData& mesh) { return at_corners(mesh, &MeshData::positions); }

TEST_CASE_METHOD(GltfFile, "a buffer may be a GLB chunk, a data URI, or a file named as exporters name it") {
  CHECK(corners_of(mesh(kTriangle)) == kCorners);
  const auto read_from = [&](std::string_view uri, const std::string& mark = "") {
    return corners_of(open("model/M.GLTF", mark + json(kTriangle, kOneNode, uri)).parts.at(0).mesh->data());
  };
  CHECK(read_from("data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA") ==
        kCorners);
  write("model/a b+100%.bin", buffer + "padding");
  CHECK(read_from("a%20b%2B100%25.bin") == kCorners);
  CHECK(read_from(R"(C:\\work\\A B+100%.BIN)", "\xEF\xBB\xBF") == kCorners);

  write("outside.bin", buffer);
  CHECK_THROWS_WITH(read_from("..%2Foutside.bin"), ContainsSubstring("--asset-root"));
  CHECK_THROWS_WITH(read_from("data:;base64,A!"), ContainsSubstring("buffers[0].uri: invalid base64"));
}

TEST_CASE("a data URI may be percent-encoded, unpadded, broken into lines, or longer than a piece") {
  const auto decoded = [](const std::string& uri) {
    const std::string quoted = '"' + uri + '"';
    const JsonDocument document(Text(Bytes(quoted.begin(), quoted.end()), "uri"));
    REQUIRE(gltf::is_data_uri(document.root().string()));
    const Bytes bytes = gltf::decode_data_uri(document.root());
    return std::string(bytes.begin(), bytes.end());
  };
  for (const char* uri : {"data:;base64,YT4+Pw==", "DATA:a/b;BASE64,YT4+Pw",
                          R"( data:;base64,YT\r\n4%2B Pw%3D%3d\t)", "data:,a%3e>?"})
    CHECK(decoded(uri) == "a>>?");
  CHECK(decoded("data:,%00a") == std::string("\0a", 2));
  CHECK(decoded("data:;base64,").empty());
  std::string digits, text;
  for (int i = 0; i < 40'000; ++i) {
    digits += i % 7 == 0 ? "YWJj" : "eHl6";
    text += i % 7 == 0 ? "abc" : "xyz";
  }
  CHECK((decoded("data:;base64," + digits + "YWI=") == text + "ab"));
  for (const std::string& broken : {digits + "Y", "YQ==" + digits, std::string("YQ==YQ==")})
    CHECK_THROWS_WITH(decoded("data:;base64," + broken), ContainsSubstring("invalid base64"));
  CHECK(gltf::path_of_uri(" a\tb%20c%00%zz.png\n") == "ab c?%zz.png");
}

TEST_CASE_METHOD(GltfFile, "the last of two equal keys counts, and a buffer without data may go unused") {
  CHECK(mesh(kTriangle + R"(, "mode": 1, "mode": 0)").topology == Topology::kPoints);
  const std::string rest = R"("nodes": [{"mesh": 0}], "buffers": [{"byteLength": 36}, {"byteLength": 36}])";
  CHECK(corners_of(mesh(kTriangle, rest)) == kCorners);
  views[0] = R"({"buffer": 1, "byteLength": 36})";
  CHECK_THROWS_WITH(mesh(kTriangle, rest), ContainsSubstring(R"(buffers[1]: it has no "uri")"));
}

TEST_CASE_METHOD(GltfFile, "versions are compared as numbers, and minVersion decides if there is one") {
  const auto with = [&](std::string_view asset) {
    return model(kTriangle, fmt::format(R"({}, "asset": {{{}}})", kOneNode, asset)).parts.size();
  };
  CHECK(with(R"("version": "2.10")") == 1);
  CHECK(with(R"("version": "3.0", "minVersion": "2.0")") == 1);
  CHECK_THROWS_WITH(with(R"("version": "20.0")"), ContainsSubstring("only glTF 2"));
  CHECK_THROWS_WITH(with(R"("version": "2.1", "minVersion": "2.1")"), ContainsSubstring("only 2.0"));
  CHECK_THROWS_WITH(with(R"("version": "10.0", "minVersion": "10.0")"), ContainsSubstring("only 2.0"));
}

TEST_CASE_METHOD(GltfFile, "every truncation of a GLB file is refused") {
  const std::string whole = glb(kTriangle);
  for (size_t size = 0; size < whole.size(); ++size)
    CHECK_THROWS_AS(open("m.glb", whole.substr(0, size)), Error);
}

TEST_CASE_METHOD(GltfFile, "glTF 1, and a required extension that we lack, are refused by name") {
  CHECK_THROWS_WITH(open("m.gltf", R"({"asset": {"version": "1.0"}})"), ContainsSubstring("only glTF 2"));
  CHECK_THROWS_WITH(open("m.glb", glb(kTriangle).replace(4, 1, "\1")), ContainsSubstring("only glTF 2"));
  CHECK_THROWS_WITH(model(kTriangle, R"("extensionsRequired": ["KHR_mesh_quantization", "EXT_other"])"),
                    ContainsSubstring("EXT_other"));
  CHECK(model(kTriangle, R"("extensionsUsed": ["EXT_other"], "nodes": [{"mesh": 0}])").parts.size() == 1);
}

TEST_CASE_METHOD(GltfFile, "every primitive mode becomes a list") {
  accessor<float>({0, 0, 0, 1, 0, 0, 2, 1, 0, 3, 3, 0}, 3);
  const std::vector<Indices> expected{{0, 1, 2, 3},       {0, 1, 2, 3}, {0, 1, 1, 2, 2, 3, 3, 0},
                                      {0, 1, 1, 2, 2, 3}, {0, 1, 2},    {0, 1, 2, 2, 1, 3},
                                      {0, 1, 2, 0, 2, 3}};
  for (size_t mode = 0; mode < expected.size(); ++mode) {
    const MeshData read = mesh(fmt::format(R"("attributes": {{"POSITION": 1}}, "mode": {})", mode));
    Indices order;
    for (const Float3& corner : corners_of(read)) order.push_back(static_cast<uint32_t>(corner[0]));
    CHECK(order == expected[mode]);
    CHECK(read.topology == (mode == 0  ? Topology::kPoints
                            : mode < 4 ? Topology::kLines
                                       : Topology::kTriangles));
  }
}

TEST_CASE_METHOD(GltfFile, "accessors may be interleaved, quantized, normalized or sparse") {
  view<int16_t>({0, 0, 0, 0, -32768, 0, 5, 0, 0, 0, 32767, 0, 0, -7, 0, 0, 0, -32767},
                R"(, "byteStride": 12)");
  accessor(R"("bufferView": 1, "componentType": 5122, "type": "VEC3", "count": 3)");
  accessor(
      R"("bufferView": 1, "byteOffset": 6, "componentType": 5122, "type": "VEC3", "count": 3, "normalized": true)");
  accessor<uint8_t>({255, 0, 0, 0, 51, 0, 0, 0, 0}, 3, R"(, "normalized": true)");
  const MeshData read = mesh(R"("attributes": {"POSITION": 1, "NORMAL": 2, "COLOR_0": 3})");
  CHECK(read.positions == Positions{{0, 0, 0}, {5, 0, 0}, {0, -7, 0}});
  CHECK(read.normals == Positions{{0, -1, 0}, {0, 1, 0}, {0, 0, -1}});
  CHECK(read.colors == std::vector<Float4>{{1, 0, 0, 1}, {0, 0.2F, 0, 1}, {0, 0, 0, 1}});

  view<uint8_t>({2});
  view<float>({4, 5, 6});
  const std::string sparse = R"("componentType": 5126, "type": "VEC3", "count": 3, "sparse": {"count": 1,
      "indices": {"bufferView": 3, "componentType": 5121}, "values": {"bufferView": 4}})";
  accessor(sparse + R"(, "bufferView": 0)");
  accessor(sparse);
  CHECK(corners_of(mesh(R"("attributes": {"POSITION": 4})")) == Positions{{0, 0, 0}, {1, 0, 0}, {4, 5, 6}});
  CHECK(corners_of(mesh(R"("attributes": {"POSITION": 5})")) == Positions{{0, 0, 0}, {0, 0, 0}, {4, 5, 6}});
}

TEST_CASE_METHOD(GltfFile, "indices, offsets and counts are checked, and the message gives the place") {
  accessor<uint16_t>({0, 1, 3}, 1);
  accessor(R"("bufferView": 0, "byteOffset": 4, "componentType": 5126, "type": "VEC3", "count": 3)");
  accessor<float>({0, 0, 1}, 3);
  accessor(R"("componentType": 5126, "type": "VEC3", "count": 60000000)");
  accessor(R"("componentType": 5126, "type": "VEC3", "count": 3, "sparse": {"count": 3,
      "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0}})");
  accessor(R"("bufferView": 3, "componentType": 5126, "type": "VEC3", "count": 3)");
  views.emplace_back(R"({"buffer": 0, "byteOffset": 40, "byteLength": 36})");
  const auto refuses = [&](const std::string& primitive, const std::string& message) {
    CHECK_THROWS_WITH(model(primitive), ContainsSubstring(message));
  };
  refuses(kTriangle + R"(, "indices": 1)", "m.glb: meshes[0].primitives[0].indices: index 3 is out of range");
  refuses(kTriangle + R"(, "material": 0)", "material: there is no materials[0]");
  refuses(R"("attributes": {"POSITION": 9})", "POSITION: there is no accessors[9]");
  refuses(R"("attributes": {"POSITION": 1})", "POSITION: the accessor is a SCALAR");
  refuses(R"("attributes": {"POSITION": 2})", "accessors[2]: it ends at byte 40");
  refuses(R"("attributes": {"POSITION": 0, "NORMAL": 3})", "NORMAL: it has 1 elements");
  refuses(R"("attributes": {"POSITION": 4})", "accessors[4]: without a buffer view");
  refuses(R"("attributes": {"POSITION": 5})", "sparse.indices: index 3 is out of range");
  refuses(R"("attributes": {"POSITION": 6})", "bufferViews[3]: it ends at byte 76");
  refuses(R"("attributes": {})", "nothing to draw");
}

TEST_CASE_METHOD(GltfFile,
                 "triangles without normals are flat, and vertices that no index names are dropped") {
  accessor<float>({0, 0, 0, 4, 0, 0, 0, 4, 0, 0, -4, -3, 99, 99, 99}, 3);
  accessor<uint8_t>({0, 1, 2, 1, 0, 3}, 1);
  const MeshData read = mesh(R"("attributes": {"POSITION": 1}, "indices": 2)");
  const Float3 first{0, 0, 1}, second{0, -0.6F, 0.8F};
  CHECK(at_corners(read, &MeshData::normals) == Positions{first, first, first, second, second, second});
  CHECK(mesh(R"("attributes": {"POSITION": 1}, "indices": 2, "mode": 1)").positions.size() == 4);
}

TEST_CASE_METHOD(GltfFile, "normals that are zero or not numbers are replaced") {
  accessor<float>({0, 0, 1, NAN, 0, 0, 0, 0, 1}, 3);
  accessor<float>({0, 0, 1, 0, 0, 0, 0, 0, 1}, 3);
  for (const int normals : {1, 2}) {
    const MeshData read = mesh(fmt::format(R"("attributes": {{"POSITION": 0, "NORMAL": {}}})", normals));
    CHECK(at_corners(read, &MeshData::normals) == Positions(3, {0, 0, 1}));
  }
}

TEST_CASE_METHOD(GltfFile, "a far-off primitive is recentred, and faces are counted through a mesh") {
  accessor<float>({4e6, 0, 0, 4e6 + 2, 0, 0, 4e6, 1, 0}, 3);
  const Model read = model(kTriangle + R"(}, {"attributes": {"POSITION": 1})");
  REQUIRE(read.parts.size() == 2);
  CHECK(corners_of(read.parts[1].mesh->data()) == Positions{{-1, 0, 0}, {1, 0, 0}, {-1, 1, 0}});
  CHECK(read.parts[1].mesh->data().origin == Double3{4e6 + 1, 0, 0});
  CHECK(read.parts[1].face_number(0) == 1);
}

TEST_CASE_METHOD(GltfFile, "morph targets take each node's weights") {
  accessor<float>({0, 0, 2, 0, 0, 4, 0, 0, 0}, 3);
  const Model read = model(kTriangle + R"(, "targets": [{"POSITION": 0}, {"POSITION": 1}])",
                           R"("nodes": [{"mesh": 0, "weights": [1, 0.5]}, {"mesh": 0}])");
  REQUIRE(read.parts.size() == 2);
  CHECK(corners_of(read.parts[0].mesh->data()) == Positions{{0, 0, 1}, {2, 0, 2}, {0, 2, 0}});
  CHECK(corners_of(read.parts[1].mesh->data()) == kCorners);
}

TEST_CASE_METHOD(GltfFile, "morph targets move texture coordinates, and colours within their range") {
  write_image("model/t.png");
  accessor<float>({0, 0, 1, 0, 0, 0.5F}, 2);
  accessor<float>({1, 0, 0, 0.25F, 0, 0.25F, 0, 0.25F, 0, 0, 0.5F, 0.25F}, 4);
  const std::string rest = R"("nodes": [{"mesh": 0, "weights": [1, 0.5]}], "images": [{"uri": "t.png"}],
      "textures": [{"source": 0}], "materials": [{"occlusionTexture": {"index": 0, "texCoord": 1}}])";
  const MeshData read = mesh(R"("attributes": {"POSITION": 0, "TEXCOORD_1": 1, "COLOR_0": 2}, "material": 0,
      "targets": [{"COLOR_0": 2}, {"TEXCOORD_1": 1, "COLOR_0": 0}])",
                             rest);
  CHECK(read.uvs == std::vector<Float2>{{0, 1}, {1.5F, 1}, {0, 0.25F}});
  CHECK(read.colors == std::vector<Float4>{{1, 0, 0, 0.5F}, {0.5F, 0.5F, 0, 0.5F}, {0, 0.5F, 1, 0.5F}});
}

// At the origin, a corner of 90 degrees with u along x meets one of 45 degrees with u along (1, -1). They
// share an edge but no vertex. A third touches them only there.
TEST_CASE("tangents are weighted by angle, and shared across edges only") {
  MeshData fan{
      .positions =
          {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}, {0, 1, 0}, {-1, 1, 0}, {0, -1, 0}, {1, -1, 0}},
      .normals = Positions(8, {0, 0, 1}),
      .uvs = {{0, 0}, {1, 0}, {0, 1}, {0, 0}, {0, 1}, {-1, 0}, {1, 0}, {1, 1}},
      .indices = {0, 1, 2, 3, 4, 5, 0, 6, 7}};
  gltf::add_tangents(fan, {});
  const std::vector<Float4> tangents = at_corners(fan, &MeshData::tangents);
  const double diagonal = 45 * std::sqrt(0.5);
  CHECK(tangents[0][1] / tangents[0][0] == Approx(-diagonal / (90 + diagonal)));
  CHECK(tangents[3] == tangents[0]);
  CHECK(tangents[1] == Float4{1, 0, 0, 1});
  CHECK(tangents[6] == Float4{0, -1, 0, 1});
}

// The second face has two corners at (0, 1), as at a sphere's pole, and the map would turn its tangent round.
// The fourth has no area in the map, and lies between the first and the third.
TEST_CASE("a collapsed face has no say in tangents, and one without a map passes them on") {
  MeshData fan{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}},
               .normals = Positions(6, {0, 0, 1}),
               .uvs = {{0, 0}, {1, 0}, {0, 1}, {2, 2}, {0, 2}, {-1, 2}},
               .indices = {0, 1, 2, 2, 1, 3, 0, 4, 5, 0, 2, 4}};
  gltf::add_tangents(fan, {});
  const std::vector<Float4> tangents = at_corners(fan, &MeshData::tangents);
  CHECK(tangents[1] == Float4{1, 0, 0, 1});
  CHECK(tangents[4] == tangents[1]);
  CHECK(tangents[0][1] / tangents[0][0] == Approx(std::tan(M_PI * 3 / 8)));  // Between (1, 0) and (-1, 1).
  CHECK((tangents[6] == tangents[0] && tangents[9] == tangents[0]));
  CHECK(tangents[5][2] == 0);
}

TEST_CASE_METHOD(GltfFile, "a skinned node sets the winding, and places the primitives that have no joints") {
  write_image("model/t.png");
  const std::string skinned = fmt::format(
      R"("material": 0, "attributes": {{"POSITION": 0, "JOINTS_0": {}, "WEIGHTS_0": {}, "NORMAL": {}, "TANGENT": {}}})",
      accessor(std::vector<uint8_t>(12), 4), accessor<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4),
      accessor<float>({0, 0, 1, 0, 0, 1, 0, 0, 1}, 3),
      accessor<float>({1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1}, 4));
  const Model read = model(skinned + "}, {" + kTriangle, R"("skins": [{"joints": [2]}], "nodes": [
      {"scale": [-1, 1, 1], "children": [1, 2]}, {"mesh": 0, "skin": 0, "translation": [0, 0, 7]}, {}],
      "images": [{"uri": "t.png"}], "textures": [{"source": 0}], "materials": [{"normalTexture": {"index": 0}}])");
  REQUIRE(read.parts.size() == 2);
  for (const Part& part : read.parts) {
    CHECK(corners_of(part.mesh->data()) == Positions{{0, 0, 0}, {0, 1, 0}, {-1, 0, 0}});
    CHECK(part.mesh->data().normals == Positions(3, {0, 0, 1}));
  }
  CHECK(read.parts[0].mesh->data().tangents == std::vector<Float4>(3, {-1, 0, 0, -1}));
  CHECK(read.parts[0].mesh->data().origin == Double3{0, 0, 0});
  CHECK(read.parts[1].mesh->data().origin == Double3{0, 0, 7});
}

TEST_CASE_METHOD(GltfFile, "a skinned mesh follows its joints, and not its own node") {
  accessor<uint8_t>({0, 9, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0}, 4);
  accessor<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.25, 0.25, 0, 0}, 4);
  accessor<float>(
      {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1}, 16);
  const std::string primitive = R"("attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2})";
  const std::string nodes = R"("nodes": [{"mesh": 0, "skin": 0, "translation": [50, 0, 0]},
      {"translation": [0, 3, 0], "children": [2]}, {"translation": [0, 0, 5]}], )";
  const Model read = model(primitive, nodes + R"("skins": [{"joints": [1, 2], "inverseBindMatrices": 3}])");
  CHECK(corners_of(read.parts.at(0).mesh->data()) == Positions{{0, 0, 0}, {1, 0, 4}, {0, 1, 2}});
  CHECK(read.parts[0].mesh->data().origin == Double3{0, 3, 0});
  CHECK((read.nodes.at(0).parts == Indices{0} && read.nodes[0].transform == Mat4::Identity()));
  CHECK_THROWS_WITH(model(primitive, nodes + R"("skins": [{"joints": [1]}])"),
                    ContainsSubstring("names joint 1"));
}

TEST_CASE_METHOD(GltfFile, "Draco data is decoded, or refused by name") {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int color = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
  const std::array<uint8_t, 3> orange{255, 51, 0};
  builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), &kCorners[0], &kCorners[1], &kCorners[2]);
  builder.SetAttributeValuesForFace(color, draco::FaceIndex(0), &orange, &orange, &orange);
  draco::EncoderBuffer encoded;
  REQUIRE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
  view(*encoded.buffer());
  accessor(R"("componentType": 5126, "type": "VEC3", "count": 3)");
  accessor(R"("componentType": 5121, "type": "VEC3", "count": 3, "normalized": true)");
  const auto decode = [&](int buffer_view, int color_id) {
    return mesh(fmt::format(R"("attributes": {{"POSITION": 1, "COLOR_0": 2}}, "extensions":
        {{"KHR_draco_mesh_compression": {{"bufferView": {}, "attributes": {{"POSITION": 0, "COLOR_0": {}}}}}}})",
                            buffer_view, color_id));
  };
  const MeshData read = decode(1, 1);
  CHECK(std::ranges::is_permutation(corners_of(read), kCorners));
  CHECK(read.normals == Positions(3, {0, 0, 1}));
  CHECK(read.colors == std::vector<Float4>(3, {1, 0.2F, 0, 1}));
  CHECK_THROWS_WITH(decode(0, 1), ContainsSubstring("cannot decode the Draco data"));
  CHECK_THROWS_WITH(decode(1, 7), ContainsSubstring("no such attribute"));
}

}  // namespace
}  // namespace rastrum::test
