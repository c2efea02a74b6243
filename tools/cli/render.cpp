#include <atomic>
#include <map>

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/graph/pass_builder.h>
#include <rastrum/scenes/maps/view_record.h>
#include <rastrum/scenes/motion/moment.h>
#include <rastrum/scenes/techniques/painter.h>

#include "job.h"
#include "messages.h"
#include "outputs.h"
#include "progress.h"
#include "protection.h"
#include "reel.h"
#include "supervision.h"

namespace rastrum::cli {
namespace {

namespace fs = std::filesystem;

struct Shot {
  size_t camera;
  std::vector<Output> outputs;
};

using Reels = std::map<std::string, Reel>;  // By path.

// A film of the whole duration leaves out its last moment, which in a loop is the first again.
int count_frames(const Sequence& sequence, const Scene& scene, const std::string& input) {
  const double wanted = sequence.frames > 0
                            ? sequence.frames
                            : std::ceil((duration_of(scene) - sequence.start) * sequence.fps - 1e-3);
  if (wanted > kMaxFrames)
    throw Error(
        fmt::format("{}: its animation would take {:.15g} frames, and a sequence may have {}; give --frames",
                    input, wanted, kMaxFrames));
  const auto frames = static_cast<int>(std::max(wanted, 1.0));
  if (sequence.moves) check_time(scene, sequence.time_of(frames - 1));
  return frames;
}

std::vector<size_t> waiting_share(const Plan& plan, Ledger& ledger) {
  std::vector<size_t> share = plan.share();
  std::erase_if(share, [&](size_t input) { return ledger[input] != Outcome::kWaiting; });
  return share;
}

class Run {
 public:
  Run(const Arguments& arguments, const Plan& plan, Ledger& ledger, bool one_at_a_time)
      : arguments_(arguments),
        plan_(plan),
        ledger_(ledger),
        one_at_a_time_(one_at_a_time),
        share_(waiting_share(plan, ledger)),
        protection_(arguments, plan, ledger, one_at_a_time),
        planned_frames_(plan_.frames_among(arguments.sequence ? std::max(arguments.sequence->frames, 1) : 1)),
        progress_(share_.size() * planned_frames_.size() * arguments.views.size(),
                  arguments.sequence.has_value()) {}

  // Many inputs are drawn side by side, each on one thread. Few are drawn in turn, each on all threads.
  void render_all() {
    RendererOptions options = arguments_.renderer;
    const size_t threads = options.threads > 0 ? options.threads : tbb::this_task_arena::max_concurrency();
    const size_t workers = !one_at_a_time_ && share_.size() > 1 && 2 * share_.size() > threads
                               ? std::min(threads, share_.size())
                               : 1;
    if (workers > 1) options.threads = 1;

    std::atomic<size_t> next = 0;
    const auto work = [&](size_t /*worker*/) {
      Painter painter(options);
      // Isolated, or a thread that waits within one input could take up another worker's whole loop.
      for (size_t i = 0; (i = next++) < share_.size();)
        tbb::this_task_arena::isolate([&] { render_or_report(share_[i], painter); });
    };
    tbb::parallel_for(size_t{0}, workers, work, tbb::simple_partitioner());
    progress_.finish();
  }

 private:
  void render_or_report(size_t input, Painter& painter) {
    const std::string& path = plan_.inputs()[input].path;
    size_t views_left = planned_frames_.size() * arguments_.views.size();
    ledger_[input] = Outcome::kBusy;
    try {
      ledger_[input] = render_input(input, painter, views_left);
    } catch (const std::exception& failure) {
      progress_.tell("error", about(path, describe(failure)));
      ledger_[input] = Outcome::kFailed;
    }
    progress_.advance(views_left);
  }

  Outcome render_input(size_t index, Painter& painter, size_t& views_left) {
    const Input& input = plan_.inputs()[index];
    if (!input.refusal.empty()) throw Error(input.path + ": " + input.refusal);
    const std::optional<Sequence>& sequence = arguments_.sequence;
    const bool is_counted = !sequence || sequence->frames > 0;
    const auto has_work = [&](int frame) { return !shots_of(index, frame).empty(); };
    if (is_counted ? std::ranges::none_of(planned_frames_, has_work) : !has_work(0)) return Outcome::kSkipped;

    Job job(arguments_, input.path);
    const int count = sequence ? count_frames(*sequence, job.scene(), input.path) : 1;
    const std::vector<int> frames = plan_.frames_among(count);
    const size_t more = (frames.size() - planned_frames_.size()) * arguments_.views.size();
    views_left += more;
    progress_.expect_more(more);

    Reels reels;
    for (const int frame : frames) prepare(shots_of(index, frame), job, count, reels);
    for (const std::string& warning : job.warnings()) progress_.tell("warning", about(input.path, warning));
    size_t drawn = 0;
    for (const int frame : frames) {
      const std::vector<Shot> shots = shots_of(index, frame);
      if (sequence && sequence->moves && !shots.empty()) job.go_to(sequence->time_of(frame));
      for (const Shot& shot : shots) {
        take(shot, job, painter, reels);
        --views_left;
        progress_.advance(1);
      }
      drawn += shots.empty() ? 0 : 1;
    }
    for (auto& [path, reel] : reels) reel.finish();
    if (sequence && !plan_.is_batch()) progress_.tell("done", summary(drawn, job.scene().size));
    return Outcome::kRendered;
  }

