#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include <rastrum/pipeline/shadow_map.h>
#include <rastrum/scenes/json/names.h>
#include <rastrum/scenes/json/objects.h>
#include <rastrum/scenes/json/values.h>
#include <rastrum/scenes/motion/moment.h>
#include <rastrum/scenes/shapes/json/parameters.h>
#include <rastrum/scenes/techniques/geometry.h>
#include <rastrum/scenes/techniques/selection.h>
#include <rastrum/scenes/techniques/sky.h>
#include <rastrum/scenes/techniques/technique_reader.h>
#include <rastrum/scenes/techniques/volume_reader.h>

namespace rastrum {
namespace {

size_t read_place_among(const JsonValue& value, std::string_view kind, size_t count) {
  const auto place = static_cast<size_t>(value.integer(0, INT32_MAX));
  if (place >= count)
    value.fail(fmt::format("there is no {} {}: the scene has {}, counted from 0", kind, place, count));
  return place;
}

void collect_node_names(const std::vector<Node>& nodes, std::vector<std::string_view>& names) {
  for (const Node& node : nodes) {
    if (!node.name.empty()) names.push_back(node.name);
    collect_node_names(node.children, names);
  }
}

Accumulation read_accumulation(const JsonValue& object) {
  object.allow_keys({"frames", "aperture", "focus", "shutter", "antialias"});
  Accumulation result;
  if (const auto value = object.find("frames"))
    result.frames = static_cast<int>(value->integer(1, Accumulation::kMaxFrames));
  if (const auto value = object.find("aperture")) result.aperture = value->number(kNotNegative);
  if (const auto value = object.find("focus")) result.focus = value->number(kPositive);
  if (const auto value = object.find("shutter")) result.shutter = value->number({0, kMaxTime});
  read_if_given(object, "antialias", result.antialias);
  return result;
}

// Jobs fill in textures and voxels later, so the lists must not move once they are read.
class TechniqueReader {
 public:
  TechniqueReader(Library& library, const Scene& scene) : library_(library), scene_(scene) {}

  std::shared_ptr<Techniques> read(const JsonValue& root) {
    read_list(root, "views", Techniques::kMaxViews, all_->views, &TechniqueReader::read_view);
    read_list(root, "shadows", Techniques::kMaxShadows, all_->shadows, &TechniqueReader::read_shadows);
    read_list(root, "mirrors", Techniques::kMaxMirrors, all_->mirrors, &TechniqueReader::read_mirror);
    read_list(root, "volumes", Techniques::kMaxVolumes, all_->volumes, &TechniqueReader::read_voxel_volume);
    read_list(root, "pixels", Techniques::kMaxPixels, all_->pixels, &TechniqueReader::read_pixel_rectangle);
    if (const auto value = root.find("bounces"))
      all_->bounces = static_cast<int>(value->integer(1, Techniques::kMaxBounces));
    if (const auto value = root.find("accumulation")) all_->accumulation = read_accumulation(*value);
    if (const auto value = root.find("sky")) use_texture(*value, Texture::Kind::kCube, all_->sky);
    if (const auto table = root.find("textures")) {
      for (const auto& [name, object] : table->members()) {
        if (const auto placeholder = library_.placeholder(name))
          all_->textures.push_back(read_drawn_texture(object, placeholder));
      }
    }
    return all_;
  }

 private:
  template <class T>
  void read_list(const JsonValue& root, std::string_view key, size_t most, std::vector<T>& list,
                 void (TechniqueReader::*read_one)(const JsonValue&, T&)) {
    const auto value = root.find(key);
    if (!value) return;
    const std::vector<JsonValue> items = value->items(0, most);
    list.resize(items.size());
    for (size_t i = 0; i < items.size(); ++i) (this->*read_one)(items[i], list[i]);
  }

  size_t read_camera_place(const JsonValue& value) const {
    return read_place_among(value, "camera", std::max<size_t>(scene_.cameras.size(), 1));
  }

  // A model file's own nodes count too, so the name is checked when all is loaded.
  std::string read_node_name(const JsonValue& value, bool flat = false) {
    library_.add_finish([value, flat](Scene& scene) {
      if (!has_node(scene.nodes, value.string())) {
        std::vector<std::string_view> names;
        collect_node_names(scene.nodes, names);
        value.fail_unknown("node name", value.string(), names);
      }
      if (!flat) return;
      std::vector<Draw> draws;
      for_each_draw(scene.nodes, [&](const Draw& draw) { draws.push_back(draw); });
      if (!is_flat(Selection(scene, value.string()).among(draws)))
        value.fail(R"(this node must have triangles that all lie in one plane, as a "plane" shape does)");
    });
    return value.string();
  }

