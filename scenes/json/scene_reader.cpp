#include <bit>

#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/graph/expansion.h>
#include <rastrum/scenes/graph/framing.h>
#include <rastrum/scenes/graph/unfolding.h>
#include <rastrum/scenes/json/material_reader.h>
#include <rastrum/scenes/json/mesh_table.h>
#include <rastrum/scenes/json/objects.h>
#include <rastrum/scenes/json/scene_reader.h>
#include <rastrum/scenes/json/state_reader.h>
#include <rastrum/scenes/json/values.h>
#include <rastrum/scenes/motion/motion_reader.h>
#include <rastrum/scenes/shapes/size_limits.h>
#include <rastrum/scenes/techniques/technique_reader.h>
#include <rastrum/scenes/visibility/octree.h>

namespace rastrum {
namespace {

using Path = std::filesystem::path;

auto members_of(const JsonValue& object, std::string_view key) {
  const auto table = object.find(key);
  return table ? table->members() : decltype(table->members())();
}

void read_settings(const JsonValue& root, Scene& scene) {
  if (const auto value = root.find("$schema")) value->string();  // For editors.
  if (const auto value = root.find("about")) scene.about = value->string();
  if (const auto value = root.find("size")) {
    const std::vector<JsonValue> sides = value->items(2, 2);
    scene.size = {static_cast<int>(sides[0].integer(1, Image::kMaxSide)),
                  static_cast<int>(sides[1].integer(1, Image::kMaxSide))};
  }
  if (const auto value = root.find("samples")) {
    scene.samples = static_cast<int>(value->integer(1, 8));
    if (!std::has_single_bit(static_cast<unsigned>(scene.samples))) value->fail("expected 1, 2, 4 or 8");
  }
  if (const auto value = root.find("background")) scene.background = read_color_with_alpha(*value);
  read_if_given(root, "ambient", kNotNegative, scene.ambient);
  if (const auto value = root.find("fog")) scene.fog = read_fog(*value);
  if (const auto value = root.find("transparency")) {
    scene.transparency =
        value->choose<Transparency>({{"sorted", Transparency::kSorted}, {"ordered", Transparency::kOrdered}});
  }
  scene.clip_planes = read_clip_planes(root);
  for (const JsonValue& camera : root.items_of("cameras"))
    scene.cameras.push_back(read_camera(camera, scene.size));
  for (const JsonValue& light : root.items_of("lights")) scene.lights.push_back(read_light(light));
}

// Checks the whole file before it loads anything. Nodes point at models and materials that the jobs fill in
// later.
class SceneReader final : public Library {
 public:
  // Without a file, the scene may name none.
  SceneReader(const Path* file, Assets& assets) : file_(file), assets_(assets) {}

  Scene read(const JsonValue& root, PictureSize default_size, std::optional<double> time = {}) {
    if (const auto version = root.find("version"); version && version->number(kAnyNumber) != 1) {
      version->fail("this program reads only version 1");
    }
    std::vector<std::string_view> keys{"version",   "size",         "samples", "background", "ambient",
                                       "fog",       "transparency", "cameras", "lights",     "textures",
                                       "materials", "meshes",       "nodes",   "about",      "clip_planes",
                                       "octree",    "$schema"};
    for (const auto& more : {motion_keys(), technique_keys()})
      keys.insert(keys.end(), more.begin(), more.end());
    root.allow_keys(keys);
    Scene scene{.size = default_size};
    read_settings(root, scene);
    read_definitions(root, scene);
    node_keys_.insert(node_keys_.end(), {"name", "mesh", "material", "children"});
    scene.nodes = read_nodes(root, "nodes");
    read_motion(root, *this, scene);
    scene.time = time.value_or(scene.time);
    read_techniques(root, *this, scene);
    const bool wants_octree = read_flag(root, "octree");
    run_jobs(jobs_.size(), [&](size_t i) { jobs_[i](); });
    if (const auto excess = Expansion::of(scene.nodes).excess()) root["nodes"].fail(*excess);
    unfold_models(scene);
    for (const auto& step : finish_) step(scene);
    if (wants_octree) scene.octree = std::make_shared<Octree>(scene.nodes);
    return scene;
  }

