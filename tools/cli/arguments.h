#pragma once

#include <filesystem>

#include <rastrum/pipeline/options.h>
#include <rastrum/scenes/load.h>

namespace rastrum::cli {

// What the command line asks for.
struct Arguments {
  void (*command)(const Arguments&) = nullptr;

  std::filesystem::path input, output;  // The output is empty if none is given.
  AssetPolicy assets;
  SceneOverrides overrides;
  RendererOptions renderer;

  int camera = 0;   // For render.
  int frames = 20;  // For bench.
  bool json = false;
};

// The commands. They throw Error for an input that cannot be rendered or an output that cannot be written.
void render(const Arguments& arguments);
void bench(const Arguments& arguments);

}  // namespace rastrum::cli
