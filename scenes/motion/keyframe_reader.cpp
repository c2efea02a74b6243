#include <algorithm>

#include <fmt/format.h>

#include <rastrum/scenes/json/values.h>
#include <rastrum/scenes/motion/animation.h>
#include <rastrum/scenes/motion/journey.h>
#include <rastrum/scenes/motion/keyframe_reader.h>
#include <rastrum/scenes/motion/moment.h>
#include <rastrum/scenes/shapes/curve_reader.h>

namespace rastrum {
namespace {

using KeyNames = std::vector<std::string_view>;

Repeat read_repeat(const JsonValue& object) {
  const auto value = object.find("repeat");
  return value ? value->choose<Repeat>(
                     {{"once", Repeat::kOnce}, {"loop", Repeat::kLoop}, {"bounce", Repeat::kBounce}})
               : Repeat::kOnce;
}

// [x, y, z, w], or an axis and an angle.
Quaternion read_key_rotation(const JsonValue& value) {
  if (value.is_array()) {
    const Quaternion numbers(read_numbers<double, 4>(value).data());
    if (numbers.squaredNorm() == 0) value.fail("a quaternion cannot be zero");
    return numbers.normalized();
  }
  value.allow_keys({"axis", "angle"});
  return quaternion(read_direction(value["axis"]), value["angle"].number(kAnyNumber));
}

// One entry of "animations", as the changes that it makes to an Object.
template <class Object>
class ChangeReader {
 public:
  // A keyframe may set any of `properties`. The entry may have `more_keys`.
  ChangeReader(const JsonValue& entry, KeyNames properties, KeyNames more_keys) : entry_(entry) {
    more_keys.insert(more_keys.end(), {"keyframes", "interpolation", "repeat"});
    entry.allow_keys(more_keys);
    if (const auto value = entry.find("interpolation")) {
      interpolation_ = value->choose<Interpolation>({{"step", Interpolation::kStep},
                                                     {"linear", Interpolation::kLinear},
                                                     {"ease", Interpolation::kEase},
                                                     {"cubic", Interpolation::kCubic}});
    }
    properties.emplace_back("time");
    double latest = 0;
    for (const JsonValue& keyframe : keyframes_) {
      keyframe.allow_keys(properties);
      const double time = keyframe["time"].number({0, kMaxTime});
      if (time < latest)
        keyframe["time"].fail(
            fmt::format("keyframes go in order of time, and the one before is at {}", latest));
      latest = time;
    }
  }

  // Through the keyframes that set the property, if any does.
  template <class T, class Read>
  std::optional<Track<T>> track(std::string_view property, const Read& read) const {
    Keyframes<T> keys{.interpolation = interpolation_, .repeat = repeat_};
    for (const JsonValue& keyframe : keyframes_) {
      const auto value = keyframe.find(property);
      if (!value) continue;
      keys.times.push_back(keyframe["time"].number(kAnyNumber));
      keys.values.push_back(read(*value));
    }
    if (keys.times.empty()) return std::nullopt;
    // All of an entry's properties repeat together, so each holds its value to the ends of the entry.
    const double first = keyframes_.front()["time"].number(kAnyNumber),
                 last = keyframes_.back()["time"].number(kAnyNumber);
    keys.repeat = keys.times.front() == first && keys.times.back() == last ? repeat_ : Repeat::kOnce;
    if (keys.repeat == repeat_) return keyframed(std::move(keys));
    const Track<double> clock =
        keyframed<double>({.times = {first, last}, .values = {first, last}, .repeat = repeat_});
    return Track<T>{[own = keyframed(std::move(keys)).at, clock](double time) { return own(clock.at(time)); },
                    clock.duration};
  }

  template <class Member, class T>
  void add(Member Object::*member, std::optional<Track<T>> track) {
    if (track) changes_.push_back(drive(member, std::move(*track)));
  }

  void add_vector(std::string_view property, Vec3 Object::*member,
                  Vec3 (*read)(const JsonValue&) = read_vector) {
    add(member, track<Vec3>(property, read));
  }

