#pragma once

#include <filesystem>

#include <rastrum/pipeline/options.h>

namespace rastrum::bench {

struct ContestOptions {
  RendererOptions renderer;
  int rounds = 3;
  std::filesystem::path pictures;  // A folder for both sides' last frames, if not empty.
};

// Between two pictures. A pixel's error is the greatest among its channels, in levels of 255.
struct Difference {
  static constexpr int kVisibleError = 8;

  double visible_percent = 0;  // Of the pixels, those with a greater error than that.
  double mean_error = 0;       // Of the others.

  // The rules leave OpenGL some freedom in line ends, depth ties and the choice of mipmap.
  bool acceptable() const { return visible_percent <= 1 && mean_error <= 1.2; }
};

struct Outcome {
  double rastrum_ms, llvmpipe_ms;  // The mean frame of each side's best round.
  Difference difference;           // For the camera where it is worst.
};

// Draws a scene with both renderers, in alternating rounds. Needs open_llvmpipe's context.
Outcome hold_contest(const std::filesystem::path& scene_file, const ContestOptions& options);

}  // namespace rastrum::bench
