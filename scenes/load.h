#pragma once

#include <filesystem>
#include <optional>

#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/graph/scene.h>

namespace rastrum {

// What takes the place of the input's own settings.
struct SceneOverrides {
  std::optional<PictureSize> size{};
  std::optional<int> samples{};
  bool own_cameras = false;  // Whether a model's cameras, if it has any, replace the one that frames it.
};

// Loads a scene file, if the name ends in .json, or else a model, which is set up in a studio. The result is
// ready to draw, and has at least one camera. Throws an Error that names the file, the place and the cause.
Scene load_scene(const std::filesystem::path& input, Assets& assets, const SceneOverrides& overrides = {});

}  // namespace rastrum
