#include <cmath>
#include <map>
#include <numbers>

#include <rastrum/pipeline/mesh/mesh.h>
#include <rastrum/scenes/shapes/patches.h>
#include <rastrum/scenes/shapes/primitives.h>
#include <rastrum/scenes/shapes/region.h>
#include <rastrum/scenes/shapes/sources.h>
#include <rastrum/scenes/shapes/subdivision.h>
#include <rastrum/scenes/shapes/sweeps.h>

#include "mesh_measures.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

using namespace shapes;
using std::numbers::pi;
using Scheme = Subdivision::Scheme;

void check_closed_surface(const MeshData& mesh, double volume, double error, int euler) {
  const MeshMeasures measures(mesh);
  CHECK(measures.open_edges == 0);
  CHECK(measures.crowded_edges == 0);
  CHECK(measures.euler == euler);
  CHECK(measures.volume == Approx(volume).epsilon(error));
  CHECK(measures.normal_agreement > 0.95);
  CHECK(measures.tangent_agreement > 0.5);
}

template <class Truth>
double worst_normal_error(const MeshData& mesh, const Truth& normal_at) {
  double worst = 0;
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    const double error =
        (widened(mesh.normals[i]) - normal_at(widened(mesh.positions[i])).normalized()).norm();
    worst = std::max(worst, std::isnan(error) ? 2 : error);
  }
  return worst;
}

bool has_position(const MeshData& mesh, const Vec3& point) {
  return std::ranges::any_of(mesh.positions,
                             [&](const Float3& p) { return (widened(p) - point).norm() < 1e-6; });
}

PolygonMesh control_cube() {
  PolygonMesh cube{.face_sizes = std::vector<uint32_t>(6, 4),
                   .corners = {0, 2, 3, 1, 4, 5, 7, 6, 0, 1, 5, 4, 2, 6, 7, 3, 0, 4, 6, 2, 1, 3, 7, 5}};
  for (int i = 0; i < 8; ++i) cube.positions.emplace_back(i % 2 * 2 - 1, (i & 2) - 1, i / 4 * 2 - 1);
  return cube;
}

TEST_CASE("primitives are closed, have the right volume, and have exact normals") {
  check_closed_surface(make_mesh(Box{{1, 2, 3}, 3}), 6, 1e-6, 2);
  check_closed_surface(make_mesh(Sphere{2}), 32 * pi / 3, 0.005, 2);
  const double polygon = 32 * std::sin(2 * pi / 64);
  check_closed_surface(make_mesh(Cylinder{2, 3}), polygon * 4 * 3, 1e-6, 2);
  check_closed_surface(make_mesh(Cone{2, 3}), polygon * 4, 1e-6, 2);
  check_closed_surface(make_mesh(Torus{2, 0.5}), pi * pi, 0.01, 0);
  CHECK(worst_normal_error(make_mesh(Sphere{2, {7, 5}}), [](const Vec3& p) { return p; }) < 1e-6);
  CHECK(worst_normal_error(make_mesh(Torus{2, 0.5, {7, 5}}), [](const Vec3& p) -> Vec3 {
          return p - 2 * Vec3(p.x(), 0, p.z()).normalized();
        }) < 1e-6);
  CHECK(MeshMeasures(make_mesh(Torus{})).longest_uv_edge < 0.04);  // No triangle runs back across the seam.

  const MeshData plane = make_mesh(Plane{{2, 3}, {2, 5}});
  CHECK(MeshMeasures(plane).area == Approx(6));
  CHECK(MeshMeasures(plane).tangent_agreement == Approx(1));
  CHECK(worst_normal_error(plane, [](const Vec3&) { return Vec3(0, 1, 0); }) == 0);
}

TEST_CASE("swept shapes have the volumes that Pappus gives") {
  const Curve::Points corners{{1, 0, 0}, {1, 1, 0}, {2, 1, 0}, {2, 0, 0}};  // Clockwise.
  check_closed_surface(make_mesh(Revolution{Curve::polyline(corners, true)}), 3 * pi, 0.002, 0);
  check_closed_surface(
      make_mesh(Extrusion{
          Curve::polyline(corners, true), {Curve::circle({1.5, 0.5, 0}, 0.25)}, Extrusion::straight(2)}),
      2 * (1 - pi / 16), 0.001, 0);
  const double section = 12 * std::sin(2 * pi / 24) * 0.01;
  check_closed_surface(make_mesh(Tube{Curve::circle()}), section * 2 * pi, 0.002, 0);
  check_closed_surface(make_mesh(Tube{Curve::polyline({{0, 0, 0}, {0, 2, 0}, {1, 2, 0}, {1, 2, 3}})}),
                       section * 6, 1e-5, 2);
  check_closed_surface(make_mesh(Tube{Curve::polyline(corners, true)}), section * 4, 1e-5, 0);
}

