#pragma once

#include <string>
#include <string_view>

#include <rastrum/scenes/json/json_value.h>

namespace rastrum::gltf {

bool is_data_uri(std::string_view uri);

// Throws Error unless the content is in base64.
Bytes decode_data_uri(const JsonValue& uri);

// Turns each %XX into its byte (RFC 3986). Any other % stays, as does +.
std::string decode_percents(std::string_view uri);

}  // namespace rastrum::gltf