  // A spline overshoots its keys, so these two keep it in range.
  template <class Member>
  void add_number(std::string_view property, Member Object::*member, const Range& range) {
    auto numbers = track<double>(property, [&](const JsonValue& value) { return value.number(range); });
    if (!numbers) return;
    const double margin = range.open ? 1e-9 : 0;
    numbers->at = [at = numbers->at, range, margin](double time) {
      return std::clamp(at(time), range.low + margin, range.high - margin);
    };
    add(member, std::move(numbers));
  }

  void add_color(std::string_view property, Color Object::*member, const Range& range = kZeroToOne) {
    auto colors =
        track<Vec3>(property, [&](const JsonValue& value) { return widened(read_color(value, range)); });
    if (!colors) return;
    colors->at = [at = colors->at, range](double time) -> Vec3 {
      return at(time).cwiseMax(range.low).cwiseMin(range.high);
    };
    add(member, std::move(colors));
  }

  // Keys that all turn about one axis are angles, so that 0 to 360 is a full turn.
  std::optional<Track<Quaternion>> rotations() const {
    auto quaternions = track<Quaternion>("rotate", read_key_rotation);
    std::optional<Vec3> axis;
    for (const JsonValue& keyframe : keyframes_) {
      const auto value = keyframe.find("rotate");
      if (!value) continue;
      if (value->is_array()) return quaternions;
      const Vec3 own = read_direction((*value)["axis"]);
      if (!own.isApprox(axis.value_or(own))) return quaternions;
      axis = own;
    }
    if (!axis) return std::nullopt;
    return turning(*axis, *track<double>("rotate", [](const JsonValue& value) {
      return value["angle"].number(kAnyNumber);
    }));
  }

  // Along the entry's "path", if it has one: as its keyframes say, or else evenly over its "duration".
  std::optional<Journey> journey(std::string_view replaced_property) const {
    auto share = track<double>("along", [](const JsonValue& value) { return value.number(kAnyNumber); });
    const auto path = entry_.find("path");
    if (!path && (share || entry_.find("duration")))
      entry_.fail(R"("along" and "duration" go with a "path")");
    if (!path) return std::nullopt;
    if (share && entry_.find("duration"))
      entry_.fail(R"(keyframes with "along" take the place of a "duration")");
    for (const JsonValue& keyframe : keyframes_) {
      if (const auto value = keyframe.find(replaced_property)) value->fail(R"(the "path" already sets this)");
    }
    if (!share) {
      share = keyframed<double>({.times = {0, entry_["duration"].number({0, kMaxTime, true})},
                                 .values = {0, 1},
                                 .interpolation = interpolation_,
                                 .repeat = repeat_});
    }
    return journey_along(read_curve(*path), *share,
                         entry_.find("up") ? read_direction(entry_["up"]) : Vec3(0, 1, 0));
  }

  std::vector<Change<Object>> finish() {
    if (changes_.empty()) entry_.fail(R"(nothing changes; give "keyframes" that set something)");
    return std::move(changes_);
  }