TEST_CASE("a tube around a closed curve in space meets itself without a twist") {
  const Curve path =
      Curve::b_spline({{2, 0, 0}, {0, 2, 2}, {-2, 1, -1}, {-1, -2, 2}, {0, 0, -3}, {1, -3, 0}}, 3, true);
  const MeshMeasures measures(make_mesh(Tube{path, 0.05}));
  CHECK(measures.open_edges == 0);
  CHECK(measures.normal_agreement > 0.95);
}

struct Region {
  std::vector<Double3> points;
  std::vector<Loop> loops;
  double area = 0;

  void add(const std::vector<Double3>& corners) {
    Loop& loop = loops.emplace_back();
    for (size_t i = 0; i < corners.size(); ++i) {
      const Double3 &from = corners[i], &to = corners[(i + 1) % corners.size()];
      area += (from[0] * to[1] - from[1] * to[0]) / 2;
      loop.push_back(points.size());
      points.push_back(from);
    }
  }

  // Checks that the triangles' edges are the loops', and returns the sum of their areas without signs. That
  // is the region's only if none overlap.
  double area_when_cut() const {
    std::map<std::pair<uint32_t, uint32_t>, int> runs;
    const auto run = [&](uint32_t from, uint32_t to) { runs[std::minmax(from, to)] += from < to ? 1 : -1; };
    for (const Loop& loop : loops) {
      for (size_t i = 0; i < loop.size(); ++i) run(loop[(i + 1) % loop.size()], loop[i]);
    }
    const std::vector<uint32_t> corners = cut_region(points, loops, {.most_for_ears = 0});
    double sum = 0;
    for (size_t i = 0; i < corners.size(); i += 3) {
      for (int k = 0; k < 3; ++k) run(corners[i + k], corners[i + (k + 1) % 3]);
      const Double3 &a = points[corners[i]], &b = points[corners[i + 1]], &c = points[corners[i + 2]];
      sum += std::abs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    }
    REQUIRE(std::ranges::all_of(runs, [](const auto& edge) { return edge.second == 0; }));
    return sum;
  }
};

TEST_CASE("a region with holes is cut into triangles that neither overlap nor leave gaps") {
  for_each_seed(600, [](Random& random) {
    Region region;
    region.add({{0, 0, 0}, {16, 0, 0}, {16, 16, 0}, {0, 16, 0}});
    const bool touching = random.one_in(2);
    for (int cell = 0; cell < 16; ++cell) {  // On a lattice, so that many corners line up.
      if (random.one_in(3)) continue;
      const int column = cell % 4, row = cell / 4;
      const double x = 4 * column + 1, y = 4 * row + 1, width = random.between(1, 2),
                   height = random.between(1, 2);
      std::vector<Double3> hole{{x, y, 0}, {x, y + height, 0}, {x + width, y + height, 0}, {x + width, y, 0}};
      if (touching) hole = {{x + 1, y - 1, 0}, {x - 1, y + 1, 0}, {x + 1, y + 3, 0}, {x + 3, y + 1, 0}};
      if (random.one_in(2)) hole.erase(hole.begin() + random.between(0, 3));
      if (random.one_in(4)) hole.push_back(hole.back());
      region.add(hole);
    }
    REQUIRE(region.area_when_cut() == region.area);
  });
}

TEST_CASE("jagged outlines, holes and islands within each other are cut without overlap") {
  for_each_seed(100, [](Random& random) {
    Region region;
    for (int ring = 0, rings = random.between(1, 4); ring < rings; ++ring) {
      std::vector<Double3> corners(random.between(8, 60));
      for (size_t i = 0; i < corners.size(); ++i) {
        const double angle = (ring % 2 == 0 ? 2 : -2) * pi * i / corners.size();
        const double radius = (10000 >> 2 * ring) * random.real(0.3F, 1);
        corners[i] = {std::round(radius * std::cos(angle)), std::round(radius * std::sin(angle)), 0};
      }
      region.add(corners);
    }
    REQUIRE(region.area_when_cut() == region.area);
  });
}

