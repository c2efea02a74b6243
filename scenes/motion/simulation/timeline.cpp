#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/motion/simulation/timeline.h>

namespace rastrum {
namespace {

constexpr size_t kRecentStates = 3, kMostKeptStates = 64, kKeptStateBytes = size_t{96} << 20;
// A time that is within this share of a step from one counts as on it.
constexpr double kStepRounding = 1e-6;

}  // namespace

void Timeline::check(double time) const {
  const double step = simulation_->world().step, bodies = simulation_->size();
  const double steps = std::ceil(std::min(time, simulation_->memory()) / step) * simulation_->substeps();
  if (time <= 0 || (steps <= kMaxSteps && steps * bodies <= kMaxMoves && time / step < 0x1p52)) return;
  throw Error(fmt::format(
      "getting to {} s would take {:.15g} steps of {} particles, {:.3g} moves in all; a simulation "
      "may take {:.0e} steps and {:.0e} moves",
      time, steps, bodies, steps * bodies, kMaxSteps, kMaxMoves));
}

std::shared_ptr<const Bodies> Timeline::at(double time) const {
  check(time);
  const double step = simulation_->world().step,
               steps = std::floor(std::max(time, 0.0) / step + kStepRounding);
  State whole;
  // Isolated, or this thread could pick up a task that waits for the lock that it holds.
  tbb::this_task_arena::isolate([&] {
    const std::scoped_lock lock(mutex_);
    whole = after_steps(static_cast<int64_t>(steps));
  });
  if (time / step - steps < kStepRounding) return whole;
  auto bodies = std::make_shared<Bodies>(*whole);
  simulation_->advance(*bodies, steps * step, time);
  return bodies;
}

Timeline::State Timeline::after_steps(int64_t steps) const {
  if (kept_.empty()) kept_[0] = std::make_shared<Bodies>(simulation_->start());
  const auto nearest = std::prev(kept_.upper_bound(steps));
  int64_t done = nearest->first;
  if (done == steps) return nearest->second;

  // What the simulation forgets is skipped. The states on the way are then not the true ones.
  const double step = simulation_->world().step,
               forgotten = steps - std::ceil(simulation_->memory() / step) - 1;
  const bool skips = forgotten > done;
  if (skips) done = static_cast<int64_t>(forgotten);
  const auto bodies = std::make_shared<Bodies>(*nearest->second);
  while (done < steps) {
    simulation_->advance(*bodies, done * step, (done + 1) * step);
    if (++done % spacing_ == 0 && done < steps && !skips) keep(done, std::make_shared<Bodies>(*bodies));
  }
  recent_.push_back(steps);
  if (recent_.size() > kRecentStates) recent_.pop_front();
  keep(steps, bodies);
  return bodies;
}

// When there are too many, every other one goes.
void Timeline::keep(int64_t step, State state) const {
  const size_t room =
      std::clamp(kKeptStateBytes / (6 * sizeof(float) * state->size()), kRecentStates + 2, kMostKeptStates);
  kept_[step] = std::move(state);
  const auto is_spare = [&](const auto& entry) {
    return entry.first % spacing_ != 0 && std::ranges::find(recent_, entry.first) == recent_.end();
  };
  for (std::erase_if(kept_, is_spare); kept_.size() > room; std::erase_if(kept_, is_spare)) spacing_ *= 2;
}

}  // namespace rastrum
