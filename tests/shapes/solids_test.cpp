#include <bitset>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include <rastrum/math/transform.h>
#include <rastrum/scenes/shapes/blobs.h>
#include <rastrum/scenes/shapes/delaunay.h>
#include <rastrum/scenes/shapes/formula.h>
#include <rastrum/scenes/shapes/implicit.h>
#include <rastrum/scenes/shapes/l_system.h>
#include <rastrum/scenes/shapes/noise.h>
#include <rastrum/scenes/shapes/primitives.h>
#include <rastrum/scenes/shapes/solids/csg.h>
#include <rastrum/scenes/shapes/terrain.h>

#include "mesh_measures.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

using namespace shapes;
using std::numbers::pi;
using Operation = Solid::Operation;

Solid joined(Operation operation, std::vector<Solid> operands) {
  return {.operation = operation, .operands = std::move(operands)};
}

// A solid, with the cells of a 4x4x4 grid that it fills.
struct BlockSolid {
  Solid solid;
  std::bitset<64> cells;

  static BlockSolid random_box(Random& random) {
    Vec3 low, high;
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = random.between(0, 2);
      high[axis] = random.between(static_cast<int>(low[axis]) + 1, 4);
    }
    BlockSolid box{Solid::of(make_mesh(Box{high - low, random.between(1, 2)}), translation((low + high) / 2)),
                   {}};
    for (int i = 0; i < 64; ++i) {
      const Vec3 cell(i & 3, i >> 2 & 3, i >> 4);
      box.cells[i] = (cell - low).minCoeff() >= 0 && (high - cell).minCoeff() > 0;
    }
    return box;
  }

  static BlockSolid random_tree(Random& random, int depth) {
    if (depth == 0) return random_box(random);
    const Operation operation = random.up_to(Operation::kDifference);
    BlockSolid whole = random_tree(random, depth - 1);
    whole.solid = joined(operation, {whole.solid});
    for (int more = random.between(1, 4); more > 0; --more) {
      const BlockSolid next = random_tree(random, random.between(0, depth - 1));
      whole.solid.operands.push_back(next.solid);
      whole.cells = operation == Operation::kUnion
                        ? whole.cells | next.cells
                        : whole.cells & (operation == Operation::kIntersection ? next.cells : ~next.cells);
    }
    return whole;
  }

  int area() const {
    int faces = 6 * static_cast<int>(cells.count());
    for (int i = 0; i < 64; ++i) {
      for (const int step : {1, 4, 16}) faces -= i / step % 4 < 3 && cells[i] && cells[i + step] ? 2 : 0;
    }
    return faces;
  }
};

TEST_CASE("implicit surfaces are closed, with the right volume, shape and normals") {
  const MeshData ball = make_mesh(
      ImplicitSurface{.field = [](const Vec3& p) { return p.squaredNorm() - 0.64; }, .resolution = 30});
  const MeshMeasures measures(ball);
  CHECK(measures.open_edges == 0);
  CHECK(measures.euler == 2);
  CHECK(measures.volume == Approx(4 * pi / 3 * 0.512).epsilon(0.01));
  for (size_t i = 0; i < ball.positions.size(); ++i) {
    REQUIRE(widened(ball.positions[i]).norm() == Approx(0.8).margin(2e-4));
    REQUIRE((widened(ball.normals[i]) - widened(ball.positions[i]).normalized()).norm() < 1e-6);
  }
  const MeshMeasures half(
      make_mesh(ImplicitSurface{.field = [](const Vec3& p) { return p.x() + p.y(); }, .resolution = 8}));
  CHECK(half.open_edges == 0);  // The bounds close it.
  CHECK(half.volume == Approx(4).epsilon(0.005));
}

TEST_CASE("every case of marching cubes fits its neighbours") {
  for_each_seed(4, [](Random& random) {
    const auto field = [seed = random.bits()](const Vec3& p) {
      const double value =
          random_signed(seed, std::lround(p.x()) + 100 * std::lround(p.y()) + 10000 * std::lround(p.z()));
      return value > 0.9 ? NAN : value;
    };
    const MeshMeasures measures(make_mesh(ImplicitSurface{field, Vec3::Zero(), Vec3::Constant(14), 14}));
    CHECK(measures.triangles > 5000);
    CHECK(measures.open_edges == 0);
    CHECK(measures.crowded_edges == 0);
    CHECK(measures.volume > 0);
  });
}

