#include "plan.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "messages.h"
#include "outputs.h"

namespace rastrum::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 6> kFields{"{name}", "{ext}", "{dir}", "{path}", "{view}", "{frame}"};
using Values = std::array<std::string, kFields.size()>;

// In one pass, so braces in a value stay text. So do all other braces.
std::string fill_in(std::string_view pattern, const Values& values) {
  std::string text;
  while (!pattern.empty()) {
    const auto* field =
        std::ranges::find_if(kFields, [&](std::string_view f) { return pattern.starts_with(f); });
    const bool is_field = field != kFields.end();
    text += is_field ? values[field - kFields.begin()] : pattern.substr(0, 1);
    pattern.remove_prefix(is_field ? field->size() : 1);
  }
  return text;
}

// A path that leads down from wherever it is put: one that leads up is made absolute, and loses its root.
std::string downward(const std::string& path) {
  const fs::path normal = fs::path(path).lexically_normal();
  return (*normal.begin() == ".." ? fs::path(normal_form(path)) : normal).relative_path();
}

Output picture_pattern(const Arguments& arguments) {
  Output picture = arguments.picture;
  if (!picture.path.empty() && !names_folder(picture.path)) return picture;
  picture.path = fs::path(picture.path) / fmt::format("{{dir}}/{{name}}{}{}",
                                                      arguments.views.size() > 1 ? "-{view}" : "",
                                                      extension_of(picture.format));
  return picture;
}

// A name without {frame} gets it before its extension.
void number_frames(Output& pattern) {
  std::string& path = pattern.path;
  if (pattern.is_reel || path == kStandardStream || path == "/dev/null" ||
      path.find("{frame}") != std::string::npos)
    return;
  path.insert(path.size() - fs::path(path).extension().string().size(), "-{frame}");
}

}  // namespace

Plan::Plan(const Arguments& arguments, Inputs inputs)
    : views_(arguments.views),
      inputs_(std::move(inputs)),
      patterns_(arguments.data),
      namings_(inputs_.files.size()),
      frames_(arguments.sequence ? std::max(arguments.sequence->frames, 1) : 1) {
  if (arguments.wants_picture) patterns_.insert(patterns_.begin(), picture_pattern(arguments));
  if (arguments.sequence) std::ranges::for_each(patterns_, number_frames);
  for (Output& pattern : patterns_) {
    pattern.has_fields = fill_in(pattern.path, {}) != pattern.path;
    makes_folders_ |= pattern.has_fields;
  }
  const Format format = arguments.picture.format;
  const bool deals_frames = arguments.sequence && format != Format::kGif && format != Format::kApng;
  if (deals_frames) {
    first_frame_ = arguments.shard;
    frame_stride_ = arguments.shard_count;
  }
  for (size_t i = 0; i < namings_.size(); ++i) {
    if (deals_frames || i % arguments.shard_count == static_cast<size_t>(arguments.shard))
      share_.push_back(i);
  }

  // An input that clashes gets a longer name, which may in turn clash with another's.
  for (auto clashes = find_clashes(); !clashes.empty(); clashes = find_clashes()) {
    const std::vector<Naming> before = namings_;
    for (const auto& [first, second] : clashes) {
      if (first == second || std::min(before[first], before[second]) == Naming::kNumbered)
        refuse_clash(first, second);
      for (const size_t i : {first, second})
        namings_[i] = std::min(Naming(static_cast<int>(before[i]) + 1), Naming::kNumbered);
    }
  }
}

std::vector<int> Plan::frames_among(int count) const {
  std::vector<int> frames;
  for (int64_t frame = first_frame_; frame < count; frame += frame_stride_)
    frames.push_back(static_cast<int>(frame));
  return frames;
}

std::vector<std::string> Plan::paths_of(size_t input) const {
  std::vector<std::string> paths;
  for (int frame = 0; frame < frames_; ++frame) {
    for (const View& view : views_) {
      for (Output& output : outputs_of(input, view, frame)) {
        if (frame == 0 || !(output.is_reel || output.path == kStandardStream))
          paths.push_back(std::move(output.path));
      }
    }
  }
  return paths;
}

std::vector<Output> Plan::outputs_of(size_t input, const View& view, int frame) const {
  const Input& file = inputs()[input];
  const std::string extension = fs::path(file.path).extension();
  Values values{name_of(input), extension.substr(extension.empty() ? 0 : 1),
                file.folder.empty() ? "." : file.folder, downward(file.path), view.name};
  std::vector<Output> outputs = patterns_;
  for (Output& output : outputs) {
    if (output.path == kStandardStream) continue;
    values.back() = fmt::format("{:04}", output.is_reel ? 0 : frame);
    fs::path path;
    for (const fs::path& step : fs::path(fill_in(output.path, values))) path /= step == "." ? "" : step;
    output.path = path == kStandardStream ? "." / path : path;  // Here that is a file's name.
  }
  return outputs;
}

std::string Plan::name_of(size_t input) const {
  const fs::path path = inputs()[input].path;
  // The stem of "...obj" would lead up a folder.
  if (namings_[input] == Naming::kStem && path.stem() != "." && path.stem() != "..") return path.stem();
  if (namings_[input] <= Naming::kFileName) return path.filename();
  std::string flattened = downward(path);
  std::ranges::replace(flattened, '/', '_');
  return namings_[input] == Naming::kPath ? flattened : fmt::format("{}-{}", flattened, input);
}

// Names that differ only in letter case clash too, as they do on many file systems. Only hashes are kept,
// because there may be millions of names.
std::vector<std::pair<size_t, size_t>> Plan::find_clashes() const {
  std::vector<std::pair<size_t, size_t>> hashes, clashes;
  for (size_t input = 0; input < inputs().size(); ++input) {
    if (!inputs()[input].refusal.empty()) continue;
    for (const std::string& path : paths_of(input)) {
      if (path != "/dev/null")
        hashes.emplace_back(std::hash<std::string>()(lower_case(normal_form(path))), input);
    }
  }
  std::ranges::sort(hashes);
  for (size_t i = 1; i < hashes.size(); ++i) {
    if (hashes[i].first == hashes[i - 1].first) clashes.emplace_back(hashes[i - 1].second, hashes[i].second);
  }
  return clashes;
}

void Plan::refuse_clash(size_t first, size_t second) const {
  if (first == second) {
    throw UsageError(
        views_.size() > 1
            ? "two outputs would be the same file; put {view} in each output's name, and give each view once"
            : "two outputs would be the same file");
  }
  throw UsageError(
      fmt::format("{} and {} would be written to the same file; put {{name}} or {{path}} in each "
                  "output's name, or end that of a folder with /",
                  inputs()[first].path, inputs()[second].path));
}

}  // namespace rastrum::cli
