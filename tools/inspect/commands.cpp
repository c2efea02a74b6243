#include "commands.h"

#include <climits>

#include <rastrum/inspect/broken_rules.h>
#include <rastrum/inspect/check.h>
#include <rastrum/inspect/common/page.h>
#include <rastrum/inspect/explain.h>
#include <rastrum/inspect/inspection.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/image/png.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/graph/pass_builder.h>

#include "../cli/common_options.h"
#include "../cli/job.h"
#include "../cli/messages.h"
#include "../cli/option_values.h"
#include "../cli/outputs.h"
#include "../cli/protection.h"
#include "../cli/view_options.h"

namespace rastrum::cli {
namespace {

constexpr const char* kInspectExamples = R"(Examples:
  rastrum inspect scene.json -o stages/
  rastrum inspect model.obj -o stages/ --size 320x240 --break no-depth-test
  rastrum inspect scene.json -o stages/ --results)";

constexpr const char* kExplainExamples = R"(Examples:
  rastrum explain scene.json --pixel 320,240
  rastrum explain scene.json --pixel 320,240 --json
  rastrum explain model.obj --primitive 12 --no-guard-band)";

constexpr const char* kCheckExamples = R"(Examples:
  rastrum check scene.json mine.png -o differences.png
  rastrum check scene.json mine.json

The exit status is 0 if the results agree, and 1 if they differ. rastrum inspect --results writes ours as JSON.)";

// What the three commands' own options ask for.
struct InspectionRequest {
  ViewOptions views;
  std::vector<const inspect::BrokenRule*> broken;
  std::string output, results;
  bool writes_results = false;
  std::optional<std::array<int, 2>> pixel;
  int primitive = -1;
  inspect::CheckOptions check;
};

// An input, and the one view of it that a request chooses.
struct Subject {
  Subject(const Arguments& common, const InspectionRequest& request)
      : arguments(with_view(common, request.views)),
        job(arguments, arguments.inputs[0]),
        shot{job.picture(), arguments.views[0].camera, {}, arguments.renderer} {
    camera_of(shot.scene, shot.camera);
    for (const std::string& warning : job.warnings()) report("warning", warning);
    for (const inspect::BrokenRule* rule : request.broken) rule->apply(shot.scene, shot.frame);
  }

  static Arguments with_view(Arguments common, const ViewOptions& views) {
    common.views.clear();
    views.apply(common);
    if (common.views.size() > 1) throw UsageError("this command takes one view, not several");
    return common;
  }

  Arguments arguments;
  Job job;
  inspect::Shot shot;
};

void print_report(const inspect::Report& report, bool json) {
  write_output(std::string(kStandardStream), json ? report.json : report.text);
}

bool run_inspect(const Arguments& arguments, const InspectionRequest& request) {
  if (request.output.empty()) throw UsageError("inspect needs -o FOLDER");
  const Subject subject(arguments, request);
  // Whatever can be refused is, before anything is written.
  const auto file = [&](std::string_view name) {
    std::string path = std::filesystem::path(request.output) / name;
    subject.job.protect_from(path);
    refuse_pipe_or_device(path);
    return path;
  };
  std::vector<std::string> picture_files;
  picture_files.reserve(inspect::kStages.size() + 1);
  for (const inspect::StageName& stage : inspect::kStages)
    picture_files.push_back(file(fmt::format("{}.png", stage.name)));
  picture_files.push_back(file("contact-sheet.png"));
  const std::string summary_file = file("stages.json"),
                    results_file = request.writes_results ? file("results.json") : "";
  std::error_code failure;
  std::filesystem::create_directories(request.output, failure);
  if (failure)
    throw Error(fmt::format("{}: the folder cannot be made: {}", request.output, failure.message()));

  const inspect::Inspection inspection(subject.shot);
  std::vector<Image> pictures;
  pictures.reserve(picture_files.size());
  for (const inspect::StageName& stage : inspect::kStages)
    pictures.push_back(inspection.picture(stage.stage, inspect::Framing::kSurroundings));
  pictures.push_back(inspection.contact_sheet(pictures));
  run_jobs(pictures.size(), [&](size_t i) { write_png(picture_files[i], pictures[i]); });
  const inspect::Report summary = inspection.summary();
  write_output(summary_file, summary.json);
  if (request.writes_results) write_output(results_file, inspect::results_json(subject.shot));
  print_report(summary, arguments.json);
  return true;
}

bool run_explain(const Arguments& arguments, const InspectionRequest& request) {
  if (request.pixel.has_value() == (request.primitive >= 0))
    throw UsageError("explain needs either --pixel X,Y or --primitive N");
  const Subject subject(arguments, request);
  print_report(request.pixel ? inspect::explain_pixel(subject.shot, (*request.pixel)[0], (*request.pixel)[1])
                             : inspect::explain_primitive(subject.shot, request.primitive),
               arguments.json);
  return true;
}