TEST_CASE("a lone blob has its radius, and near ones melt together") {
  const MeshMeasures lone(make_mesh(Blobs{{{{5, 0, 0}, 0.5}}, 2, 48}));
  CHECK(lone.volume == Approx(pi / 6).epsilon(0.01));
  const auto pair_at = [](double distance) {
    return MeshMeasures(make_mesh(Blobs{{{{0, 0, 0}}, {{distance, 0, 0}}}, 2, 40}));
  };
  CHECK(pair_at(2.4).euler == 2);
  CHECK(pair_at(3).euler == 4);
  CHECK(pair_at(2.4).open_edges == 0);
}

TEST_CASE("formulas follow the usual rules") {
  const auto value = [](std::string_view text) { return Formula(text)({2, 3, 5}); };
  CHECK(value("x + y*z - 8/x/2") == 15);
  CHECK(value("-x^2 + x^y^2 - (1 - z)") == Approx(512));
  CHECK(value("min(z, x, y) * max(-1, -y) + abs(-.5e1)") == 3);
  CHECK(
      value("sin(x) + cos(y)*tan(pi/z) + exp(x)/log(y) + sqrt(z) + x^-1") ==
      Approx(std::sin(2) + std::cos(3) * std::tan(pi / 5) + std::exp(2) / std::log(3) + std::sqrt(5) + 0.5));
  std::string deepest;
  for (int i = 1; i < 64; ++i) deepest += "max(0, 1 + 1 * ";
  deepest.append("1").append(63, ')');
  CHECK(value(deepest) == 64);
  CHECK_THROWS_WITH(value("(" + deepest + ")"), ContainsSubstring("limit of 64"));
  CHECK_THROWS_WITH(value("2x"), ContainsSubstring("expected an operator at character 2"));
  CHECK_THROWS_WITH(value("x + w"), ContainsSubstring("unknown name \"w\" at character 5"));
  CHECK_THROWS_WITH(value("sin(x, y)"), ContainsSubstring("expected \")\""));
  CHECK_THROWS_WITH(value("x *"), ContainsSubstring("expected a number"));
}

TEST_CASE("a formula gives each of many points its own value") {
  Random random(1);
  std::vector<Vec3> points(150);
  for (Vec3& point : points) point = random_point(random);
  const std::vector<double> values = Field(Formula("x*sin(3*y) - max(z, 0)^2")).at(points);
  for (size_t i = 0; i < points.size(); ++i) {
    const Vec3& p = points[i];
    REQUIRE(values[i] ==
            Approx(p.x() * std::sin(3 * p.y()) - std::pow(std::max(p.z(), 0.0), 2)).margin(1e-12));
  }
}

// With these seeds, rounding twists a very short edge of a face's outline.
TEST_CASE("many flush cuts in one face leave no triangle over a hole") {
  Random random(GENERATE(1063, 1124, 1325, 1377, 1592));
  std::vector<Solid> solids{Solid::of(make_mesh(Box{{9, 1, 9}}), translation({4, 0, 4}))};
  std::set<std::pair<int, int>> holes;
  for (int i = 0; i < 40; ++i) {
    const int x = random.between(0, 8), z = random.between(0, 8);
    holes.insert({x, z});
    const Box cutter{{1, random.pick({1.0, 2.0}), 1}, random.between(1, 2)};
    solids.push_back(Solid::of(make_mesh(cutter), translation(Vec3(x, 0, z))));
  }
  const auto filled = [&](int x, int z) { return std::max(x, z) < 9 && !holes.contains({x, z}) ? 1 : 0; };
  int area = 0;
  for (int x = 0; x < 9; ++x) {
    for (int z = 0; z < 9; ++z) area += filled(x, z) * (6 - 2 * filled(x + 1, z) - 2 * filled(x, z + 1));
  }
  Solid plate = joined(Operation::kDifference, solids);
  if (GENERATE(false, true)) plate.transform = rotation(Vec3(1, 2, 3).normalized(), 40);
  CHECK(MeshMeasures(make_mesh(plate)).area == Approx(area).margin(0.03));
}

