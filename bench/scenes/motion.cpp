// Simulations, keyframes and animated pictures, each at a usual size and at ten times that.

#include <cmath>

#include <fmt/format.h>

#include <rastrum/bench/measure.h>
#include <rastrum/bench/suites.h>
#include <rastrum/scenes/motion/animation.h>
#include <rastrum/scenes/motion/film/film.h>
#include <rastrum/scenes/motion/moment.h>
#include <rastrum/scenes/motion/simulation/cloth.h>
#include <rastrum/scenes/motion/simulation/flock.h>
#include <rastrum/scenes/motion/simulation/particles.h>
#include <rastrum/scenes/motion/simulation/timeline.h>

namespace rastrum::bench {
namespace {

using MakeSimulation = std::shared_ptr<const Simulation> (*)(double count);

std::shared_ptr<const Simulation> fountain_of(double count) {
  const Collider floor{
      .shape = Collider::Shape::kBox, .center = {0, -1, 0}, .size = {50, 1, 50}, .bounce = 0.4};
  return make_particles({.rate = count, .lifetime = 1, .velocity = {0, 2, 0}},
                        {.drag = 0.1, .colliders = {floor}});
}

std::shared_ptr<const Simulation> drape_of(double count) {
  const auto side = static_cast<size_t>(std::max(std::sqrt(count), 2.0));
  return make_cloth({.columns = side, .rows = side},
                    {.drag = 1, .colliders = {{.center = {0, -0.5, 0}, .radius = 0.5}}});
}

// Its room grows with it, so that each bird has as many neighbours.
std::shared_ptr<const Simulation> flock_of(double count) {
  return make_flock({.count = count, .size = Vec3::Constant(std::cbrt(count))});
}

// An iteration is a tenth of a second, from the state at `start`.
void add_simulation_benchmark(const std::string& name, MakeSimulation make, int count, double start) {
  add_frame_benchmark(fmt::format("simulation/{}/particles:{}", name, count), [=](benchmark::State& state) {
    const Timeline timeline(make(count));
    const Simulation& simulation = timeline.simulation();
    const double step = simulation.world().step, steps = std::round(0.1 / step);
    timeline.at(start);
    measure(state, {{"moves", steps * simulation.substeps() * simulation.size()}}, [&] {
      Bodies bodies = *timeline.at(start);
      for (int i = 0; i < steps; ++i) simulation.advance(bodies, start + i * step, start + (i + 1) * step);
    });
  });
}

void time_keyframed_nodes(benchmark::State& state, uint32_t count) {
  Scene scene{.nodes = std::vector<Node>(count)};
  const Track<Quaternion> turn =
      keyframed<Quaternion>({{0, 1}, {quaternion({1, 0, 0}, 10), quaternion({0, 1, 0}, 90)}});
  for (uint32_t i = 0; i < count; ++i) animate_node(scene, NodePath{i}, drive(&Stance::rotation, turn));
  scene = scene_at(scene, 0);
  measure(state, {{"nodes", count}}, [&] { benchmark::DoNotOptimize(scene_at(scene, 0.3)); });
}

// Every pixel changes in every frame, which is a GIF's worst case.
void time_film(benchmark::State& state, bool is_gif, int pixels) {
  const auto side = static_cast<int>(std::sqrt(pixels));
  std::vector<Image> frames(2, Image(side, side));
  for (int i = 0; i < 2 * side * side; ++i) {
    const int x = i % side, y = i / side % side, frame = i / (side * side);
    frames[frame].at(x, y) = {static_cast<uint8_t>(255 * x / side), static_cast<uint8_t>(255 * y / side),
                              static_cast<uint8_t>(99 * frame), 255};
  }
  measure(state, {{"pixels", 2 * side * side}}, [&] {
    const std::unique_ptr<Film> film = is_gif ? make_gif(25) : make_apng(25);
    for (const Image& frame : frames) film->add(frame);
    benchmark::DoNotOptimize(film->finish());
  });
}

void add_motion_benchmarks(double amount) {
  for (const int factor : {1, 10}) {
    const auto scaled = [&](int usual) { return factor * std::max(static_cast<int>(usual * amount), 4); };
    add_simulation_benchmark("particles", fountain_of, scaled(100'000), 1);
    add_simulation_benchmark("cloth", drape_of, scaled(10'000), 0.1);
    add_simulation_benchmark("flock", flock_of, scaled(10'000), 1);
    const int nodes = scaled(1000), pixels = scaled(250'000);
    add_frame_benchmark(fmt::format("keyframes/rotations/nodes:{}", nodes),
                        [=](benchmark::State& state) { time_keyframed_nodes(state, nodes); });
    for (const bool is_gif : {true, false}) {
      add_frame_benchmark(fmt::format("film/{}/pixels:{}", is_gif ? "gif" : "apng", pixels),
                          [=](benchmark::State& state) { time_film(state, is_gif, pixels); });
    }
  }
}

const SceneSuite kMotionSuite(add_motion_benchmarks);

}  // namespace
}  // namespace rastrum::bench