  void use_texture(const JsonValue& name, Texture::Kind kind, std::shared_ptr<const Texture>& slot) {
    library_.use_texture(name, [name, kind, &slot, alive = all_](std::shared_ptr<const Texture> texture) {
      if (texture->kind() != kind)
        name.fail(kind == Texture::Kind::kCube ? R"(expected a texture with the key "cube")"
                                               : "expected a flat texture");
      slot = std::move(texture);
    });
  }

  void read_view(const JsonValue& item, CameraView& view) {
    if (!item.is_object()) {
      view.camera = read_camera_place(item);
      return;
    }
    using Clears = CameraView::Clears;
    item.allow_keys({"camera", "clear"});
    view.camera = read_camera_place(item["camera"]);
    if (const auto value = item.find("clear"))
      view.clears = value->choose<Clears>(
          {{"all", Clears::kAll}, {"depth", Clears::kDepth}, {"none", Clears::kNothing}});
  }

  void read_shadows(const JsonValue& object, Shadows& shadows) {
    using Method = Shadows::Method;
    using Count = Shadows::Count;
    object.allow_keys({"light", "method", "except", "radius", "size", "filtered", "normal_offset",
                       "light_offset", "count", "show", "onto"});
    if (const auto value = object.find("method"))
      shadows.method = value->choose<Method>(
          {{"map", Method::kMap}, {"volume", Method::kVolume}, {"planar", Method::kPlanar}});
    const auto only_for = [&](Method method, std::string_view name,
                              std::initializer_list<std::string_view> keys) {
      for (const std::string_view key : keys) {
        if (shadows.method != method && object.find(key))
          object[key].fail(fmt::format(R"(this needs "method": "{}")", name));
      }
    };
    only_for(Method::kMap, "map", {"size", "filtered", "normal_offset", "light_offset"});
    only_for(Method::kVolume, "volume", {"count", "show"});
    only_for(Method::kPlanar, "planar", {"onto"});

    shadows.light = read_place_among(object["light"], "light", scene_.lights.size());
    for (const JsonValue& name : object.items_of("except")) shadows.except.push_back(read_node_name(name));
    const bool in_degrees = scene_.lights[shadows.light].type == Light::Type::kDirectional;
    if (const auto value = object.find("radius"))
      shadows.radius = value->number(in_degrees ? Range{0, 80} : kNotNegative);
    if (const auto value = object.find("size"))
      shadows.side = static_cast<int>(value->integer(ShadowMap::kMinSide, Shadows::kMaxSide));
    read_if_given(object, "filtered", shadows.filtered);
    if (const auto value = object.find("normal_offset")) shadows.normal_offset = value->number({0, 1000});
    if (const auto value = object.find("light_offset")) shadows.light_offset = value->number({0, 1000});
    if (const auto value = object.find("count"))
      shadows.count = value->choose<Count>(
          {{"auto", Count::kAuto}, {"depth_pass", Count::kDepthPass}, {"depth_fail", Count::kDepthFail}});
    read_if_given(object, "show", shadows.show);
    if (shadows.method == Method::kPlanar) shadows.onto = read_node_name(object["onto"], true);
  }

  void read_mirror(const JsonValue& object, Mirror& mirror) {
    object.allow_keys({"node", "reflectivity"});
    mirror.node = read_node_name(object["node"], true);
    read_if_given(object, "reflectivity", kZeroToOne, mirror.reflectivity);
  }

  void read_voxel_volume(const JsonValue& object, Volume& volume) {
    read_volume(object, library_, volume);
    volume.node = read_node_name(object["node"]);
  }