 private:
  JsonValue entry_;
  std::vector<JsonValue> keyframes_ = entry_.items_of("keyframes");
  Interpolation interpolation_ = Interpolation::kLinear;
  Repeat repeat_ = read_repeat(entry_);
  std::vector<Change<Object>> changes_;
};

Track<Quaternion> read_spin(const JsonValue& spin) {
  spin.allow_keys({"axis", "period", "start"});
  const double period = spin["period"].number({0, kMaxTime, true});
  const double start = read_number(spin, "start", 0);
  return turning(spin.find("axis") ? read_direction(spin["axis"]) : Vec3(0, 1, 0),
                 {[=](double time) { return start + 360 * (time / period); }, period});
}

std::vector<Change<Stance>> read_node_changes(const JsonValue& entry) {
  ChangeReader<Stance> reader(entry, {"translate", "rotate", "scale", "along"},
                              {"node", "spin", "path", "duration", "face", "up"});
  reader.add_vector("translate", &Stance::translation);
  reader.add_vector("scale", &Stance::scale, read_scale);
  const auto rotations = reader.rotations();
  reader.add(&Stance::rotation, rotations);
  if (const auto spin = entry.find("spin")) {
    if (rotations) spin->fail("the keyframes already rotate this node; spin a child of it");
    reader.add(&Stance::rotation, std::optional(read_spin(*spin)));
  }
  const bool faces = read_flag(entry, "face");
  const std::optional<Journey> journey = reader.journey("translate");
  if (faces && (!journey || rotations || entry.find("spin")))
    entry["face"].fail(R"(this needs a "path", and no other rotation)");
  if (journey) reader.add(&Stance::translation, std::optional(journey->position));
  if (faces) reader.add(&Stance::rotation, std::optional(journey->heading));
  return reader.finish();
}

std::vector<Change<Camera>> read_camera_changes(const JsonValue& entry) {
  ChangeReader<Camera> reader(entry, {"eye", "target", "up", "fov", "height", "along"},
                              {"camera", "path", "duration"});
  if (const auto journey = reader.journey("eye")) reader.add(&Camera::eye, std::optional(journey->position));
  reader.add_vector("eye", &Camera::eye);
  reader.add_vector("target", &Camera::target);
  reader.add_vector("up", &Camera::up, read_direction);
  reader.add_number("fov", &Camera::fov, {0, 180, true});
  reader.add_number("height", &Camera::height, kPositive);
  return reader.finish();
}

std::vector<Change<Light>> read_light_changes(const JsonValue& entry) {
  ChangeReader<Light> reader(entry, {"color", "position", "direction", "cutoff", "exponent"}, {"light"});
  reader.add_color("color", &Light::color, kNotNegative);
  reader.add_vector("position", &Light::position);
  auto directions = reader.track<Vec3>("direction", read_direction);
  if (directions)
    directions->at = [at = directions->at](double time) -> Vec3 { return at(time).normalized(); };
  reader.add(&Light::direction, std::move(directions));
  reader.add_number("cutoff", &Light::cutoff, {0, 180});
  reader.add_number("exponent", &Light::exponent, kNotNegative);
  return reader.finish();
}

std::vector<Change<Material>> read_material_changes(const JsonValue& entry) {
  ChangeReader<Material> reader(
      entry, {"diffuse", "specular", "emissive", "opacity", "shininess", "alpha_cutoff", "point_size"},
      {"material"});
  reader.add_color("diffuse", &Material::diffuse);
  reader.add_color("specular", &Material::specular);
  reader.add_color("emissive", &Material::emissive);
  reader.add_number("opacity", &Material::opacity, kZeroToOne);
  reader.add_number("shininess", &Material::shininess, kNotNegative);
  reader.add_number("alpha_cutoff", &Material::alpha_cutoff, kZeroToOne);
  reader.add_number("point_size", &Material::point_size, {0, Material::kMaxPointSize});
  return reader.finish();
}

size_t read_animated_index(const JsonValue& index, size_t count, std::string_view what) {
  if (count == 0) index.fail(fmt::format("the scene has no {}", what));
  return index.integer(0, static_cast<int64_t>(count) - 1);
}

// The nodes of model files have names too, so what an entry does to its nodes waits until they are loaded.
using NodeStep = std::function<void(Scene&, const NodePath&)>;

NodeStep read_playback(const JsonValue& entry) {
  entry.allow_keys({"node", "clip", "speed", "offset", "repeat"});
  const JsonValue clip = entry["clip"];
  const double speed = read_number(entry, "speed", 1, kPositive);
  const double offset = read_number(entry, "offset", 0, {-kMaxTime, kMaxTime});
  return [=, repeat = read_repeat(entry)](Scene& scene, const NodePath& path) {
    auto& playbacks = Animation::of(scene).playbacks;
    if (!playbacks.contains(path)) clip.fail("this node's mesh is no glTF model with an animation");
    Playback& playback = playbacks[path];
    const std::vector<std::string>& names = playback.rig->clip_names();
    const auto index = clip.is_string() ? find_clip(*playback.rig, clip.string())
                                        : read_animated_index(clip, names.size(), "clips");
    if (!index) clip.fail_unknown("clip", clip.string(), {names.begin(), names.end()});
    playback = {playback.rig, playback.has_fixtures, *index, speed, offset, repeat};
  };
}

NodeStep read_node_step(const JsonValue& entry) {
  if (entry.find("clip")) return read_playback(entry);
  return [changes = read_node_changes(entry)](Scene& scene, const NodePath& path) {
    for (const Change<Stance>& change : changes) animate_node(scene, path, change);
  };
}

// A matrix does not tell a node's pivot, or the signs of its scale, so its parts are read again.
Stance read_written_stance(const JsonValue& object, const Mat4& transform) {
  if (object.find("matrix")) return Stance::of(transform);
  Stance stance;
  read_if_given(object, "translate", stance.translation);
  if (const auto value = object.find("rotate")) stance.rotation = read_key_rotation(*value);
  if (const auto value = object.find("scale")) stance.scale = read_scale(*value);
  read_if_given(object, "pivot", stance.pivot);
  if (object.find("shear")) stance.take_shear_from(transform);
  return stance;
}

// The written children of a node follow those that its model file brings.
void take_written_stances(const std::vector<JsonValue>& objects, const std::vector<Node>& nodes,
                          NodePath& path, Animation& animation) {
  const size_t first = path.empty() ? 0 : nodes.size() - objects.size();
  for (size_t i = 0; i < objects.size(); ++i) {
    const Node& node = nodes[first + i];
    path.push_back(first + i);
    if (const auto moving = animation.nodes.find(path); moving != animation.nodes.end())
      moving->second.rest = read_written_stance(objects[i], node.transform);
    take_written_stances(objects[i].items_of("children"), node.children, path, animation);
    path.pop_back();
  }
}

void animate_named_nodes(Scene& scene, const JsonValue& root,
                         const std::vector<std::pair<JsonValue, NodeStep>>& entries) {
  const auto paths = nodes_by_name(scene);
  for (const auto& [name, step] : entries) {
    const auto named = paths.find(name.string());
    if (named == paths.end()) {
      KeyNames known;
      for (const auto& entry : paths) known.push_back(entry.first);
      name.fail_unknown("node", name.string(), known);
    }
    for (const NodePath& path : named->second) step(scene, path);
  }
  NodePath path;
  take_written_stances(root.items_of("nodes"), scene.nodes, path, Animation::of(scene));
}

}  // namespace

void read_animations(const JsonValue& root, Library& library, Scene& scene) {
  std::vector<std::pair<JsonValue, NodeStep>> nodes;
  for (const JsonValue& entry : root.items_of("animations")) {
    if (const auto node = entry.find("node")) {
      nodes.emplace_back(*node, read_node_step(entry));
    } else if (const auto camera = entry.find("camera")) {
      const size_t index = read_animated_index(*camera, scene.cameras.size(), "cameras");
      for (const auto& change : read_camera_changes(entry)) animate_camera(scene, index, change);
    } else if (const auto light = entry.find("light")) {
      const size_t index = read_animated_index(*light, scene.lights.size(), "lights");
      for (const auto& change : read_light_changes(entry)) animate_light(scene, index, change);
    } else if (const auto material = entry.find("material")) {
      const std::string& name = library.material(*material)->name;
      for (const auto& change : read_material_changes(entry)) animate_material(scene, name, change);
    } else {
      entry.allow_keys({"node", "camera", "light", "material", "keyframes", "interpolation", "repeat", "spin",
                        "path", "duration", "face", "up", "clip", "speed", "offset"});
      entry.fail(R"(an animation needs a "node", "camera", "light" or "material")");
    }
  }
  if (!nodes.empty())
    library.add_finish([root, nodes](Scene& loaded) { animate_named_nodes(loaded, root, nodes); });
}

}  // namespace rastrum