  // Whatever can be refused is, before anything is written.
  void prepare(const std::vector<Shot>& shots, const Job& job, int frames, Reels& reels) const {
    for (const Shot& shot : shots) {
      camera_of(job.scene(), shot.camera);
      for (const Output& output : shot.outputs) {
        if (reels.contains(output.path)) continue;
        job.protect_from(output.path);
        protection_.check(output.path);
        if (output.has_fields) refuse_pipe_or_device(output.path);
        if (output.is_reel)
          reels.try_emplace(output.path, output, job.scene(), frames, arguments_.sequence->fps);
      }
    }
  }

  std::string summary(size_t frames, PictureSize size) const {
    return fmt::format("{} {}frame{} of {}x{} at {} a second", frames,
                       arguments_.picture.format == Format::kRaw ? "raw RGBA " : "", frames == 1 ? "" : "s",
                       size.width, size.height, arguments_.sequence->fps);
  }

  // The views that have something left to write.
  std::vector<Shot> shots_of(size_t input, int frame) const {
    const int turntable = arguments_.overrides.turntable;
    std::vector<Shot> shots;
    for (const View& view : arguments_.views) {
      std::vector<Output> outputs = plan_.outputs_of(input, view, frame);
      std::erase_if(outputs, [&](const Output& output) {
        return arguments_.skip_existing && output.path != kStandardStream && fs::is_regular_file(output.path);
      });
      if (!outputs.empty())
        shots.push_back({view.camera + (turntable > 0 ? frame % turntable : 0), std::move(outputs)});
    }
    return shots;
  }

  void take(const Shot& shot, const Job& job, Painter& painter, Reels& reels) const {
    std::optional<DataMaps> maps;
    for (const Output& output : shot.outputs) {
      std::error_code reported_on_writing;
      if (plan_.makes_folders())
        fs::create_directories(fs::path(output.path).parent_path(), reported_on_writing);
      if (output.format == Format::kJson) {
        write_output(output.path, view_record(job.scene(), shot.camera));
      } else if (output.is_reel) {
        reels.at(output.path).add(painter.draw(job.picture(), shot.camera));
      } else if (!output.map) {
        write_output(output.path, encode(painter.draw(job.picture(), shot.camera), output.format));
      } else {
        if (!maps) maps = draw_data_maps(job.scene(), shot.camera, painter.renderer());
        write_output(output.path, output.format == Format::kNpy
                                      ? map_as_npy(*maps, *output.map)
                                      : encode(map_as_picture(*maps, *output.map), output.format));
      }
    }
  }

  // Among many inputs, a message must say which one it is about.
  std::string about(const std::string& input, const std::string& message) const {
    return !plan_.is_batch() || message.starts_with(input + ':') ? message : input + ": " + message;
  }

  const Arguments& arguments_;
  const Plan& plan_;
  Ledger& ledger_;
  bool one_at_a_time_;
  std::vector<size_t> share_;
  Protection protection_;
  std::vector<int> planned_frames_;  // Of each input, as far as can be told without loading it.
  Progress progress_;
};

}  // namespace

bool render(const Arguments& arguments) {
  if (arguments.picture.path == kStandardStream && isatty(STDOUT_FILENO) != 0)
    throw UsageError("standard output is a terminal; send the picture to a file or a pipe");
  const Plan plan(arguments, gather_inputs(arguments));
  Ledger ledger(plan.inputs().size());
  const auto work = [&](bool one_at_a_time) { Run(arguments, plan, ledger, one_at_a_time).render_all(); };
  if (plan.inputs().size() > 1) {
    supervise(work, plan.inputs(), ledger);
  } else {
    work(false);
  }
  if (plan.is_batch()) ledger.report_summary(plan.inputs());
  return !ledger.any_failed();
}

}  // namespace rastrum::cli
