#include "command_line.h"

#include <charconv>
#include <functional>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace rastrum::cli {
namespace {

constexpr int kMaxFrames = 1'000'000;

constexpr const char* kRenderExamples = R"(Examples:
  rastrum render model.obj                  frames and lights it, and writes model.png
  rastrum render model.obj --size 256x256 -o thumbnail.png
  rastrum render scene.json --camera 1 --samples 4 -o side.png)";

constexpr const char* kBenchExamples = R"(Examples:
  rastrum bench scene.json --frames 100
  rastrum bench scene.json --threads 1 --simd portable --json -o last.png
  rastrum bench model.obj --triangle-loop scanline)";

constexpr const char* kExamples = R"(Examples:
  rastrum render model.obj
  rastrum render scene.json --size 1920x1080 -o picture.png
  rastrum bench scene.json --frames 100
  rastrum render --help

Exit status: 0 for success, 1 for a bad input or an output that cannot be written, 2 for wrong usage.)";

// Adds an option with one value. `read` stores it, or returns false if it is not what `expected` says.
CLI::Option* add_value(CLI::App& app, const std::string& name, const std::string& help,
                       const std::string& expected, const std::function<bool(const std::string&)>& read) {
  const auto store = [=](const std::string& text) {
    if (!read(text)) throw UsageError(fmt::format("{} takes {}, not {}", name, expected, in_quotes(text)));
  };
  return app.add_option_function<std::string>(name, store, help);
}

// Always decimal: CLI11's own conversion would read 010 as eight.
bool read_integer(std::string_view text, int low, int high, int& result) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), result);
  return error == std::errc() && end == text.data() + text.size() && result >= low && result <= high;
}

void add_integer(CLI::App& app, const std::string& name, const std::string& help, int low, int high,
                 int& result) {
  add_value(app, name, help, fmt::format("a whole number from {} to {}", low, high),
            [=, &result](const std::string& text) { return read_integer(text, low, high, result); })
      ->type_name("N");
}

template <class T>
using Choices = std::vector<std::pair<std::string_view, T>>;

template <class T, class Result>
void add_choice(CLI::App& app, const std::string& name, const std::string& help, const Choices<T>& choices,
                Result& result) {
  std::string names;
  for (const auto& choice : choices) names += fmt::format("{}{}", names.empty() ? "" : "|", choice.first);
  add_value(app, name, help, names, [choices, &result](const std::string& text) {
    const auto choice = std::ranges::find(choices, text, &Choices<T>::value_type::first);
    if (choice != choices.end()) result = choice->second;
    return choice != choices.end();
  })->type_name(names);
}

void add_picture_options(CLI::App& app, SceneOverrides& overrides) {
  const auto read_size = [&](const std::string& text) {
    const size_t times = text.find_first_of("xX");
    PictureSize& size = overrides.size.emplace();
    return times != std::string::npos &&
           read_integer(text.substr(0, times), 1, Image::kMaxSide, size.width) &&
           read_integer(text.substr(times + 1), 1, Image::kMaxSide, size.height);
  };
  add_value(app, "--size", "Picture size [the scene's, or 1024x768]",
            fmt::format("WIDTHxHEIGHT, each from 1 to {}", Image::kMaxSide), read_size)
      ->type_name("WxH");
  add_choice<int>(app, "--samples", "Samples per pixel [the scene's, or 4 for a model]",
                  {{"1", 1}, {"2", 2}, {"4", 4}, {"8", 8}}, overrides.samples);
}

void add_asset_options(CLI::App& app, AssetPolicy& policy) {
  add_value(app, "--asset-root", "Read only under this folder [a model's own; any for a scene]", "a folder",
            [&](const std::string& text) { return std::filesystem::is_directory(policy.root.emplace(text)); })
      ->type_name("FOLDER");
  app.add_flag("--strict", policy.strict, "Fail if a texture or material is missing");
}