TEST_CASE("loops that cross keep their edges when they are cut") {
  for_each_seed(500, [](Random& random) {
    Region region;
    for (int loops = random.between(1, 4); loops > 0; --loops) {
      std::vector<Double3> corners(random.between(3, 12));
      for (Double3& corner : corners) corner = {1.0 * random.between(0, 4), 1.0 * random.between(0, 4), 0};
      region.add(corners);
    }
    REQUIRE(region.area_when_cut() >= std::abs(region.area));
  });
}

TEST_CASE("a NURBS sphere is exact, also in its normals at the poles") {
  const Curve::Points ring = Curve::circle().control_polygon();
  const auto weight = [](size_t i) { return i % 2 == 0 ? 1 : std::sqrt(0.5); };
  Patch patch{{}, SplineBasis::bezier(9, 2), SplineBasis::bezier(5, 2)};
  for (size_t row = 0; row < 5; ++row) {
    const Vec3& profile = ring[(row + 6) % 8];
    for (size_t column = 0; column < 9; ++column) {
      patch.points.emplace_back(profile.x() * ring[column] + profile.y() * Vec3::UnitZ());
      patch.weights.push_back(weight(row) * weight(column));
    }
  }
  const MeshData mesh = make_meshes(PatchSurface{{patch}, 11})[0];
  check_closed_surface(mesh, 4 * pi / 3, 0.02, 2);
  CHECK(worst_normal_error(mesh, [](const Vec3& p) { return p; }) < 1e-5);
  for (const Float3& position : mesh.positions) REQUIRE(std::abs(widened(position).norm() - 1) < 2e-7);
}

TEST_CASE("patches that share a border have no crack, whichever way they run") {
  for_each_seed(100, [](Random& random) {
    const int columns = random.between(4, 6), segments = random.between(1, 9);
    const SplineBasis along =
        random.one_in(2) ? SplineBasis::clamped(columns, 3) : SplineBasis::uniform(columns, 3);
    Patch first{{}, along, SplineBasis::bezier(3, 2)}, second{{}, SplineBasis::bezier(2, 1), along};
    for (int i = 0; i < 3 * columns; ++i) first.points.push_back(random_point(random));
    for (int i = 0; i < columns; ++i)
      second.points.insert(second.points.end(), {random_point(random), first.points[columns - 1 - i]});
    const int shared = (columns - 3) * segments;
    REQUIRE(MeshMeasures(make_meshes(PatchSurface{{first, second}, segments})[0]).open_edges ==
            2 * shared + 4 * segments);
  });
}

TEST_CASE("the teapot is open only at its six rims, and its lid's top faces up") {
  Assets assets;
  const auto patches = parse_patches(assets.read_text(RASTRUM_GALLERY "/teapot/teapot.patches"));
  REQUIRE(patches.size() == 32);
  const MeshData mesh = make_meshes(PatchSurface{patches, 7})[0];
  CHECK(MeshMeasures(mesh).open_edges == 7 * (4 + 4 + 4 * 2));  // Pot and lid; both ends of handle and spout.
  int poles = 0;
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    REQUIRE(widened(mesh.normals[i]).norm() == Approx(1));
    if (mesh.positions[i][0] != 0 || mesh.positions[i][1] != 0) continue;
    ++poles;
    CHECK(mesh.normals[i][2] == Approx(mesh.positions[i][2] > 1 ? 1 : -1));
  }
  CHECK(poles == 8 * 8);
}

TEST_CASE("one step of each scheme gives the points of the papers") {
  const MeshData cube = make_meshes(Subdivision{control_cube(), Scheme::kCatmullClark, 1})[0];
  CHECK(cube.positions.size() == 26);
  for (const Vec3& point : {Vec3(Vec3::Constant(5.0 / 9)), Vec3(0.75, 0.75, 0), Vec3(0, 0, 1)})
    CHECK(has_position(cube, point));

  const PolygonMesh tetrahedron{
      {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}, {3, 3, 3, 3}, {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2}};
  const MeshData mesh = make_meshes(Subdivision{tetrahedron, Scheme::kLoop, 1})[0];
  CHECK(mesh.positions.size() == 10);
  CHECK(has_position(mesh, Vec3::Constant(7.0 / 16 - 3.0 / 16)));
  CHECK(has_position(mesh, {0.5, 0, 0}));
}

