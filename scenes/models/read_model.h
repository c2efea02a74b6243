#pragma once

#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/models/model_data.h>

namespace rastrum {

// Reads a model with the reader for its file name's extension. Throws Error if it cannot be drawn.
Model read_model(const std::filesystem::path& file, Assets& assets, const ModelOptions& options = {});

}  // namespace rastrum
