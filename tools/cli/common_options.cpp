#include "common_options.h"

#include <fmt/format.h>

#include <rastrum/inspect/common/algorithm_names.h>
#include <rastrum/scenes/motion/moment.h>

#include "messages.h"
#include "option_values.h"

namespace rastrum::cli {
namespace {

template <NamedEnum Enum>
Choices<Enum> all_values() {
  Choices<Enum> choices;
  for (const std::string_view name : names_of(Enum{}))
    choices.emplace_back(name, static_cast<Enum>(choices.size()));
  return choices;
}

template <NamedEnum Enum>
void add_algorithm(Command& command, const std::string& name, std::string_view help, Enum& algorithm) {
  add_choice(command, name, fmt::format("{} [{}]", help, name_of(algorithm)), all_values<Enum>(), algorithm);
}

}  // namespace

void add_inputs(Command& command, InputCount count, Arguments& arguments) {
  const char* help = count == InputCount::kMany
                         ? "Models, folders of models, scenes (.json), or - for a list on standard input"
                         : "A model, or a scene (.json)";
  command.add_inputs({"INPUT", "FILE", help, "a file name"}, count,
                     [&](const std::string& text) { return !arguments.inputs.emplace_back(text).empty(); });
  AssetPolicy& policy = arguments.assets;
  command.add_value(
      {"--asset-root", "FOLDER", "Read only under this folder [a model's own; any for a scene]", "a folder"},
      [&](const std::string& text) { return std::filesystem::is_directory(policy.root.emplace(text)); });
  command.add_flag("--strict", "Fail if a texture or material is missing", [&] { policy.strict = true; });
  SceneOverrides& overrides = arguments.overrides;
  command.add_value({"--time", "SECONDS", "The moment of an animation [the scene's; a model at rest]",
                     fmt::format("seconds from 0 to {}", kMaxTime)},
                    [&](const std::string& text) {
                      double time = 0;
                      const bool is_valid = read_decimal(text, 0, kMaxTime, time);
                      overrides.time = rounded_time(time);
                      return is_valid;
                    });
  command.add_value({"--clip", "NAME", "Which of a glTF model's animations plays, by name or number [0]",
                     "a name or number"},
                    [&](const std::string& text) { return !overrides.clip.emplace(text).empty(); });
}

void add_picture_options(Command& command, Arguments& arguments) {
  SceneOverrides& overrides = arguments.overrides;
  command.begin_group("Picture");
  command.add_value({"--size", "WxH", "Picture size [the scene's, or 1024x768]",
                     fmt::format("WIDTHxHEIGHT, each from 1 to {}", Image::kMaxSide)},
                    [&](const std::string& text) { return read_size(text, overrides.size.emplace()); });
  add_choice<int>(command, "--samples", "Samples per pixel [the scene's, or 4 for a model]",
                  {{"1", 1}, {"2", 2}, {"4", 4}, {"8", 8}}, overrides.samples);
  const std::string colors = "transparent, white, black, #RRGGBB[AA], or R,G,B[,A] from 0 to 1";
  command.add_value({"--background", "COLOUR", colors, colors}, [&](const std::string& text) {
    return read_background(text, overrides.background.emplace());
  });
  add_choice(command, "--shading", "For every surface [each material's own]", all_values<Shading>(),
             overrides.shading);
  command.add_flag("--shadow", "Stand it on a ground, with its shadow", [&] { overrides.shadow = true; });
  const auto choose = [&](Outlines kind) {
    if (arguments.outlines) throw UsageError("--wireframe and --edges cannot both be given");
    arguments.outlines = kind;
  };
  command.add_flag("--wireframe", "The edges of the faces, and no faces",
                   [=] { choose(Outlines::kWireframe); });
  command.add_flag("--edges", "The edges of the faces, over the shading",
                   [=] { choose(Outlines::kOverShading); });
}

void add_processor_options(Command& command, RendererOptions& options) {
  command.begin_group("Pipeline");
  add_integer(command, "--threads", "Threads for loading and drawing [0: one per core]", 0,
              RendererOptions::kMaxThreads, options.threads);
  Choices<SimdTarget> targets{{"auto", best_simd_target()}};
  for (const SimdTarget target : supported_simd_targets()) targets.emplace_back(name_of(target), target);
  add_choice(command, "--simd", "Instruction set, of those that this processor has [auto]", targets,
             options.simd);
}

void add_algorithm_options(Command& command, Algorithms& algorithms) {
  add_algorithm(command, "--triangle-loop", "How a triangle's samples are found", algorithms.triangle_loop);
  add_algorithm(command, "--line-algorithm", "How a line's pixels are found", algorithms.line_algorithm);
  add_algorithm(command, "--line-clipper", "How lines are clipped", algorithms.line_clipper);
  command.add_flag("--no-guard-band", "Clip at the picture's sides too",
                   [&] { algorithms.guard_band = false; });
}

}  // namespace rastrum::cli
