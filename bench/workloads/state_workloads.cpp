#include <numeric>

#include <rastrum/bench/workloads/generator.h>

namespace rastrum::bench {
namespace {

// One public function for each workload.
class StateGenerator : Generator {
 public:
  using Generator::Generator;

  // Volumes are counted in the stencil, what lies in one is darkened, and panes are blended over it all.
  void stencil() {
    scene_.add_mesh("ball", bumpy_ball(scaled(3000), random_));
    scene_.add_mesh("volume", bumpy_ball(200, random_));
    scene_.add_mesh("pane", rectangle({0, 0, 0}, {1, 0, 0}, {0, 1, 0}));
    add_floor(textured("tiles", bricks(512, {0.9F, 0.85F, 0.75F}, random_)));
    place_in_rows(16, 3.5, [&](int i, const Vec3& position) { place_glossy("ball", i, 4, position); });
    add_material("count", R"({"shading": "unlit", "color_write": false, "depth_write": false, "cull": "none",
        "stencil": {"front": {"on_pass": "increment_wrap"}, "back": {"on_pass": "decrement_wrap"}}})");
    for (int i = 0; i < scaled(60); ++i) scatter("volume", "count", -0.8, 1.6);
    add_material("darken",
                 R"({"shading": "unlit", "diffuse": [0.5, 0.5, 0.65], "cull": "front", "depth_test": "always",
        "blend": {"source": "destination_color"}, "stencil": {"test": "not_equal"}})");
    scene_.place("volume", "darken", Vec3::Zero(), 0, 20);