void add_renderer_options(CLI::App& app, RendererOptions& options) {
  app.option_defaults()->group("Pipeline");
  add_integer(app, "--threads", "Threads for loading and drawing [0: one per core]", 0,
              RendererOptions::kMaxThreads, options.threads);
  Choices<SimdTarget> targets{{"auto", best_simd_target()}};
  for (const SimdTarget target : supported_simd_targets()) targets.emplace_back(name_of(target), target);
  add_choice(app, "--simd", "Instruction set, of those that this processor has [auto]", targets,
             options.simd);

  Algorithms& algorithms = options.algorithms;
  add_choice<TriangleLoop>(app, "--triangle-loop", "How a triangle's samples are found [blocks]",
                           {{"blocks", TriangleLoop::kBlocks},
                            {"bounding-box", TriangleLoop::kBoundingBox},
                            {"scanline", TriangleLoop::kScanline}},
                           algorithms.triangle_loop);
  add_choice<LineAlgorithm>(app, "--line-algorithm", "How a line's pixels are found [bresenham]",
                            {{"bresenham", LineAlgorithm::kBresenham}, {"dda", LineAlgorithm::kDda}},
                            algorithms.line_algorithm);
  add_choice<LineClipper>(
      app, "--line-clipper", "How lines are clipped [cohen-sutherland]",
      {{"cohen-sutherland", LineClipper::kCohenSutherland}, {"liang-barsky", LineClipper::kLiangBarsky}},
      algorithms.line_clipper);
  app.add_flag_callback(
      "--no-guard-band", [&] { algorithms.guard_band = false; }, "Clip at the picture's sides too");
}

// The input, and the options that every command has.
void add_common(CLI::App& app, const std::string& output_help, Arguments& arguments) {
  add_value(app, "INPUT", "A model (.obj) or a scene (.json)", "a file name",
            [&](const std::string& text) { return !(arguments.input = text).empty(); })
      ->type_name("FILE")
      ->required();
  add_value(app, "-o,--output", output_help, "a file name that ends in .png", [&](const std::string& text) {
    arguments.output = text;  // Devices, such as /dev/stdout, have no extension.
    return !text.empty() && (!arguments.output.has_extension() || lower_case(text).ends_with(".png"));
  })->type_name("FILE");
  add_picture_options(app, arguments.overrides);
  add_asset_options(app, arguments.assets);
  add_renderer_options(app, arguments.renderer);
}

void add_render(CLI::App& parent, Arguments& arguments) {
  CLI::App& app = *parent.add_subcommand("render", "Draw a model or a scene to a PNG file");
  app.footer(kRenderExamples)->callback([&] { arguments.command = render; });
  add_integer(app, "--camera", "Which of the scene's cameras to use [0]", 0, INT_MAX, arguments.camera);
  add_common(app, "Where the picture goes [the input's name with .png, here]", arguments);
}

void add_bench(CLI::App& parent, Arguments& arguments) {
  CLI::App& app = *parent.add_subcommand("bench", "Time whole frames, and each stage of the pipeline");
  app.footer(kBenchExamples)->callback([&] { arguments.command = bench; });
  add_integer(app, "--frames",
              fmt::format("Frames to time, taking the cameras in turn [{}]", arguments.frames), 1, kMaxFrames,
              arguments.frames);
  app.add_flag("--json", arguments.json, "Print the results as JSON");
  add_common(app, "Where the last frame goes [nowhere]", arguments);
}

}  // namespace

Arguments parse_command_line(int argc, const char* const* argv) {
  Arguments arguments;
  CLI::App app("Rastrum draws 3D models and scenes on the CPU.", "rastrum");
  app.set_version_flag("--version", "rastrum " RASTRUM_VERSION);
  app.footer(kExamples)->require_subcommand(0, 1);
  add_render(app, arguments);
  add_bench(app, arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);  // Despite its name, this only prints.
    return {};
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  if (arguments.command == nullptr) throw UsageError("a command is needed: render or bench");
  return arguments;
}

}  // namespace rastrum::cli