TEST_CASE("boxes with flush faces combine as their cells do, and leave no skin") {
  for_each_seed(150, [](Random& random) {
    BlockSolid whole = BlockSolid::random_tree(random, 1);
    if (random.one_in(2))
      whole.solid.transform = rotation(Vec3(1, 2, 3).normalized(), 40) * scaling({-1, 1, 1});
    const MeshMeasures measures(make_mesh(whole.solid));
    REQUIRE(measures.open_edges == 0);
    REQUIRE(measures.volume == Approx(whole.cells.count()).margin(0.002));
    REQUIRE(measures.area == Approx(whole.area()).margin(0.002));
  });
}

TEST_CASE("nested combinations of flush boxes are closed, and have the volume of their cells") {
  for_each_seed(60, [](Random& random) {
    const BlockSolid whole = BlockSolid::random_tree(random, 3);
    const MeshMeasures measures(make_mesh(whole.solid));
    REQUIRE(measures.open_edges == 0);
    REQUIRE(measures.volume == Approx(whole.cells.count()).margin(0.002));
  });
}

TEST_CASE("union, intersection and difference of round solids add up") {
  for_each_seed(20, [](Random& random) {
    const MeshData torus = make_mesh(Torus{1, 0.4, {16, 8}});
    const MeshData other =
        random.pick({torus, make_mesh(Sphere{1, {16, 8}}), make_mesh(Cylinder{0.3, 3, {16, 1}})});
    const Vec3 offset = random.one_in(3) ? Vec3(Vec3::Zero()) : random_point(random);
    const std::vector<Solid> both{
        Solid::of(torus),
        Solid::of(other, translation(offset) * rotation(Vec3::UnitX(), random.pick({0, 30, 90})))};
    const MeshMeasures a(torus), b(other), either(make_mesh(joined(Operation::kUnion, both)));
    const MeshMeasures common(make_mesh(joined(Operation::kIntersection, both))),
        rest(make_mesh(joined(Operation::kDifference, both)));
    REQUIRE(either.open_edges + common.open_edges + rest.open_edges == 0);
    REQUIRE(either.volume + common.volume == Approx(a.volume + b.volume).margin(1e-4));
    REQUIRE(either.area + common.area == Approx(a.area + b.area).margin(1e-3));
    REQUIRE(rest.volume + common.volume == Approx(a.volume).margin(1e-4));
  });
}

TEST_CASE("a plate keeps its volume and area around many holes") {
  std::vector<Solid> solids{Solid::of(make_mesh(Box{{13, 1, 13}}), translation({5.5, 0, 5.5}))};
  const MeshData drill = make_mesh(Cylinder{0.3, 2, {6, 1}});
  for (int x = 0; x < 12; ++x) {
    for (int z = 0; z < 12; ++z) solids.push_back(Solid::of(drill, translation(Vec3(x, 0, z))));
  }
  const MeshMeasures measures(make_mesh(joined(Operation::kDifference, solids)));
  const double top = 169 - 144 * 0.27 * std::sin(pi / 3);
  CHECK(measures.open_edges == 0);
  CHECK(measures.euler == 2 - 2 * 144);
  CHECK(measures.volume == Approx(top).epsilon(1e-3));
  CHECK(measures.area == Approx(2 * top + 4 * 13 + 144 * 1.8).epsilon(1e-3));
}

TEST_CASE("a cut has the colour and the reversed normals of what made it") {
  Solid drill = Solid::of(make_mesh(Cylinder{0.5, 2}));
  drill.color = {1, 0, 0, 1};
  const MeshData mesh =
      make_mesh(joined(Operation::kDifference, {Solid::of(make_mesh(Box{{2, 2, 2}})), drill}));
  const MeshMeasures measures(mesh);
  CHECK(measures.euler == 0);
  CHECK(measures.volume == Approx(8 - 16 * std::sin(pi / 32)));
  int in_bore = 0;
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    if (mesh.colors[i][1] > 0) continue;
    ++in_bore;
    REQUIRE((widened(mesh.normals[i]) + 2 * Vec3(mesh.positions[i][0], 0, mesh.positions[i][2])).norm() <
            0.002);
    REQUIRE(mesh.uvs[i][1] == Approx(0.5 + mesh.positions[i][1] / 2).margin(1e-5));
  }
  CHECK(in_bore >= 128);
}