 private:
  Assets& assets() override { return assets_; }
  void add_job(std::function<void()> job) override { jobs_.push_back(std::move(job)); }
  void add_finish(std::function<void(Scene&)> step) override { finish_.push_back(std::move(step)); }

  std::shared_ptr<NamedMaterial> material(const JsonValue& name) override { return materials_[name]; }

  std::shared_ptr<Model> model(const JsonValue& name, bool is_painted) override {
    return meshes_.model(name, is_painted);
  }

  void use_texture(const JsonValue& name, TextureTable::User user) override {
    textures_.use(name, std::move(user));
  }

  std::shared_ptr<const Texture> placeholder(std::string_view name) override {
    return textures_.placeholder(name);
  }

  Path find_file(const JsonValue& name) override {
    const std::string& text = name.string();
    if (file_ == nullptr) name.fail("a scene that is given as text cannot name files");
    try {
      return assets_.find_for_scene(*file_, text);
    } catch (const Error& error) {
      name.fail(error.what());
    }
  }

  void read_definitions(const JsonValue& root, const Scene& scene) {
    shapes::SizeTotals totals;  // While it lasts, the limits on shapes count them all together.
    for (const auto& [name, object] : members_of(root, "textures")) textures_.define(name, object);
    for (const auto& [name, object] : members_of(root, "materials")) define_material(name, object, scene);
    for (const auto& [name, object] : members_of(root, "meshes")) meshes_.define(name, object);
  }

  void define_material(std::string_view name, const JsonValue& object, const Scene& scene) {
    NamedMaterial& material = *materials_.add(name, std::make_shared<NamedMaterial>());
    material.name = name;
    read_material(object, textures_, *this, material);
    if (scene.clip_planes.size() + material.clip_planes.size() > Pass::kMaxClipPlanes)
      object["clip_planes"].fail(
          fmt::format("with the scene's, there may be at most {}", Pass::kMaxClipPlanes));
  }

  // The recursion is as deep as the document, which JsonDocument limits.
  std::vector<Node> read_nodes(const JsonValue& parent, std::string_view key) {
    std::vector<Node> nodes;
    for (const JsonValue& object : parent.items_of(key)) {
      object.allow_keys(node_keys_);
      Node& node = nodes.emplace_back();
      node.transform = read_transform(object);
      if (const auto value = object.find("name")) node.name = value->string();
      if (const auto value = object.find("material")) {
        node.material = materials_[*value];
        if (!object.find("mesh"))
          value->fail("this node has no mesh, and children do not inherit a material");
      }
      if (const auto value = object.find("mesh")) node.model = model(*value, node.material != nullptr);
      node.children = read_nodes(object, "children");
    }
    return nodes;
  }

  const Path* file_;
  Assets& assets_;
  TextureTable textures_{*this};
  Definitions<std::shared_ptr<NamedMaterial>> materials_{"material"};
  MeshTable meshes_{*this};
  std::vector<std::string_view> node_keys_ = transform_keys();
  std::vector<std::function<void()>> jobs_;
  std::vector<std::function<void(Scene&)>> finish_;
};

}  // namespace

Scene read_scene(const Path& file, Assets& assets, PictureSize default_size, std::optional<double> time) {
  const JsonDocument document(assets.read_text(file));
  return SceneReader(&file, assets).read(document.root(), default_size, time);
}

Scene scene_from_text(std::string_view json, const std::string& name, PictureSize default_size) {
  const JsonDocument document(Text(Bytes(json.begin(), json.end()), name));
  Assets assets;
  Scene scene = SceneReader(nullptr, assets).read(document.root(), default_size);
  if (scene.cameras.empty()) scene.cameras.push_back(framing_camera(scene));
  return scene;
}

}  // namespace rastrum
