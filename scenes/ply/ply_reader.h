#pragma once

#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/models/model_data.h>

namespace rastrum {

// Reads the PLY file, text or binary, that holds `bytes`, with the textures that it names.
ModelData read_ply(Bytes bytes, const std::filesystem::path& file, Assets& assets,
                   const ModelOptions& options);

}  // namespace rastrum
