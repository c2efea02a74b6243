#pragma once

#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/graph/scene.h>

namespace rastrum {

// Reads a JSON scene file, and then the meshes and textures that it uses, in parallel. The scene has no
// camera if the file gives none. Throws an Error that names the file, the place and the cause.
Scene read_scene(const std::filesystem::path& file, Assets& assets, PictureSize default_size = {});

}  // namespace rastrum
