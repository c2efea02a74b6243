#pragma once

#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/models/model_data.h>

namespace rastrum {

// Reads the Wavefront OBJ file that holds `bytes`, with its material libraries and their textures.
ModelData read_obj(Bytes bytes, const std::filesystem::path& file, Assets& assets,
                   const ModelOptions& options);

}  // namespace rastrum
