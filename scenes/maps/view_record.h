#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include <rastrum/scenes/graph/scene.h>

namespace rastrum {

// What it takes to interpret a picture's data maps, as JSON: the size, the camera as a scene file would give
// it, and the objects' ids and names. Throws Error if there is no such camera.
std::string view_record(const Scene& scene, size_t camera_index);

// Indented, and ending in a new line. Bytes of names that are not UTF-8 become U+FFFD.
std::string json_text(const nlohmann::ordered_json& value);

}  // namespace rastrum
