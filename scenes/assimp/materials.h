#pragma once

#include <assimp/scene.h>

#include <rastrum/scenes/assimp/library.h>
#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/models/model_data.h>

namespace rastrum {

struct AssimpMaterial {
  NamedMaterial material{};
  unsigned uv_set = 0;  // Which of a mesh's texture coordinates the texture takes.
};

// One for each of the scene's materials, with its texture loaded if a mesh uses it. A texture that is missing
// or unreadable costs one warning; `bare` stands in where the file says nothing.
std::vector<AssimpMaterial> convert_materials(const AssimpLibrary& assimp, const aiScene& scene,
                                              const std::filesystem::path& model, const Material& bare,
                                              Assets& assets);

}  // namespace rastrum
