// Whole frames with one and ten times the triangles, draws or pixels. Linear cost shows as equal throughput.

#include <cmath>

#include <fmt/format.h>

#include <rastrum/bench/measure.h>
#include <rastrum/bench/suites.h>
#include <rastrum/bench/workloads/shapes.h>
#include <rastrum/math/elementary.h>
#include <rastrum/math/transform.h>
#include <rastrum/pipeline/renderer.h>
#include <rastrum/raster/grid.h>

namespace rastrum::bench {
namespace {

// Lengths are in pixels of a picture of this size, from its top left.
constexpr double kPictureWidth = 1920, kPictureHeight = 1080;

// Triangles of one shape at random angles and depths, with their centres in a box.
struct Layout {
  const char* name;
  double length, base;
  double left, top, right, bottom;
  double triangles;

  Vec3 random_centre(Random& random) const {
    return {random.between(left, right), random.between(top, bottom), random.within(0.9)};
  }
};

// The pile stays inside the first tile also when the picture's sides are doubled.
constexpr std::array<Layout, 3> kLayouts{
    {{"spread", 5, 5, 0, 0, kPictureWidth, kPictureHeight, 100'000},
     {"one_tile", 5, 5, 4, 4, kTileWidth / 2.0 - 4, kTileHeight / 2.0 - 4, 100'000},
     {"long_thin", 1000, 1, 0, 0, kPictureWidth, kPictureHeight, 1000}}};

struct Frame {
  int draws, triangles_per_draw;
  double zoom = 1;
};

// With many draws, the draws are scattered and each mesh is a pile. With one, its triangles are scattered.
MeshData mesh_for(const Layout& layout, const Frame& frame, Random& random) {
  MeshData mesh;
  for (int i = 0; i < frame.triangles_per_draw; ++i) {
    const Vec3 centre = frame.draws == 1 ? layout.random_centre(random) : Vec3(0, 0, random.within(0.05));
    const double angle = random.angle();
    const Vec3 along = Vec3(cos_degrees(angle), sin_degrees(angle), 0) * (layout.length / 2);
    const Vec3 across = Vec3(-along.y(), along.x(), 0) * (layout.base / layout.length);
    for (const Vec3& corner : std::array<Vec3, 3>{along, -along - across, -along + across}) {
      mesh.positions.push_back(narrowed(centre + corner));
      mesh.normals.push_back({0, 0, 1});
    }
  }
  return mesh;
}

void add_frame(const char* axis, const Layout& layout, const Frame& frame) {
  const int width = static_cast<int>(kPictureWidth * frame.zoom),
            height = static_cast<int>(kPictureHeight * frame.zoom);
  const std::string_view what = axis;
  const int count = what == "pixels"  ? width * height
                    : what == "draws" ? frame.draws
                                      : frame.triangles_per_draw;
  add_frame_benchmark(fmt::format("scale/{0}/{1}/{0}:{2}", axis, layout.name, count), [=](benchmark::State&
                                                                                              state) {
    Random random;
    const Mesh mesh(mesh_for(layout, frame, random));
    const Material material{.diffuse = {0.8F, 0.5F, 0.3F}};
    Pass pass{.projection = orthographic({0, kPictureWidth, kPictureHeight, 0, -1, 1}), .lights = {Light{}}};
    for (int i = 0; i < frame.draws; ++i) {
      pass.draws.push_back(
          {&mesh, &material, translation(frame.draws == 1 ? Vec3::Zero() : layout.random_centre(random))});
    }
    Framebuffer framebuffer(width, height);
    Renderer renderer;
    renderer.render(pass, framebuffer);
    measure(state, {{axis, count}}, [&] { renderer.render(pass, framebuffer); });
  });
}

}  // namespace

void add_scaling_benchmarks(double amount) {
  constexpr int kTrianglesPerDraw = 20;
  for (const Layout& layout : kLayouts) {
    const int triangles = static_cast<int>(std::ceil(layout.triangles * amount));
    const int draws = std::max(triangles / kTrianglesPerDraw, 2);
    for (const int times : {1, 10}) add_frame("triangles", layout, {1, times * triangles});
    for (const int times : {1, 10}) add_frame("draws", layout, {times * draws, kTrianglesPerDraw});
    for (const int times : {1, 10})
      add_frame("pixels", layout, {1, triangles, std::sqrt(0.4 * times * amount)});
  }
}

}  // namespace rastrum::bench