TEST_CASE("subdivision keeps a mesh closed, and two steps are one step twice") {
  const MeshData once = make_meshes(Subdivision{control_cube(), Scheme::kLoop, 1})[0];
  PolygonMesh again{{}, std::vector<uint32_t>(once.indices.size() / 3, 3), once.indices};
  for (const Float3& position : once.positions) again.positions.push_back(widened(position));
  const MeshData whole = make_meshes(Subdivision{control_cube(), Scheme::kLoop, 3})[0];
  const MeshData stepwise = make_meshes(Subdivision{again, Scheme::kLoop, 2})[0];
  check_closed_surface(whole, MeshMeasures(stepwise).volume, 1e-6, 2);
  for (const Float3& position : stepwise.positions) REQUIRE(has_position(whole, widened(position)));
}

TEST_CASE("Catmull-Clark on a regular torus tends to the bicubic B-spline") {
  constexpr uint32_t kSide = 5;
  PolygonMesh control{{}, std::vector<uint32_t>(kSide * kSide, 4)};
  Random random(1);
  const auto number = [](uint32_t x, uint32_t y) { return y % kSide * kSide + x % kSide; };
  for (uint32_t i = 0; i < kSide * kSide; ++i) {
    const uint32_t x = i % kSide, y = i / kSide;
    control.positions.push_back(random_point(random));
    control.corners.insert(control.corners.end(),
                           {i, number(x + 1, y), number(x + 1, y + 1), number(x, y + 1)});
  }
  Patch patch{{}, SplineBasis::uniform(kSide + 3, 3), SplineBasis::uniform(kSide + 3, 3)};
  for (uint32_t i = 0; i < (kSide + 3) * (kSide + 3); ++i)
    patch.points.push_back(control.positions[number(i % (kSide + 3), i / (kSide + 3))]);
  const MeshData refined = make_meshes(Subdivision{control, Scheme::kCatmullClark, 4})[0];
  const MeshData spline = make_meshes(PatchSurface{{patch}, 2})[0];
  for (const Float3& position : spline.positions) {
    double nearest = 1;
    for (const Float3& other : refined.positions)
      nearest = std::min(nearest, (widened(other) - widened(position)).norm());
    REQUIRE(nearest < 1.0 / 256);  // The gap shrinks fourfold with each level.
  }
}

TEST_CASE("a border becomes a B-spline, corners stay, and uvs follow the positions") {
  PolygonMesh sheet{
      {{0, 0, 0}, {1, -1, 0}, {3, 0, 0}, {0, 2, 0}, {1, 2, 0}, {3, 2, 0}}, {4, 4}, {0, 1, 4, 3, 2, 5, 4, 1}};
  for (const uint32_t corner : sheet.corners) {
    const Float3 position = narrowed(sheet.positions[corner]);
    sheet.uvs.push_back({position[0], position[1]});
  }
  for (const Scheme scheme : {Scheme::kCatmullClark, Scheme::kLoop}) {
    const MeshData mesh = make_meshes(Subdivision{sheet, scheme, 1})[0];
    for (const Vec3& point : {Vec3(0, 2, 0), Vec3(0.5, -0.5, 0), Vec3(9.0 / 8, -0.75, 0)})
      CHECK(has_position(mesh, point));
    const MeshData fine = make_meshes(Subdivision{sheet, scheme, 3})[0];
    CHECK(MeshMeasures(fine).open_edges == 6 * 8);
    for (size_t i = 0; i < fine.positions.size(); ++i)
      REQUIRE(fine.uvs[i] == Float2{fine.positions[i][0], fine.positions[i][1]});
  }
}

TEST_CASE("Spot's control mesh becomes Spot, whose seams open no crack") {
  Assets assets;
  const PolygonMesh control = read_polygons(RASTRUM_GALLERY "/spot/spot_control_mesh.obj", assets);
  CHECK(control.face_sizes.size() == 180);
  const MeshMeasures ours(make_meshes(Subdivision{control, Scheme::kCatmullClark, 2})[0]);
  const MeshMeasures authors(
      read_placed_meshes(RASTRUM_GALLERY "/spot/spot_triangulated.obj", assets).at(0).mesh->data());
  CHECK(ours.open_edges == 0);
  CHECK(ours.euler == 2);
  CHECK(ours.triangles == authors.triangles);
  CHECK(ours.volume == Approx(authors.volume).epsilon(0.002));
  CHECK(ours.longest_uv_edge < 1.5 * authors.longest_uv_edge);
}

}  // namespace
}  // namespace rastrum::test