bool run_check(const Arguments& common, const InspectionRequest& request) {
  const inspect::Results results = inspect::read_results(request.results);
  Arguments arguments = common;
  if (!arguments.overrides.size) arguments.overrides.size = results.size;
  const Subject subject(arguments, request);
  subject.job.protect_from(request.output);
  std::error_code no_such_output;
  if (std::filesystem::equivalent(request.output, request.results, no_such_output))
    refuse_to_replace(request.output, "the check");
  const inspect::Verdict verdict = inspect::check(subject.shot, results, request.check);
  if (!request.output.empty()) write_png(request.output, verdict.differences);
  print_report(verdict.report, arguments.json);
  return verdict.agrees;
}

std::string with_broken_rules(const char* examples) {
  inspect::Page page;
  page.line("{}\n", examples);
  std::vector<inspect::Page::Row> rows;
  for (const inspect::BrokenRule& rule : inspect::broken_rules())
    rows.push_back({std::string(rule.name), std::string(rule.title)});
  const auto section = page.section("Rules to break:");
  page.table(rows);
  return page.text();
}

// Builds one of the commands.
class InspectionCommand {
 public:
  using Run = bool (*)(const Arguments&, const InspectionRequest&);

  InspectionCommand(Parser& parser, Arguments& arguments, const std::string& name,
                    const std::string& description, const char* examples, Run run)
      : arguments_(arguments),
        request_(std::make_shared<InspectionRequest>()),
        command_(parser.add_command(
            name, description, with_broken_rules(examples), [&arguments, run, request = request_] {
              arguments.command = [run, request](const Arguments& parsed) { return run(parsed, *request); };
            })) {
    add_inputs(command_, InputCount::kOne, arguments);
  }

  // `add` adds the options of its own; those that all three have follow.
  void add_options(void (*add)(Command&, InspectionRequest&)) {
    add(command_, *request_);
    command_.add_flag("--json", "Print the same facts as JSON", [&json = arguments_.json] { json = true; });
    Choices<const inspect::BrokenRule*> rules;
    for (const inspect::BrokenRule& rule : inspect::broken_rules()) rules.emplace_back(rule.name, &rule);
    command_.add_list(
        {"--break", "RULE,...", "Make a classic mistake on purpose; see below", alternatives(rules)},
        [rules, &broken = request_->broken](const std::string& text) {
          return read_choice(text, rules, broken.emplace_back());
        });
    add_picture_options(command_, arguments_);
    request_->views.add_to(command_);
    add_processor_options(command_, arguments_.renderer);
    add_algorithm_options(command_, arguments_.renderer.algorithms);
  }

 private:
  Arguments& arguments_;
  std::shared_ptr<InspectionRequest> request_;
  Command command_;
};

void add_inspect_options(Command& command, InspectionRequest& request) {
  command.add_value(
      {"-o,--output", "FOLDER", "Where the pictures and stages.json go", "a folder"},
      [&](const std::string& text) { return !(request.output = text).empty() && text != kStandardStream; });
  command.add_flag("--results", "Also write results.json: every stage's output, as check takes it",
                   [&] { request.writes_results = true; });
}

void add_explain_options(Command& command, InspectionRequest& request) {
  command.add_value({"--pixel", "X,Y", "Every fragment of this pixel, counted from the top left",
                     "X,Y, as whole numbers from 0"},
                    [&](std::string_view text) {
                      const size_t comma = text.find(',');
                      auto& [x, y] = request.pixel.emplace();
                      return comma != std::string_view::npos &&
                             read_integer(text.substr(0, comma), 0, INT_MAX, x) &&
                             read_integer(text.substr(comma + 1), 0, INT_MAX, y);
                    });
  add_integer(command, "--primitive", "The way of this primitive, counted from 0 through the scene", 0,
              INT_MAX, request.primitive);
}

void add_check_options(Command& command, InspectionRequest& request) {
  command.add_inputs(
      {"RESULTS", "FILE", "Your picture, or the output of any of your stages (.json)", "a file name"},
      InputCount::kOne, [&](const std::string& text) { return !(request.results = text).empty(); });
  command.add_value(
      {"-o,--output", "FILE", "A picture of the pixels that differ", "a name that ends in .png"},
      [&](const std::string& text) { return format_of(request.output = text) == Format::kPng; });
  add_integer(command, "--tolerance",
              fmt::format("Levels of 255 by which a colour may differ [{}]", request.check.color_tolerance),
              0, 255, request.check.color_tolerance);
}

}  // namespace

void add_inspection_commands(Parser& parser, Arguments& arguments) {
  InspectionCommand(parser, arguments, "inspect",
                    "Picture every stage of a frame, and count its primitives' fates", kInspectExamples,
                    run_inspect)
      .add_options(add_inspect_options);
  InspectionCommand(parser, arguments, "explain", "Work through one pixel, or follow one primitive",
                    kExplainExamples, run_explain)
      .add_options(add_explain_options);
  InspectionCommand(parser, arguments, "check",
                    "Compare your own renderer's results with ours, and find the mistake", kCheckExamples,
                    run_check)
      .add_options(add_check_options);
}

}  // namespace rastrum::cli
