#include <algorithm>
#include <cmath>

#include <tbb/parallel_for.h>

#include <rastrum/scenes/motion/simulation/mover.h>
#include <rastrum/scenes/motion/simulation/particles.h>

namespace rastrum {
namespace {

// Particle n is born at n / rate, in slot n % size(). There are as many slots as can be alive at once.
class ParticleSystem final : public Simulation {
 public:
  ParticleSystem(Emitter emitter, World world)
      : Simulation(std::move(world),
                   emitter.burst != 0 ? emitter.burst : std::ceil(emitter.rate * emitter.lifetime)),
        emitter_(std::move(emitter)) {}

  Bodies start() const override {
    Bodies bodies(size());
    const Census census = census_at(0);
    for (size_t slot = 0; slot < size(); ++slot)
      bodies.set(slot, census.newest_in(slot) < 0 ? nowhere() : newborn(slot));
    return bodies;
  }

  void advance(Bodies& bodies, double from, double to) const override {
    const Census before = census_at(from), after = census_at(to);
    constexpr size_t kBlock = 2048;
    static constexpr std::array<float, kBlock> kNone{};
    tbb::parallel_for(size_t{0}, size(), kBlock, [&](size_t begin) {
      const size_t end = std::min(begin + kBlock, size());
      if (after.newest_in(begin) >= 0)
        mover_.move(bodies, begin, end, {kNone.data(), kNone.data(), kNone.data()}, to - from, bodies);
      if (emitter_.burst != 0 && to < emitter_.lifetime) return;
      for (size_t slot = begin; slot < end; ++slot) {
        const int64_t particle = after.newest_in(slot);
        const double age = age_of(particle, to);
        if (particle < 0 || age >= emitter_.lifetime) {
          bodies.set(slot, nowhere());
        } else if (particle != before.newest_in(slot)) {
          bodies.set(slot, world().moved(newborn(particle), Vec3::Zero(), age));
        }
      }
    });
  }

  MeshData mesh(const Bodies& bodies, double time) const override {
    MeshData points = Simulation::mesh(bodies, time);
    if (emitter_.colors.empty()) return points;
    const Census census = census_at(time);
    for (size_t slot = 0; slot < size(); ++slot) {
      if (bodies[slot].position.allFinite())
        points.colors.push_back(color_at(age_of(census.newest_in(slot), time)));
    }
    return points;
  }

  double memory() const override { return emitter_.lifetime; }

 private:
  // The particles that have been born by some time.
  struct Census {
    int64_t slots, lap_start;  // The first particle of the latest round of the slots,
    size_t last_slot;          // and how far that round has got.

    // Negative if the slot has had none.
    int64_t newest_in(size_t slot) const {
      return lap_start + static_cast<int64_t>(slot) - (slot > last_slot ? slots : 0);
    }
  };

  Census census_at(double time) const {
    const auto slots = static_cast<int64_t>(size());
    const auto last =
        emitter_.burst != 0 ? slots - 1 : static_cast<int64_t>(std::clamp(time * emitter_.rate, 0.0, 0x1p62));
    return {slots, last - last % slots, static_cast<size_t>(last % slots)};
  }

  double age_of(int64_t particle, double time) const {
    return emitter_.burst != 0 ? time : time - particle / emitter_.rate;
  }

  static Body nowhere() { return {Vec3::Constant(NAN), Vec3::Zero()}; }

  Body newborn(uint64_t particle) const {
    return {emitter_.position + emitter_.radius * random_in_ball(emitter_.seed, 2 * particle),
            emitter_.velocity + emitter_.spread * random_in_ball(emitter_.seed, 2 * particle + 1)};
  }

  Float4 color_at(double age) const {
    const std::vector<Float4>& colors = emitter_.colors;
    const double place = std::clamp(age / emitter_.lifetime, 0.0, 1.0) * (colors.size() - 1);
    const auto first = static_cast<size_t>(place);
    Float4 color = colors[first];
    for (int i = 0; i < 4; ++i)
      color[i] += (place - first) * (colors[std::min(first + 1, colors.size() - 1)][i] - color[i]);
    return color;
  }

  Emitter emitter_;
  Mover mover_{world()};
};

}  // namespace

std::shared_ptr<const Simulation> make_particles(Emitter emitter, World world) {
  return std::make_shared<ParticleSystem>(std::move(emitter), std::move(world));
}

}  // namespace rastrum