TEST_CASE("Delaunay triangles have empty circumcircles, and fill the hull") {
  for_each_seed(120, [](Random& random) {
    const int side = random.pick({3, 8, 1000}), count = random.between(0, 50);  // Small sides give many ties.
    const double far = side;
    std::vector<std::array<double, 2>> points{{0, 0}, {far, 0}, {0, far}, {far, far}};
    for (int i = 0; i < count; ++i)
      points.push_back({1.0 * random.between(0, side), 1.0 * random.between(0, side)});
    const std::vector<uint32_t> corners = delaunay_triangles(points);
    double area = 0;
    int intruders = 0;
    for (size_t i = 0; i < corners.size(); i += 3) {
      const auto &a = points[corners[i]], &b = points[corners[i + 1]], &c = points[corners[i + 2]];
      const double bx = b[0] - a[0], by = b[1] - a[1], cx = c[0] - a[0], cy = c[1] - a[1],
                   turn = bx * cy - by * cx;
      REQUIRE(turn > 0);
      area += turn / 2;
      // The centre, from a, times 2 * turn. All these numbers are whole, and exact.
      const double x = cy * (bx * bx + by * by) - by * (cx * cx + cy * cy),
                   y = bx * (cx * cx + cy * cy) - cx * (bx * bx + by * by);
      for (const auto& point : points) {
        const double px = point[0] - a[0], py = point[1] - a[1];
        intruders += (px * px + py * py) * turn < px * x + py * y ? 1 : 0;
      }
    }
    REQUIRE(intruders == 0);
    REQUIRE(area == far * far);
    REQUIRE(std::set(corners.begin(), corners.end()).size() == std::set(points.begin(), points.end()).size());
  });
  CHECK(delaunay_triangles({{{0, 0}, {1, 1}, {5, 5}, {3, 3}, {2, 2}}}).empty());
}

TEST_CASE("a triangulation that threads share is a Delaunay one across their borders") {
  Random random(5);
  std::vector<std::array<double, 2>> points{{0, 0}, {1000, 0}, {0, 1000}, {1000, 1000}};
  while (points.size() < 9000) points.push_back({1.0 * random.between(1, 999), 1.0 * random.between(1, 999)});
  const std::vector<uint32_t> corners = delaunay_triangles(points);
  CHECK(corners.size() == 3 * (2 * std::set(points.begin(), points.end()).size() - 6));
  // The two angles opposite an edge add up to half a turn at most.
  std::map<std::pair<uint32_t, uint32_t>, double> angles;
  for (size_t i = 0; i < corners.size(); ++i) {
    const uint32_t from = corners[i / 3 * 3 + (i + 1) % 3], to = corners[i / 3 * 3 + (i + 2) % 3];
    const auto &tip = points[corners[i]], &a = points[from], &b = points[to];
    const double ax = a[0] - tip[0], ay = a[1] - tip[1], bx = b[0] - tip[0], by = b[1] - tip[1];
    angles[std::minmax(from, to)] += std::abs(std::atan2(ax * by - ay * bx, ax * bx + ay * by));
  }
  CHECK(2 * angles.size() == corners.size() + 4);
  CHECK(std::ranges::all_of(angles, [](const auto& edge) { return edge.second < pi + 1e-9; }));
}

TEST_CASE("terrain faces up, and lies where its heights say") {
  Image image(3, 2);
  for (int i = 0; i < 6; ++i)
    image.at(i % 3, i / 3) = i < 3 ? Rgba8{255, 255, 255, 255} : Rgba8{0, 0, 0, 255};
  const MeshData ramp = make_mesh(GridTerrain{heights_of(image), {2, 3, 4}, {{0, 0, 0, 1}, {1, 0, 0, 1}}});
  const MeshData scattered = make_mesh(ScatteredTerrain{
      {{-1, 3, -2}, {1, 3, -2}, {-1, 0, 2}, {1, 0, 2}, {0, 1.5, 0}}, {{0, 0, 0, 1}, {1, 0, 0, 1}}});
  for (const MeshData* mesh : {&ramp, &scattered}) {
    CHECK(MeshMeasures(*mesh).area == Approx(10));
    CHECK(MeshMeasures(*mesh).normal_agreement == Approx(1));
    for (size_t i = 0; i < mesh->positions.size(); ++i) {
      CHECK((widened(mesh->normals[i]) - Vec3(0, 0.8, 0.6)).norm() < 1e-6);
      CHECK(mesh->uvs[i][1] == Approx(mesh->positions[i][1] / 3));
      CHECK(mesh->colors[i][0] == Approx(mesh->uvs[i][1]));
    }
  }
}

