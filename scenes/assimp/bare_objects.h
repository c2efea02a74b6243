#pragma once

#include <filesystem>
#include <set>
#include <string>

#include <assimp/scene.h>

#include <rastrum/scenes/assimp/library.h>

namespace rastrum {

// The ids of a 3MF file's objects that name no material, which assimp takes as the names of their meshes. It
// gives these the file's first material, and keeps no sign that it has. None if assimp hides its ZIP reader.
std::set<std::string> bare_objects_of_3mf(const AssimpLibrary& assimp, const aiScene& scene,
                                          const std::filesystem::path& file);

}  // namespace rastrum
