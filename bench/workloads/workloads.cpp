#include <algorithm>
#include <cmath>
#include <numeric>

#include <rastrum/bench/workloads/generator.h>
#include <rastrum/math/elementary.h>
#include <rastrum/pipeline/error.h>

namespace rastrum::bench {
namespace {

constexpr double kBallTriangles = 69'000;

// One public function for each workload.
class PlainGenerator : Generator {
 public:
  using Generator::Generator;

  void scan() {
    scene_.add_mesh("ball", bumpy_ball(scaled(kBallTriangles), random_));
    scene_.place("ball", glossy(0, 1));
    orbit(3.1, 1.2);
  }

  void crowd() {
    // Below one ball's worth, the ball gets coarser.
    scene_.add_mesh("ball",
                    bumpy_ball(std::min(kBallTriangles, 36 * kBallTriangles * options_.amount), random_));
    const double side = place_in_rows(
        scaled(36), 2.5, [&](int i, const Vec3& position) { place_glossy("ball", i, 6, position); });
    orbit(1.15 * side, 0.65 * side);
  }

  void terrain() {
    const Waves hills(random_, 90, 12);
    const auto ground = [&](double u, double v) -> Vec3 {
      return {100 * u, 7 * hills.at({100 * u, 0, -100 * v}), -100 * v};
    };
    const int cells = static_cast<int>(std::ceil(700 * std::sqrt(options_.amount)));
    scene_.add_mesh("ground", surface(cells, cells, ground, 25));
    scene_.place("ground", textured("grass", speckles(512, {0.5F, 0.7F, 0.35F}, random_)));
    scene_["background"] = {0.65, 0.75, 0.88};
    scene_["fog"] = {{"mode", "exp2"}, {"density", 0.016}, {"color", scene_["background"]}};
    look_around(ground(0, 0) + Vec3(0, 8, 0), -0.28, 200);
  }

  void hall() {
    const std::string wall = textured("wall", bricks(512, {0.85F, 0.55F, 0.42F}, random_));
    const std::string stone = textured("stone", speckles(512, {0.9F, 0.88F, 0.8F}, random_));
    const std::string leaves = textured("leaves", leaf(256));
    scene_["materials"][stone]["specular"] = {0.3, 0.3, 0.3};
    scene_["materials"][leaves].update({{"alpha_cutoff", 0.5}, {"cull", "none"}});
    scene_.add_mesh("floor", rectangle({0, 0, 0}, {15, 0, 0}, {0, 0, -15}, 8));
    scene_.add_mesh("ceiling", rectangle({0, 7, 0}, {15, 0, 0}, {0, 0, 15}, 6));
    scene_.add_mesh("wall", rectangle({0, 7, -15}, {15, 0, 0}, {0, 7.5, 0}, 6));
    scene_.add_mesh("pillar", surface(
                                  48, 24,
                                  [](double u, double v) {
                                    return on_circle(
                                        180 * u, 0.45 + 0.2 * v * v * v * v + 0.02 * sin_degrees(2160 * u),
                                        3.5 * (v + 1));
                                  },
                                  2));
    scene_.add_mesh("bush", bush(scaled(120)));
    scene_.add_mesh("statue", bumpy_ball(scaled(5000), random_));
    scene_.place("floor", stone);
    scene_.place("ceiling", wall);
    for (int side = 0; side < 4; ++side) scene_.place("wall", wall, Vec3::Zero(), 90 * side);
    place_in_rows(36, 4.5, [&](int i, const Vec3& position) {
      scene_.place("pillar", stone, position);
      const Vec3 beside = position + on_circle(random_.angle(), 1.3, 0.7);
      if (i % 3 == 0) {
        place_glossy("statue", i / 3, 4, beside, 0.65);
      } else {
        scene_.place("bush", leaves, beside, random_.angle());
      }
    });
    scene_["lights"][0]["color"] = {0.3, 0.3, 0.35};
    scene_["lights"].push_back({{"type", "point"},
                                {"position", {0, 5, 0}},
                                {"color", {1, 0.85, 0.65}},
                                {"attenuation", {1, 0, 0.008}}});
    scene_["lights"].push_back({{"type", "spot"},
                                {"position", {4.5, 6.5, 0}},
                                {"direction", {-0.4, -1, 0.5}},
                                {"color", {0.5, 0.6, 0.9}},
                                {"cutoff", 50},
                                {"exponent", 6}});
    look_around({0, 2.2, 0}, -0.08, 50);
  }

  void hall_msaa() {
    hall();
    scene_["samples"] = 4;
  }

  void floor() {
    scene_.add_mesh("floor", rectangle({0, 0, 0}, {60, 0, 0}, {0, 0, -60}, 30));
    scene_.place("floor", textured("tiles", bricks(1024, random_color(random_), random_)));
    scene_["materials"]["tiles"]["shading"] = "unlit";
    look_around({0, 3, 0}, -0.75, 200);
  }

  void smoke() {
    scene_.add_mesh("sprite", rectangle({0, 0, 0}, {1, 0, 0}, {0, 1, 0}));
    scene_.add_texture("puff", puff(128, random_));
    for (int i = 0; i < scaled(1000); ++i) {
      const std::string tint = "tint" + std::to_string(i % 8);
      if (i < 8) {
        scene_["materials"][tint] = {{"shading", "unlit"},
                                     {"texture", "puff"},
                                     {"blend", "alpha"},
                                     {"opacity", 0.6},
                                     {"diffuse", random_color(random_)}};
      }
      const Vec3 position{random_.within(7), random_.within(3.6), random_.within(3)};
      scene_.place("sprite", tint, position, 0, random_.between(0.35, 0.9));
    }
    for (int view = 0; view < kViews; ++view)
      scene_.add_camera(on_circle(8 * view - 12, 12, 0), Vec3::Zero(), 45, 1, 30);
  }

