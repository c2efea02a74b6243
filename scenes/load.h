#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/graph/framing.h>

namespace rastrum {

// What takes the place of the input's own settings.
struct SceneOverrides {
  std::optional<PictureSize> size{};
  std::optional<int> samples{};
  bool own_cameras = false;  // Whether a model's cameras, if it has any, replace the one that frames it.
  std::optional<Float4> background{};
  std::optional<Shading> shading{};
  std::optional<Vec3> up{};
  // If there are any, cameras that frame the scene from them replace its own: one for each, or else
  // `turntable` cameras that start from the first.
  std::vector<Viewpoint> viewpoints{};
  int turntable = 0;
  bool few_frames = false;            // Makes loading faster and each frame slower. The pixels are the same.
  bool shadow = false;                // Stands the scene on a ground that catches its shadow.
  std::optional<double> time{};       // In seconds. Cameras that frame the scene then frame its whole motion.
  std::optional<std::string> clip{};  // The name or number of the animation that model files play.
};

// Whether the name ends in .json, in any letter case.
bool is_scene_file(const std::filesystem::path& file);

// Reads a scene file, or else a model, which is set up in a studio. The cameras and materials are the file's
// own. Throws an Error that names the file, the place and the cause. `time` replaces a scene file's.
Scene read_input(const std::filesystem::path& input, Assets& assets, PictureSize default_size = {},
                 std::optional<double> time = {});

// Gives the picture another size, which calibrated cameras and the techniques follow.
void resize_scene(Scene& scene, PictureSize size);

// Reads an input as read_input() does and makes it ready to draw, with at least one camera.
Scene load_scene(const std::filesystem::path& input, Assets& assets, const SceneOverrides& overrides = {});

}  // namespace rastrum
