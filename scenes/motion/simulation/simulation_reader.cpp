#include <rastrum/math/transform.h>
#include <rastrum/scenes/json/values.h>
#include <rastrum/scenes/motion/moment.h>
#include <rastrum/scenes/motion/simulation/cloth.h>
#include <rastrum/scenes/motion/simulation/display.h>
#include <rastrum/scenes/motion/simulation/flock.h>
#include <rastrum/scenes/motion/simulation/particles.h>
#include <rastrum/scenes/motion/simulation/simulation_reader.h>
#include <rastrum/scenes/motion/simulation/springs.h>
#include <rastrum/scenes/shapes/json/parameters.h>

namespace rastrum {
namespace {

using shapes::blaming;
using shapes::read_option;
using SharedSimulation = std::shared_ptr<const Simulation>;

// Counts may be far past what a simulation takes, so that its refusal can tell the size that was asked for.
constexpr int64_t kMostOfAnything = int64_t{1} << 53;

Collider read_collider(const JsonValue& object) {
  using Shape = Collider::Shape;
  Collider collider{.shape =
                        object["shape"].choose<Shape>({{"sphere", Shape::kSphere}, {"box", Shape::kBox}})};
  object.allow_keys(
      {"shape", "center", collider.shape == Shape::kSphere ? "radius" : "size", "bounce", "friction"});
  read_if_given(object, "center", collider.center);
  read_option(object, "radius", collider.radius);
  read_option(object, "size", collider.size);
  read_option(object, "bounce", collider.bounce, kZeroToOne);
  read_option(object, "friction", collider.friction, kNotNegative);
  return collider;
}

// The keys that every kind has. `own_keys` are allowed too.
World read_world(const JsonValue& object, std::vector<std::string_view> own_keys, World world = {}) {
  own_keys.insert(own_keys.end(), {"type", "name", "material", "mesh", "scale", "gravity", "wind", "drag",
                                   "attractors", "vortices", "colliders", "thickness", "integrator", "step"});
  object.allow_keys(own_keys);
  read_if_given(object, "gravity", world.gravity);
  read_if_given(object, "wind", world.wind);
  if (object.find("wind") && world.drag == 0) world.drag = 1;  // Without drag, wind would do nothing.
  read_option(object, "drag", world.drag, kNotNegative);
  read_option(object, "thickness", world.thickness, kNotNegative);
  read_option(object, "step", world.step, {1e-6, 10});
  if (const auto value = object.find("integrator"))
    world.integrator =
        value->choose<Integrator>({{"verlet", Integrator::kVerlet}, {"euler", Integrator::kEuler}});
  for (const JsonValue& item : object.items_of("attractors")) {
    item.allow_keys({"center", "strength", "softness"});
    Attractor& attractor = world.attractors.emplace_back();
    read_if_given(item, "center", attractor.center);
    read_option(item, "strength", attractor.strength, kAnyNumber);
    read_option(item, "softness", attractor.softness, kNotNegative);
  }
  for (const JsonValue& item : object.items_of("vortices")) {
    item.allow_keys({"center", "axis", "strength", "radius"});
    Vortex& vortex = world.vortices.emplace_back();
    read_if_given(item, "center", vortex.center);
    if (const auto axis = item.find("axis")) vortex.axis = read_direction(*axis);
    read_option(item, "strength", vortex.strength, kAnyNumber);
    read_option(item, "radius", vortex.radius);
  }
  for (const JsonValue& item : object.items_of("colliders")) world.colliders.push_back(read_collider(item));
  return world;
}

SharedSimulation read_particles(const JsonValue& object) {
  const World world = read_world(
      object, {"rate", "count", "lifetime", "position", "radius", "velocity", "spread", "colors", "seed"});
  forbid_together(object, "rate", {"count"});
  forbid_together(object, "mesh", {"colors"});
  Emitter emitter;
  read_option(object, "seed", emitter.seed);
  read_option(object, "rate", emitter.rate);
  if (const auto count = object.find("count")) {
    emitter.burst = count->integer(1, kMostOfAnything);
    emitter.lifetime = 2 * kMaxTime;
  }
  read_option(object, "lifetime", emitter.lifetime);
  read_if_given(object, "position", emitter.position);
  read_option(object, "radius", emitter.radius, kNotNegative);
  read_if_given(object, "velocity", emitter.velocity);
  read_option(object, "spread", emitter.spread, kNotNegative);
  for (const JsonValue& color : object.items_of("colors"))
    emitter.colors.push_back(read_color_with_alpha(color));
  return blaming(object, [&] { return make_particles(emitter, world); });
}

// [column, row], or the name of a corner or an edge.
void read_cloth_pin(const JsonValue& pin, Cloth& cloth) {
  using Area = std::array<size_t, 4>;  // The first and last column, and the first and last row.
  const size_t right = cloth.columns - 1, bottom = cloth.rows - 1;
  Area area{};
  if (pin.is_string()) {
    area = pin.choose<Area>({{"top", {0, right, 0, 0}},
                             {"bottom", {0, right, bottom, bottom}},
                             {"left", {0, 0, 0, bottom}},
                             {"right", {right, right, 0, bottom}},
                             {"top_left", {0, 0, 0, 0}},
                             {"top_right", {right, right, 0, 0}},
                             {"bottom_left", {0, 0, bottom, bottom}},
                             {"bottom_right", {right, right, bottom, bottom}}});
  } else {
    const std::vector<JsonValue> place = pin.items(2, 2);
    area[0] = area[1] = place[0].integer(0, right);
    area[2] = area[3] = place[1].integer(0, bottom);
  }
  for (size_t row = area[2]; row <= area[3]; ++row) {
    for (size_t column = area[0]; column <= area[1]; ++column)
      cloth.pins.push_back(row * cloth.columns + column);
  }
}

SharedSimulation read_cloth(const JsonValue& object) {
  World world = read_world(
      object, {"corner", "across", "down", "grid", "pins", "stiffness", "shear", "bend", "damping"},
      {.drag = 1});
  Cloth cloth;
  read_if_given(object, "corner", cloth.corner);
  read_if_given(object, "across", cloth.across);
  read_if_given(object, "down", cloth.down);
  if (const auto grid = object.find("grid")) {
    const std::vector<JsonValue> sides = grid->items(2, 2);
    cloth.columns = sides[0].integer(2, kMostOfAnything);
    cloth.rows = sides[1].integer(2, kMostOfAnything);
    blaming(*grid, [&] { return checked_body_count(static_cast<double>(cloth.columns) * cloth.rows); });
  }
  read_option(object, "stiffness", cloth.stiffness);
  read_option(object, "shear", cloth.shear, kZeroToOne);
  read_option(object, "bend", cloth.bend, kZeroToOne);
  read_option(object, "damping", cloth.damping, {0, 10});
  for (const JsonValue& pin : object.items_of("pins")) read_cloth_pin(pin, cloth);
  // Only the points collide. This keeps a box's edge from showing through the triangles between them.
  if (!object.find("thickness")) world.thickness = cloth.spacing() / 2;
  return blaming(object, [&] { return make_cloth(cloth, world); });
}

SharedSimulation read_springs(const JsonValue& object) {
  const World world = read_world(object, {"points", "springs", "pins", "stiffness", "damping", "length"});
  SpringNetwork network;
  for (const JsonValue& point : object["points"].items()) network.points.push_back(read_vector(point));
  const auto read_point = [&](const JsonValue& index) {
    return static_cast<uint32_t>(index.integer(0, static_cast<int64_t>(network.points.size()) - 1));
  };
  for (const JsonValue& pin : object.items_of("pins")) network.pins.push_back(read_point(pin));
  Spring spring{.from = 0, .to = 0, .length = 0, .stiffness = 100, .damping = 0};
  read_if_given(object, "stiffness", kPositive, spring.stiffness);
  read_if_given(object, "damping", kNotNegative, spring.damping);
  for (const JsonValue& item : object["springs"].items()) {
    const std::vector<JsonValue> ends = item.items(2, 2);
    spring.from = read_point(ends[0]);
    spring.to = read_point(ends[1]);
    spring.length = static_cast<float>((network.points[spring.to] - network.points[spring.from]).norm());
    read_if_given(object, "length", kNotNegative, spring.length);
    network.springs.push_back(spring);
  }
  return blaming(object, [&] { return std::make_shared<SpringSystem>(std::move(network), world); });
}

SharedSimulation read_flock(const JsonValue& object) {
  const World world = read_world(
      object, {"count", "center", "size", "speed", "sight", "separation", "alignment", "cohesion", "seed"},
      flocking_world());
  Flock flock;
  read_option(object, "seed", flock.seed);
  if (const auto count = object.find("count")) flock.count = count->integer(1, kMostOfAnything);
  read_if_given(object, "center", flock.center);
  read_option(object, "size", flock.size);
  read_option(object, "speed", flock.speed);
  read_option(object, "sight", flock.sight);
  read_option(object, "separation", flock.separation, kNotNegative);
  read_option(object, "alignment", flock.alignment, kNotNegative);
  read_option(object, "cohesion", flock.cohesion, kNotNegative);
  return blaming(object, [&] { return make_flock(flock, world); });
}

}  // namespace

void read_simulation(const JsonValue& object, Library& library) {
  const auto read =
      object["type"].choose<SharedSimulation (*)(const JsonValue&)>({{"particles", read_particles},
                                                                     {"cloth", read_cloth},
                                                                     {"springs", read_springs},
                                                                     {"flock", read_flock}});
  const SharedSimulation simulation = read(object);
  Node node{.name = object.find("name").value_or(object["type"]).string()};
  if (const auto material = object.find("material")) node.material = library.material(*material);
  if (const auto mesh = object.find("mesh")) node.model = library.model(*mesh, node.material != nullptr);
  if (const auto scale = object.find("scale")) {
    if (!node.model) scale->fail(R"(this scales the "mesh", and there is none)");
    node.transform = scaling(Vec3::Constant(scale->number(kPositive)));
  }
  library.add_finish([=](Scene& scene) mutable {
    if (node.material && !node.model && node.material->cull == Cull::kBack) {  // A cloth has two sides.
      const auto two_sided = std::make_shared<NamedMaterial>(*node.material);
      two_sided->cull = Cull::kNone;
      node.material = two_sided;
    }
    blaming(object, [&] { add_simulation(scene, simulation, node); });
  });
}

}  // namespace rastrum
