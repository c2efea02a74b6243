#pragma once

#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/models/model_data.h>

namespace rastrum {

// Reads the default scene of a glTF 2 file. Its content, not its name, says whether it is JSON or GLB.
ModelData read_gltf(Bytes bytes, const std::filesystem::path& file, Assets& assets,
                    const ModelOptions& options);

}  // namespace rastrum
