#pragma once

#include <memory>

#include <assimp/scene.h>

#include <rastrum/scenes/assimp/library.h>
#include <rastrum/scenes/files/assets.h>

namespace rastrum {

using AssimpScene = std::unique_ptr<const aiScene, decltype(AssimpLibrary::release_import)>;

// Has assimp read and validate the model `file`, which holds `bytes`. Any other file that it asks for is
// found and read by `assets`. Throws Error with assimp's reason.
AssimpScene import_scene(const AssimpLibrary& assimp, Bytes bytes, const std::filesystem::path& file,
                         Assets& assets);

}  // namespace rastrum
