#include "commands.h"

#include <cstdio>

#include <fmt/format.h>
#include <malloc.h>

#include "../cli/common_options.h"
#include "../cli/messages.h"
#include "../cli/option_values.h"
#include "confinement.h"
#include "page_files.h"
#include "sample.h"
#include "serving.h"
#include "tutor.h"

namespace rastrum::cli {
namespace {

constexpr const char* kTeachExamples = R"(Examples:
  rastrum teach                     shows Spot, and the lessons
  rastrum teach homework.json       shows why that scene looks as it does
  rastrum teach model.obj --port 0  takes any free port)";

struct TeachOptions {
  int port = 7278;  // Links hold the port, so the default is always the same.
  std::string question{};
};

teach::Subject load_subject(const Arguments& arguments) {
  if (arguments.inputs.empty()) return {teach::sample_scene(), "Spot"};
  const std::filesystem::path input = arguments.inputs[0];
  Assets assets(arguments.assets);
  SceneOverrides overrides = arguments.overrides;
  if (!is_scene_file(input) && !overrides.time) overrides.time = 0;  // The camera then frames all its motion.
  Scene scene = load_scene(input, assets, overrides);
  for (const std::string& warning : assets.warnings()) report("warning", warning);
  return {std::move(scene), input.filename()};
}

void announce(int port) {
  fmt::print("http://127.0.0.1:{}/\n", port);
  std::fflush(stdout);
  fmt::print(stderr, "Open that address in a browser. Ctrl+C stops the server.\n");
}

bool run_teach(const Arguments& arguments, const TeachOptions& options) {
  if (!options.question.empty()) teach::answer_confined(options.question, arguments.renderer);
  // Any of the server's threads may draw. With an arena each, all would keep what their largest frame took.
  // This comes before loading starts a thread, since only the first arena can reuse very large blocks.
  mallopt(M_ARENA_MAX, 1);
  teach::Tutor tutor(load_subject(arguments), arguments.renderer);
  teach::serve(
      {.port = options.port,
       .on_listening = announce,
       .get = teach::page_file,
       .post = [&](std::string_view path, std::string_view json) { return tutor.reply(path, json); }});
}

}  // namespace

void add_teach_command(Parser& parser, Arguments& arguments) {
  const auto options = std::make_shared<TeachOptions>();
  const auto choose = [&arguments, options] {
    arguments.command = [options](const Arguments& given) { return run_teach(given, *options); };
  };
  Command command = parser.add_command("teach", "Serve a page that shows every stage, with lessons",
                                       kTeachExamples, choose);
  add_inputs(command, InputCount::kAtMostOne, arguments);
  add_integer(command, "--port", fmt::format("The port on 127.0.0.1, or 0 for any [{}]", options->port), 0,
              UINT16_MAX, options->port);
  add_processor_options(command, arguments.renderer);
  command.begin_group("");
  command.add_value({"--answer", "PATH", "What the server runs for a lesson: one request, on standard input"},
                    [options](const std::string& text) { return !(options->question = text).empty(); });
}

}  // namespace rastrum::cli