TEST_CASE("midpoint displacement is seeded, and as rough as it is told") {
  const auto bumpiness = [](double roughness) {
    const HeightMap map = make_heights({5, roughness});
    double sum = 0;
    for (size_t i = 1; i < map.heights.size(); ++i)
      sum += i % 33 == 0 ? 0 : std::abs(map.heights[i] - map.heights[i - 1]);
    return sum;
  };
  CHECK(bumpiness(0.9) > 2 * bumpiness(0.3));
  CHECK(make_heights({4, 0.5, 1}).heights == make_heights({4, 0.5, 1}).heights);
  CHECK(make_heights({4, 0.5, 1}).heights != make_heights({4, 0.5, 2}).heights);
  const HeightMap island = make_heights({4, 0.5, 1, true});
  REQUIRE(island.heights.size() == 17 * 17);
  CHECK(*std::ranges::max_element(island.heights) == 1);
  for (size_t i = 0; i < 17; ++i) CHECK(island.heights[i] + island.heights[17 * i + 16] == 0);
}

TEST_CASE("L-systems rewrite in parallel, and draw Koch's and Hilbert's curves") {
  CHECK(make_word({"A", {{'A', "AB"}, {'B', "A"}}, 4}) == "ABAABABA");

  const MeshData koch = make_meshes(LSystem{"F", {{'F', "F+F--F+F"}}, 3, 60}).at(0);
  CHECK(koch.indices.size() == 2 * 64);
  CHECK((widened(koch.positions.back()) - Vec3(0, 27, 0)).norm() < 1e-5);
  CHECK(koch.positions[3][0] < 0);  // "+" turns left.

  const LSystem flat{"A", {{'A', "+BF-AFA-FB+"}, {'B', "-AF+BFB+FA-"}}, 3};
  const LSystem solid{"X", {{'X', R"(^\XF^\XFX-F^//XFX&F+//XFX-F/X-/)"}}, 2};
  for (const LSystem& hilbert : {flat, solid}) {
    const MeshData mesh = make_meshes(hilbert).at(0);
    const std::set<Float3> visited(mesh.positions.begin(), mesh.positions.end());
    CHECK(mesh.indices.size() == 2 * 63);
    CHECK(visited.size() == 64);
    CHECK((widened(*visited.rbegin()) - widened(*visited.begin())).sum() == (hilbert.depth == 3 ? 14 : 9));
  }
}

TEST_CASE("the turtle returns from branches, and makes rods and two-sided leaves") {
  const MeshData lines =
      make_meshes(LSystem{.axiom = "F[+>'F]&F", .shortening = 0.5, .colors = {{1, 1, 1, 1}, {0, 1, 0, 1}}})
          .at(0);
  CHECK(lines.positions ==
        std::vector<Float3>{{0, 0, 0}, {0, 1, 0}, {0, 1, 0}, {-0.5, 1, 0}, {0, 1, 0}, {0, 1, -1}});
  CHECK(lines.colors[2][0] == 0);
  CHECK(lines.colors[4][0] == 1);

  const auto meshes =
      make_meshes(LSystem{.axiom = "!F{f+f+f+f}", .radius = 1, .segments = 48, .thinning = 0.5});
  const MeshMeasures rod(meshes.at(0)), leaf(meshes.at(1));
  CHECK(rod.open_edges == 0);
  CHECK(rod.volume == Approx(pi / 4 + pi / 6).epsilon(0.01));
  CHECK(leaf.area == Approx(2));
  CHECK(leaf.normal_agreement == Approx(1));
}

}  // namespace
}  // namespace rastrum::test
