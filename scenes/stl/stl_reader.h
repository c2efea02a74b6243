#pragma once

#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/models/model_data.h>

namespace rastrum {

// Reads an STL file, text or binary. Its normals are passed over: exporters often leave
// them zero or wrong, and they say nothing that the corners do not.
ModelData read_stl(const InputFile& file, Assets& assets, const ModelOptions& options);

}  // namespace rastrum