    const Json panes = Json::parse(R"([
        {"blend": {"source": "destination_color"}},
        {"blend": {"source": "source_color", "destination": "one_minus_source_color"}},
        {"blend": {"source": "constant_alpha", "destination": "one_minus_constant_alpha", "constant": [0, 0, 0, 0.4]}},
        {"blend": {"source": "source_alpha", "destination": "one", "equation": "reverse_subtract"}, "opacity": 0.2},
        {"blend": {"equation": "max"}, "color_write": [true, false, true, true]},
        {"blend": "alpha", "opacity": 0.5, "stencil": {"test": "equal"}},
        {"logic_op": "xor", "diffuse": [0, 0, 0.50196]}])");
    for (size_t i = 0; i < panes.size(); ++i) {
      Json& pane = scene_["materials"]["pane" + std::to_string(i)];
      pane = {{"shading", "unlit"}, {"cull", "none"}, {"diffuse", random_color(random_)}};
      pane.update(panes[i]);
    }
    for (int i = 0; i < scaled(140); ++i)
      scatter("pane", "pane" + std::to_string(i % panes.size()), 0.8, 1.2);
    orbit(12, 7);
  }

  // Every pixel reads one to three textures.
  void multitexture() {
    scene_.add_texture("sky", "cube", cloudy_sky(std::max(options_.height / 2, 1), random_));
    scene_.add_texture("marble", "slices", marble(32, random_));
    scene_.add_texture("grain", speckles(256, {1, 1, 1}, random_));
    scene_.add_texture("glow", puff(128, random_));
    scene_.add_texture("bricks", bricks(512, {0.9F, 0.6F, 0.45F}, random_));
    add_material("floor",
                 R"({"texture": "bricks", "texture_units": [{"texture": "grain", "matrix": {"scale": 3}},
        {"texture": "glow", "source": "world", "mode": "decal", "generator": {"scale": 0.2, "rotate": {"axis": [1, 0, 0], "angle": 90}}}]})");
    add_material(
        "ball0",
        R"({"texture": "grain", "diffuse": [1, 0.7, 0.3], "specular": [0.5, 0.5, 0.5], "highlight": "blinn_phong",
        "texture_units": [{"texture": "sky", "source": "environment", "mode": "replace", "strength": 0.5}]})");
    add_material("ball1", R"({"diffuse": [0.4, 0.8, 0.6], "texture_units": [
        {"texture": "marble", "source": "object", "generator": {"scale": 0.4, "translate": [0.5, 0.5, 0.5]}},
        {"texture": "sky", "source": "environment", "mode": "add", "strength": 0.3}]})");
    add_material(
        "sky",
        R"({"shading": "unlit", "cull": "front", "texture_units": [{"texture": "sky", "source": "object", "mode": "replace"}]})");
    scene_.add_mesh("ball", bumpy_ball(scaled(5000), random_));
    scene_.add_mesh("dome", bumpy_ball(200, random_));
    add_floor("floor");
    place_in_rows(25, 3, [&](int i, const Vec3& position) {
      scene_.place("ball", "ball" + std::to_string(i % 2), position, random_.angle());
    });
    scene_.place("dome", "sky", Vec3::Zero(), 0, 18);
    orbit(12, 3.5);
  }

  // Streamlines from 2 to 7 pixels wide and long stippled lines, among glowing sprites.
  void strokes() {
    const std::array winds{Waves(random_, 6, 3), Waves(random_, 6, 3), Waves(random_, 6, 3)};
    for (int width = 2; width <= 7; ++width) {
      MeshData lines{.topology = Topology::kLines};
      for (int strand = 0; strand < scaled(100); ++strand) {
        Vec3 point = in_cloud();
        for (int step = 0; step <= 50; ++step) {
          const auto index = static_cast<uint32_t>(lines.positions.size());
          if (step > 0) lines.indices.insert(lines.indices.end(), {index - 1, index});
          lines.positions.push_back(narrowed(point));
          point += 0.08 * Vec3(winds[0].at(point), winds[1].at(point), winds[2].at(point)).normalized();
        }
      }
      const std::string name = "ink" + std::to_string(width);
      scene_["materials"][name] = {
          {"shading", "unlit"}, {"diffuse", random_color(random_)}, {"line_width", width}};
      scene_.add_mesh(name, lines);
      scene_.place(name, name);
    }
    // They do not join, since llvmpipe's count drifts along a strip.
    MeshData rays{.topology = Topology::kLines};
    for (int i = 0; i < 2 * scaled(150); ++i) {
      rays.positions.push_back(narrowed(0.6 * in_cloud()));
      rays.indices.push_back(i);
    }
    add_material("dashes",
                 R"({"shading": "unlit", "line_width": 3, "stipple": {"pattern": "11111100", "factor": 6}})");
    scene_.add_mesh("rays", rays);
    scene_.place("rays", "dashes");
    scene_.add_texture("puff", puff(64, random_));
    for (const int size : {8, 16, 32}) {
      MeshData points{.topology = Topology::kPoints,
                      .indices = std::vector<uint32_t>(scaled(160'000.0 / size))};
      std::iota(points.indices.begin(), points.indices.end(), 0);
      while (points.positions.size() < points.indices.size())
        points.positions.push_back(narrowed(in_cloud()));
      const std::string name = "spark" + std::to_string(size);
      scene_["materials"][name] = {{"shading", "unlit"},
                                   {"diffuse", random_color(random_)},
                                   {"texture", "puff"},
                                   {"point_sprite", true},
                                   {"point_size", size},
                                   {"opacity", 0.7},
                                   {"blend", size < 32 ? "add" : "alpha"}};
      scene_.add_mesh(name, points);
      scene_.place(name, name);
    }
    orbit(13, 3);
  }

  // Every frame draws the sun's map and a spot light's, and filters both.
  void shadows() {
    scene_.add_mesh("ball", bumpy_ball(scaled(10'000), random_));
    scene_.add_mesh("ring", torus(48, 16, 0.15));
    add_floor(textured("tiles", speckles(512, {0.9F, 0.88F, 0.8F}, random_)));
    place_in_rows(25, 3.2, [&](int i, const Vec3& position) {
      place_glossy("ball", i, 5, position);
      scene_.place("ring", glossy(i + 1, 5), position + Vec3(0, 1.6, 0));
    });
    scene_["lights"][0]["color"] = {0.6, 0.58, 0.5};
    scene_["lights"].push_back({{"type", "spot"},
                                {"position", {-6, 9, 3}},
                                {"direction", {6, -9, -3}},
                                {"color", {0.35, 0.45, 0.7}},
                                {"cutoff", 35}});
    const int side = std::max(options_.width * 1024 / 1920, 16);
    scene_["shadows"] = {{{"light", 0}, {"size", 2 * side}}, {{"light", 1}, {"size", side}}};
    orbit(13, 9);
  }

 private:
  using Json = SceneWriter::Json;

  void add_material(const char* name, const char* json) { scene_["materials"][name] = Json::parse(json); }

  void add_floor(const std::string& material) {
    scene_.add_mesh("floor", rectangle({0, -1, 0}, {12, 0, 0}, {0, 0, -12}, 6));
    scene_.place("floor", material);
  }

  // Somewhere above the floor, at up to that scale.
  void scatter(const char* mesh, const std::string& material, double height, double scale) {
    const Vec3 position{random_.within(8), height + random_.within(0.7), random_.within(8)};
    const double angle = random_.angle();
    scene_.place(mesh, material, position, angle, scale * random_.between(0.5, 1));
  }

  Vec3 in_cloud() { return {random_.within(6), random_.within(3), random_.within(6)}; }
};

constexpr auto kStateWorkloads = std::to_array<Workload<StateGenerator>>({
    {"stencil", &StateGenerator::stencil},
    {"multitexture", &StateGenerator::multitexture},
    {"strokes", &StateGenerator::strokes},
    {"shadows", &StateGenerator::shadows},
});

}  // namespace

std::vector<std::string> state_workload_names() { return names_of(kStateWorkloads); }

std::optional<std::filesystem::path> write_state_workload(const std::string& name,
                                                          const WorkloadOptions& options,
                                                          const std::filesystem::path& folder) {
  return write_if_listed(kStateWorkloads, name, options, folder);
}

}  // namespace rastrum::bench
