#pragma once

#include <string>
#include <string_view>

#include <rastrum/scenes/json/json_value.h>

// As glTF recommends, blanks around a URI do not count, and nor do tabs and line breaks within it.
namespace rastrum::gltf {

bool is_data_uri(std::string_view uri);

// The content of a data URI (RFC 2397). Throws Error.
Bytes decode_data_uri(const JsonValue& uri);

// The path of any other. Each %XX becomes its byte (RFC 3986); any other % stays, as does +.
std::string path_of_uri(std::string_view uri);

}  // namespace rastrum::gltf