  void read_pixel_rectangle(const JsonValue& object, Pixels& pixels) {
    constexpr int kSide = Image::kMaxSide;
    object.allow_keys({"draw", "copy", "at", "zoom", "depth", "material"});
    forbid_together(object, "draw", {"copy"});
    if (const auto value = object.find("copy")) {
      const std::vector<JsonValue> numbers = value->items(4, 4);
      const auto whole = [&](int i, int low, int high) {
        return static_cast<int>(numbers[i].integer(low, high));
      };
      const int x = whole(0, 0, scene_.size.width - 1), y = whole(1, 0, scene_.size.height - 1);
      pixels.copied = {x, y, whole(2, 1, scene_.size.width - x), whole(3, 1, scene_.size.height - y)};
    } else {
      use_texture(object["draw"], Texture::Kind::kFlat, pixels.texture);
    }
    RasterPosition& position = pixels.position;
    if (const auto value = object.find("at")) {
      const std::vector<JsonValue> place = value->items(2, 2);
      position.x = static_cast<int>(place[0].integer(-kSide, kSide));
      position.y = static_cast<int>(place[1].integer(-kSide, kSide));
    }
    if (const auto value = object.find("zoom")) {
      const Range range{-kSide, kSide};
      if (value->is_array()) {
        position.zoom = read_numbers<float, 2>(*value, range);
      } else {
        position.zoom.fill(static_cast<float>(value->number(range)));
      }
    }
    read_if_given(object, "depth", kZeroToOne, position.depth);
    if (const auto value = object.find("material"))
      library_.add_finish(
          [&position, material = library_.material(*value)](Scene&) { position.state = *material; });
  }

  DrawnTexture read_drawn_texture(const JsonValue& object, std::shared_ptr<const Texture> placeholder) {
    object.allow_keys({"camera", "around", "size", "samples", "background", "filter", "wrap"});
    forbid_together(object, "around", {"camera", "wrap"});
    DrawnTexture texture{std::move(placeholder)};
    if (const auto value = object.find("size")) {
      const bool has_two = value->is_array() && !object.find("around");
      const std::vector<JsonValue> sides = has_two ? value->items(2, 2) : std::vector{*value, *value};
      texture.size = {static_cast<int>(sides[0].integer(1, DrawnTexture::kMaxSide)),
                      static_cast<int>(sides[1].integer(1, DrawnTexture::kMaxSide))};
    }
    if (const auto around = object.find("around"); around && around->is_string()) {
      texture.around_node = read_node_name(*around);
    } else if (around) {
      texture.around_point = read_vector(*around);
    } else if (object["camera"].is_object()) {
      texture.own_camera = read_camera(object["camera"], texture.size);
    } else {
      texture.camera = read_camera_place(object["camera"]);
    }
    if (const auto value = object.find("samples")) {
      texture.samples = static_cast<int>(value->integer(1, 8));
      if (!std::has_single_bit(static_cast<unsigned>(texture.samples))) value->fail("expected 1, 2, 4 or 8");
    }
    if (const auto value = object.find("background")) texture.background = read_color_with_alpha(*value);
    Filter filter = Filter::kTrilinear;
    Wrap wrap = Wrap::kClamp;
    read_if_given(object, "filter", filter);
    read_if_given(object, "wrap", wrap);
    texture.sampling = Sampling::of(filter, wrap);
    return texture;
  }

  Library& library_;
  const Scene& scene_;
  std::shared_ptr<Techniques> all_ = std::make_shared<Techniques>();
};

}  // namespace

std::vector<std::string_view> technique_keys() {
  return {"views", "shadows", "mirrors", "bounces", "sky", "volumes", "accumulation", "pixels"};
}

void read_techniques(const JsonValue& root, Library& library, Scene& scene) {
  const std::shared_ptr<Techniques> techniques = TechniqueReader(library, scene).read(root);
  const auto is_given = [&](std::string_view key) { return root.find(key).has_value(); };
  if (techniques->textures.empty() && std::ranges::none_of(technique_keys(), is_given)) return;
  scene.techniques = techniques;
  shapes::blaming(root, [&] { check_limits(scene); });
}

std::function<std::vector<Image>()> read_sky_faces(const JsonValue& object) {
  object.allow_keys({"zenith", "horizon", "ground", "sun", "sun_color", "clouds", "cloud_color", "size"});
  Sky sky;
  read_if_given(object, "zenith", kZeroToOne, sky.zenith);
  read_if_given(object, "horizon", kZeroToOne, sky.horizon);
  read_if_given(object, "ground", kZeroToOne, sky.ground);
  if (const auto value = object.find("sun")) sky.sun = read_direction(*value);
  read_if_given(object, "sun_color", kZeroToOne, sky.sun_color);
  read_if_given(object, "clouds", kZeroToOne, sky.clouds);
  read_if_given(object, "cloud_color", kZeroToOne, sky.cloud_color);
  if (const auto value = object.find("size")) sky.side = static_cast<int>(value->integer(1, Sky::kMaxSide));
  return [sky] { return sky.faces(); };
}

}  // namespace rastrum
