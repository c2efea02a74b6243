#pragma once

#include <rastrum/scenes/files/text.h>
#include <rastrum/scenes/models/model_data.h>

namespace rastrum {

// All the solids in the file become one mesh. Throws an Error that names the first line at fault.
ModelData::Geometry read_text_stl(const Text& text);

}  // namespace rastrum
