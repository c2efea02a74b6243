#include <cmath>

#include <rastrum/math/elementary.h>
#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/pipeline/mesh/normals.h>
#include <rastrum/scenes/models/triangulator.h>

#include "model_folder.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

// Two unconnected triangles on the y axis. Their normals lie `angle` apart, on either side of +z.
MeshData roof(double angle, float scale = 1) {
  const auto x = static_cast<float>(scale * cos_degrees(angle / 2));
  const auto z = static_cast<float>(-scale * sin_degrees(angle / 2));
  return {.positions = {{0, 0, 0}, {x, 0, z}, {0, scale, 0}, {0, 0, 0}, {0, scale, 0}, {-x, 0, z}},
          .indices = {0, 1, 2, 3, 4, 5}};
}

std::vector<Float3> normals_for(MeshData mesh) {
  const std::vector<Float3> positions = at_corners(mesh, &MeshData::positions);
  add_normals(mesh);
  REQUIRE(at_corners(mesh, &MeshData::positions) == positions);
  return at_corners(mesh, &MeshData::normals);
}

TEST_CASE("normals are smoothed across a shallow edge, at any scale and across a texture seam") {
  MeshData mesh = roof(30, GENERATE(1e-25F, 1.0F, 1e25F));
  if (GENERATE(false, true)) mesh.uvs = {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}};
  const auto normals = normals_for(mesh);
  for (const int corner : {0, 2, 3, 4}) CHECK(normals[corner][2] == Approx(1));
  CHECK(normals[1][0] == Approx(sin_degrees(15)));
  add_normals(mesh);
  CHECK(mesh.positions.size() == (mesh.uvs.empty() ? 4 : 6));
}

TEST_CASE("normals are not smoothed across a crease") {
  const auto normals = normals_for(roof(50));
  for (int corner = 0; corner < 6; ++corner)
    CHECK(normals[corner][0] == Approx(sin_degrees(corner < 3 ? 25 : -25)));
}

TEST_CASE("a face wound against its neighbour, or copied onto its back, gets the smooth normal reversed") {
  MeshData mesh = roof(30);
  mesh.indices = GENERATE(std::vector<uint32_t>{0, 1, 2, 3, 5, 4},
                          std::vector<uint32_t>{0, 1, 2, 3, 5, 4, 0, 2, 1, 3, 4, 5});
  const auto normals = normals_for(mesh);
  CHECK(normals[0][2] == Approx(1));
  CHECK(normals[3][2] == Approx(-1));
}

TEST_CASE("faces without a finite area get unit normals and spoil no others") {
  MeshData mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 0, -1}, {NAN, 0, 0}, {INFINITY, 1, 0}},
                .indices = {0, 1, 2, 0, 1, 3, 0, 4, 2, 1, 1, 2}};
  add_normals(mesh);
  CHECK(mesh.normals[mesh.indices[0]] == Float3{0, 1, 0});
  for (const auto& [x, y, z] : mesh.normals) CHECK(x * x + y * y + z * z == Approx(1));
}

TEST_CASE("the tip of a cone of 100,000 faces gets the axis as its normal") {
  constexpr uint32_t kFaces = 100'000;
  MeshData cone{.positions = {{0, 0, 1}}};
  for (uint32_t i = 0; i < kFaces; ++i) {
    const double angle = 360.0 * i / kFaces;
    cone.positions.push_back(
        {static_cast<float>(cos_degrees(angle)), static_cast<float>(sin_degrees(angle)), 0});
    cone.indices.insert(cone.indices.end(), {0, i + 1, (i + 1) % kFaces + 1});
  }
  CHECK(normals_for(cone)[0][2] == Approx(1));
}

TEST_CASE("first_equal finds the lowest index of each key") {
  const auto first = first_equal(200'000, [](uint32_t i) { return Key{7, i % 1001, 0}; });
  size_t right = 0;
  for (size_t i = 0; i < first.size(); ++i) right += first[i] == i % 1001 ? 1 : 0;
  CHECK(right == 200'000);
}

TEST_CASE("a polygon's triangles are wound as it is and cover its area, from any first corner") {
  using Outline = std::vector<Double3>;
  auto [outline, area] = GENERATE(table<Outline, double>({
      {{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, 7},  // A U.
      {{{0, 0}, {2, 1}, {4, 0}, {2, 3}}, 4},                                  // A dart.
      {{{0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}},
       3},  // Straight and doubled corners.
      {{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8},  // A hole.
  }));
  const double sign = GENERATE(1, -1);
  if (sign < 0) std::reverse(outline.begin(), outline.end());
  Triangulator triangulator;
  for (size_t start = 0; start < outline.size(); ++start) {
    std::rotate(outline.begin(), outline.begin() + 1, outline.end());
    const auto places = triangulator.cut(outline);
    REQUIRE(places.size() == 3 * (outline.size() - 2));
    double sum = 0;
    for (size_t i = 0; i < places.size(); i += 3) {
      const Double3 &a = outline[places[i]], &b = outline[places[i + 1]], &c = outline[places[i + 2]];
      const double piece = sign * ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
      CHECK(piece >= 0);
      sum += piece;
    }
    CHECK(sum == area);
  }
}

TEST_CASE("a polygon that crosses itself, or has no area, still becomes n - 2 triangles") {
  Triangulator triangulator;
  CHECK(triangulator.cut(std::vector<Double3>{{0, 0}, {1, 1}, {1, 0}, {0, 1}}).size() == 6);
  CHECK(triangulator.cut(std::vector<Double3>{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}}).size() == 9);
}

}  // namespace
}  // namespace rastrum::test
