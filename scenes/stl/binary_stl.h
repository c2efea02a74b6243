#pragma once

#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/models/model_data.h>

namespace rastrum {

// The first word does not tell: many binary files start with "solid", as text ones do.
bool is_binary_stl(const InputFile& file);

// The file is read in blocks, and is never in memory as a whole. In a coloured model, facets without a colour
// get `bare`.
ModelData::Geometry read_binary_stl(const InputFile& file, const Color& bare, Assets& assets);

}  // namespace rastrum
