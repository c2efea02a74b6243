// Each generator at a usual size and at ten times that, and three of them against reading their mesh from a
// file.

#include <cmath>
#include <filesystem>
#include <memory>

#include <fmt/format.h>
#include <unistd.h>

#include <rastrum/bench/measure.h>
#include <rastrum/bench/suites.h>
#include <rastrum/bench/workloads/obj_text.h>
#include <rastrum/math/elementary.h>
#include <rastrum/math/transform.h>
#include <rastrum/pipeline/image/file.h>
#include <rastrum/pipeline/mesh/mesh.h>
#include <rastrum/scenes/models/read_model.h>
#include <rastrum/scenes/shapes/blobs.h>
#include <rastrum/scenes/shapes/formula.h>
#include <rastrum/scenes/shapes/implicit.h>
#include <rastrum/scenes/shapes/l_system.h>
#include <rastrum/scenes/shapes/patches.h>
#include <rastrum/scenes/shapes/patterns.h>
#include <rastrum/scenes/shapes/primitives.h>
#include <rastrum/scenes/shapes/solids/csg.h>
#include <rastrum/scenes/shapes/subdivision.h>
#include <rastrum/scenes/shapes/sweeps.h>
#include <rastrum/scenes/shapes/terrain.h>

namespace rastrum::bench {
namespace {

using namespace shapes;

int whole_root(double value, double degree) {
  return std::max(static_cast<int>(std::lround(std::pow(value, 1 / degree))), 3);
}

std::vector<Vec3> scattered_points(double count, double reach) {
  std::vector<Vec3> points;
  for (uint64_t i = 0; i < static_cast<uint64_t>(std::max(count, 4.0)); ++i)
    points.emplace_back(reach * Vec3(random_signed(0, i), random_signed(1, i), random_signed(2, i)));
  return points;
}

PatchSurface wavy_patches(double triangles) {
  constexpr int kPatches = 32;  // As many as the teapot has.
  const SplineBasis cubic = SplineBasis::bezier(4, 3);
  PatchSurface surface{{kPatches, {{}, cubic, cubic}}, whole_root(triangles / (2 * kPatches), 2)};
  for (int i = 0; i < 16 * kPatches; ++i) {
    const int patch = i / 16, x = 3 * patch + i % 4, y = i / 4 % 4;
    surface.patches[patch].points.emplace_back(x, y, random_signed(y, x));
  }
  return surface;
}

// A textured ring of quads, which four levels turn into about this many triangles.
Subdivision subdivided_ring(double triangles, Subdivision::Scheme scheme) {
  constexpr int kLevels = 4;
  const uint32_t side = whole_root(triangles / (2 << 2 * kLevels), 2);
  Subdivision ring{{.face_sizes = std::vector<uint32_t>(side * side, 4)}, scheme, kLevels};
  for (uint32_t i = 0; i < side * side; ++i) {
    const uint32_t x = i % side, y = i / side;
    const double around = 360.0 * x / side, across = 360.0 * y / side, reach = 3 + cos_degrees(across);
    ring.control.positions.emplace_back(reach * cos_degrees(around), reach * sin_degrees(around),
                                        sin_degrees(across));
    for (const auto& [u, v] : {std::pair(x, y), {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}) {
      ring.control.corners.push_back(v % side * side + u % side);
      ring.control.uvs.push_back({static_cast<float>(u) / side, static_cast<float>(v) / side});
    }
  }
  return ring;
}

template <class Shape>
auto generate(const Shape& shape) {
  if constexpr (requires { make_meshes(shape); }) {
    return make_meshes(shape);
  } else if constexpr (requires { make_images(shape); }) {
    return make_images(shape);
  } else if constexpr (requires { make_heights(shape); }) {
    return make_mesh(GridTerrain{make_heights(shape)});
  } else if constexpr (requires { make_mesh(shape); }) {
    return make_mesh(shape);
  } else {
    return shape();
  }
}

// shape_for(size) gives a shape, or a function to time.
template <class ShapeFor>
void add_generator(const char* name, const char* unit, std::array<double, 2> sizes,
                   const ShapeFor& shape_for) {
  for (const double size : sizes) {
    add_frame_benchmark(fmt::format("shapes/{0}/{1}/{0}:{2:.0f}", unit, name, size),
                        [=](benchmark::State& state) {
                          const auto shape = shape_for(size);
                          measure(state, {{unit, size}}, [&] { benchmark::DoNotOptimize(generate(shape)); });
                        });
  }
}

// Both sides end with a Mesh. The file comes from the page cache, and is read as for a node that paints it.
template <class Shape>
void add_contest_with_obj(const char* name, const Shape& shape) {
  add_frame_benchmark(fmt::format("shapes_or_obj/{}/generate", name), [=](benchmark::State& state) {
    const size_t triangles = make_meshes(shape)[0].indices.size() / 3;
    measure(state, {{"triangles", triangles}},
            [&] { benchmark::DoNotOptimize(Mesh(std::move(make_meshes(shape)[0]))); });
  });
  add_frame_benchmark(fmt::format("shapes_or_obj/{}/read", name), [=](benchmark::State& state) {
    const MeshData mesh = std::move(make_meshes(shape)[0]);
    const auto file = std::filesystem::temp_directory_path() / fmt::format("rastrum-bench-{}.obj", getpid());
    write_file(file, obj_text(mesh));
    Assets assets;
    measure(state, {{"triangles", mesh.indices.size() / 3}},
            [&] { benchmark::DoNotOptimize(read_model(file, assets, {.own_materials = false})); });
    std::filesystem::remove(file);
  });
}

void add_surfaces(double amount) {
  using Scheme = Subdivision::Scheme;
  const std::array triangles{1e5 * amount, 1e6 * amount};
  const auto add = [&](const char* name, const auto& shape_for) {
    add_generator(name, "triangles", triangles, shape_for);
  };
  add("sphere", [](double n) { return Sphere{1, {whole_root(n, 2), whole_root(n, 2) / 2}}; });
  add("revolution", [](double n) { return Revolution{Curve::circle({2, 0, 0}), static_cast<int>(n / 128)}; });
  add("tube", [](double n) { return Tube{Curve::polyline(scattered_points(n / 96, 1))}; });
  add("patches", wavy_patches);
  add("catmull_clark", [](double n) { return subdivided_ring(n, Scheme::kCatmullClark); });
  add("loop", [](double n) { return subdivided_ring(n, Scheme::kLoop); });
  add("csg", [](double n) {
    const MeshData ball = make_mesh(Sphere{1, {whole_root(n / 2, 2), whole_root(n / 2, 2) / 2}});
    return Solid{.operation = Solid::Operation::kDifference,
                 .operands = {Solid::of(ball), Solid::of(ball, translation({0.5, 0.3, 0.2}))}};
  });
  add("height_image", [](double n) {
    const int side = whole_root(n / 2, 2);
    const auto image = std::make_shared<Image>(std::move(make_images(Clouds{.size = {side, side, 1}})[0]));
    return [image] { return make_mesh(GridTerrain{heights_of(*image)}); };
  });
  add("delaunay", [](double n) { return ScatteredTerrain{scattered_points(n / 2, 1)}; });
  // Its sizes are powers of four, so the step is 16.
  const double cells = amount < 1 ? 1 << 8 : 1 << 16;
  add_generator("midpoint_displacement", "triangles", {2 * cells, 32 * cells},
                [](double n) { return MidpointDisplacement{std::ilogb(n) / 2}; });
  add("l_system", [](double n) {
    return LSystem{.axiom = std::string(static_cast<size_t>(std::ceil(n / 64 / 13)), 'A'),
                   .rules = {{'A', "F[&A]/[&A]/[&A]"}},
                   .depth = 3,
                   .angle = 30,
                   .radius = 0.1};
  });
  add_generator("drilled_plate", "holes", {std::ceil(25 * amount), std::ceil(250 * amount)}, [](double n) {
    const double side = std::ceil(std::sqrt(n));
    Solid plate{.operation = Solid::Operation::kDifference,
                .operands = {Solid::of(make_mesh(Box{{2 * side, 1, 2 * side}}))}};
    for (int i = 0; i < n; ++i) {
      const Vec3 place(2 * std::fmod(i, side) + 1 - side, 0, 2 * std::floor(i / side) + 1 - side);
      plate.operands.push_back(Solid::of(make_mesh(Cylinder{0.6}), translation(place)));
    }
    return plate;
  });
  add_contest_with_obj("patches", wavy_patches(triangles[1]));
  add_contest_with_obj("catmull_clark", subdivided_ring(triangles[1], Scheme::kCatmullClark));
  add_contest_with_obj("loop", subdivided_ring(triangles[1], Scheme::kLoop));
}

void add_outlines(double amount) {
  const std::array points{1e3 * amount, 1e4 * amount};
  add_generator("curve", "points", points, [](double n) {
    return [controls = scattered_points(n, 1)] { return Curve::interpolating(controls).flatten(0.001); };
  });
  add_generator("extrusion", "points", points, [](double n) {
    Curve::Points gear;
    for (int i = 0; i < n; ++i)
      gear.emplace_back((2 + (i >> 1 & 1) / n) * Vec3(cos_degrees(360 * i / n), sin_degrees(360 * i / n), 0));
    return Extrusion{Curve::polyline(gear, true), {Curve::circle()}};
  });
}

void add_fields(double amount) {
  const std::array cells{1e6 * amount, 1e7 * amount}, texels{2.5e5 * amount, 2.5e6 * amount};
  add_generator("implicit", "cells", cells, [](double n) {
    const Formula formula("x^4 - 5*x^2 + y^4 - 5*y^2 + z^4 - 5*z^2 + 11.8");
    return ImplicitSurface{formula, Vec3::Constant(-3), Vec3::Constant(3), whole_root(n, 3)};
  });
  add_generator("blobs", "cells", cells, [](double n) {  // A ball for each 10,000 cells.
    Blobs blobs{.resolution = whole_root(n, 3)};
    for (const Vec3& center : scattered_points(n / 1e4, blobs.resolution / 2.0 - 8))
      blobs.balls.push_back({center, 4});
    return blobs;
  });
  const auto cube = [](double n) {
    return TextureSize{whole_root(n, 3), whole_root(n, 3), whole_root(n, 3)};
  };
  add_generator("checker", "texels", texels, [=](double n) { return Checker{cube(n)}; });
  add_generator("noise", "texels", texels, [=](double n) { return Clouds{cube(n)}; });
  add_generator("wood", "texels", texels, [=](double n) { return Wood{cube(n)}; });
  add_generator("marble", "texels", texels, [=](double n) { return Marble{cube(n)}; });
  add_generator("mandelbrot", "texels", texels, [](double n) {
    return Mandelbrot{{whole_root(n, 2), whole_root(n, 2), 1}};
  });
}

const SceneSuite kShapeSuite([](double amount) {
  add_surfaces(amount);
  add_outlines(amount);
  add_fields(amount);
});

}  // namespace
}  // namespace rastrum::bench
