#include "job.h"

#include <fmt/core.h>

#include <rastrum/pipeline/error.h>

#include "messages.h"

namespace rastrum::cli {
namespace {

Scene load(const Arguments& arguments, const std::filesystem::path& output) {
  Assets assets(arguments.assets);
  Scene scene = load_scene(arguments.input, assets, arguments.overrides);
  for (const std::filesystem::path& input : assets.inputs()) {
    std::error_code no_such_output;
    if (std::filesystem::equivalent(input, output, no_such_output)) {
      throw Error(fmt::format("{}: {} uses this file, so it is not replaced; choose another name with -o",
                              output.string(), arguments.input.string()));
    }
  }
  for (const std::string& warning : assets.warnings()) report("warning", warning);
  return scene;
}

}  // namespace

Job::Job(const Arguments& arguments, const std::filesystem::path& output)
    : scene_(load(arguments, output)),
      framebuffer_(scene_.size.width, scene_.size.height, scene_.samples),
      renderer_(arguments.renderer) {}

const Image& Job::draw(size_t camera, Statistics* statistics) {
  renderer_.render(pass_builder_.build(scene_, camera, scene_.size), framebuffer_, statistics);
  return framebuffer_.image();
}

}  // namespace rastrum::cli
