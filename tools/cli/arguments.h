#pragma once

#include <cmath>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <rastrum/pipeline/options.h>
#include <rastrum/scenes/load.h>
#include <rastrum/scenes/maps/map_files.h>
#include <rastrum/scenes/style/outlines.h>

namespace rastrum::cli {

// As an input, a list on standard input; as an output, standard output.
inline constexpr std::string_view kStandardStream = "-";

inline constexpr int kMaxFrames = 1'000'000;

// kRaw is 8-bit RGBA, row by row from the top, with no header.
enum class Format { kPng, kJpeg, kNpy, kJson, kGif, kApng, kRaw };

inline bool holds_frames(Format format) { return format >= Format::kGif; }

// A kind of file to write for each view of each input.
struct Output {
  std::string path{};  // A pattern, until an input and a view fill it in. Empty if none is given.
  Format format = Format::kPng;
  std::optional<MapKind> map{};  // Unset for the picture and for the record of the view.
  bool is_reel = false;          // Whether it takes all frames of a sequence, and not one.
  bool has_fields = false;       // Whether its name is filled in, and not given outright.
};

// To whole nanoseconds, so that a time is the same whether it is typed or counted in frames.
inline double rounded_time(double seconds) { return std::round(seconds * 1e9) / 1e9; }

struct View {
  std::string name;
  size_t camera;
};

struct Sequence {
  int frames = 0;  // If 0, as many as the input's animation takes.
  double start = 0, fps = 30;
  bool moves = true;  // Whether time passes.

  double time_of(int frame) const { return rounded_time(start + frame / fps); }
};

// What the command line asks for.
struct Arguments {
  std::function<bool(const Arguments&)> command;
  bool many_frames = false;  // Whether the command draws an input again and again.

  std::vector<std::string> inputs;
  AssetPolicy assets;
  SceneOverrides overrides;
  std::optional<Outlines> outlines;
  RendererOptions renderer;
  Output picture;

  // For render.
  bool wants_picture = true;
  std::vector<Output> data;
  std::vector<View> views;
  std::optional<Sequence> sequence;
  char list_separator = '\n';
  bool skip_existing = false;
  int shard = 0, shard_count = 1;

  int frames = 20;    // For bench.
  bool json = false;  // For bench and info.
};

// The commands. For an input that cannot be rendered or an output that cannot be written, they either throw
// Error, or report it and return false.
bool render(const Arguments& arguments);
bool info(const Arguments& arguments);
bool bench(const Arguments& arguments);

}  // namespace rastrum::cli
