#pragma once

#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/models/model_data.h>

namespace rastrum {

// The first word does not tell: many binary files start with "solid", as text ones do.
bool is_binary_stl(std::string_view bytes);

ModelData::Geometry read_binary_stl(Bytes bytes, const std::string& name, Assets& assets);

}  // namespace rastrum
