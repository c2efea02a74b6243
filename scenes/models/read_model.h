#pragma once

#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/models/model_data.h>

namespace rastrum {

// Whether the name ends as a model's does, in any letter case. The file is not opened.
bool is_model_file(const std::filesystem::path& file);

// Reads a model with the reader for its file name's extension. Throws Error if it cannot be drawn.
Model read_model(const std::filesystem::path& file, Assets& assets, const ModelOptions& options = {});

}  // namespace rastrum