  void wire() {
    scene_.add_mesh("edges", edges_of(bumpy_ball(scaled(kBallTriangles), random_)));
    for (int i = 0; i < 3; ++i) {
      const std::string ink = "ink" + std::to_string(i);
      scene_["materials"][ink] = {{"shading", "unlit"}, {"diffuse", random_color(random_)}};
      scene_.place("edges", ink, on_circle(120 * i, 1.3, 0), random_.angle());
    }
    orbit(4.6, 2.4);
  }

  void cloud() {
    MeshData points{.topology = Topology::kPoints,
                    .positions = bumpy_ball(scaled(2'000'000), random_).positions};
    for (Float3& position : points.positions) {
      for (float& coordinate : position) coordinate += static_cast<float>(random_.within(0.004));
      points.colors.push_back(
          {0.5F + 0.38F * position[0], 0.5F + 0.38F * position[1], 0.5F + 0.38F * position[2], 1});
    }
    add_unlit(std::move(points));
    orbit(3.1, 1.2);
  }

  void parts() {
    constexpr int kShapes = 8;
    for (int i = 0; i < kShapes; ++i) {
      scene_.add_mesh("part" + std::to_string(i),
                      i % 2 == 0 ? torus(12 + i, 6, 0.2 + 0.04 * i) : bumpy_ball(100 + 30 * i, random_));
    }
    const double side = place_in_rows(scaled(4000), 2.6, [&](int /*i*/, const Vec3& position) {
      const std::string shape = "part" + std::to_string(random_.below(kShapes));
      const std::string material = glossy(random_.below(64), 64);
      const Vec3 lifted = position + Vec3(0, random_.within(2), 0);
      scene_.place(shape, material, lifted, random_.angle());
    });
    orbit(0.8 * side, 0.6 * side);
  }

  void thumbnail() {
    scene_["size"] = {256, 256};
    scene_["samples"] = 4;
    scene_.add_spot();
    scene_["materials"]["hide"] = {{"texture", "spot"}, {"specular", {0.3, 0.3, 0.3}}};
    scene_.place("spot", "hide", {0, -0.1, -0.15});
    orbit(2.6, 0.9);
  }

  void fill() {
    scene_["size"] = {2 * options_.width, 2 * options_.height};
    MeshData triangles;
    for (int i = 0; i < scaled(200); ++i) {
      const Vec3 centre{random_.within(3.4), random_.within(1.8), random_.within(1)};
      const double turn = random_.angle();
      for (int corner = 0; corner < 3; ++corner) {
        const Vec3 offset{cos_degrees(turn + 120 * corner), sin_degrees(turn + 120 * corner),
                          random_.within(0.1)};
        const auto [red, green, blue] = random_color(random_);
        triangles.positions.push_back(narrowed(centre + 0.9 * offset));
        triangles.colors.push_back({red, green, blue, 1});
      }
    }
    add_unlit(std::move(triangles));
    for (int view = 0; view < kViews; ++view)
      scene_.add_camera(on_circle(4 * view - 6, 5, 0), Vec3::Zero(), 45, 1, 10);
  }

 private:
  // Draws the vertices in order, in their own colours.
  void add_unlit(MeshData mesh) {
    mesh.indices.resize(mesh.positions.size());
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
    scene_.add_mesh("mesh", mesh);
    scene_["materials"]["plain"] = {{"shading", "unlit"}};
    scene_.place("mesh", "plain");
  }

  MeshData bush(int leaves) {
    MeshData mesh;
    for (int i = 0; i < leaves; ++i) {
      const Vec3 outwards = random_direction(random_);
      const Vec3 across = random_direction(random_);
      const Vec3 right = (across - across.dot(outwards) * outwards).normalized();
      append(rectangle(outwards * random_.between(0.3, 0.7), 0.22 * right, 0.22 * outwards), mesh);
    }
    return mesh;
  }
};

constexpr auto kPlainWorkloads = std::to_array<Workload<PlainGenerator>>({
    {"scan", &PlainGenerator::scan},
    {"crowd", &PlainGenerator::crowd},
    {"terrain", &PlainGenerator::terrain},
    {"hall", &PlainGenerator::hall},
    {"hall-msaa", &PlainGenerator::hall_msaa},
    {"floor", &PlainGenerator::floor},
    {"smoke", &PlainGenerator::smoke},
    {"wire", &PlainGenerator::wire},
    {"cloud", &PlainGenerator::cloud},
    {"parts", &PlainGenerator::parts},
    {"thumbnail", &PlainGenerator::thumbnail},
    {"fill", &PlainGenerator::fill},
});

}  // namespace

std::vector<std::string> workload_names() { return names_of(kPlainWorkloads); }

std::filesystem::path write_workload(const std::string& name, const WorkloadOptions& options,
                                     const std::filesystem::path& folder) {
  if (auto file = write_if_listed(kPlainWorkloads, name, options, folder)) return *file;
  if (auto file = write_state_workload(name, options, folder)) return *file;
  throw Error("there is no workload named " + name);
}

}  // namespace rastrum::bench
