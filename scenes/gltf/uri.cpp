#include <charconv>

#include <resolv.h>

#include <rastrum/scenes/gltf/uri.h>

namespace rastrum::gltf {

bool is_data_uri(std::string_view uri) { return lower_case(uri.substr(0, 5)) == "data:"; }

Bytes decode_data_uri(const JsonValue& uri) {
  const std::string& text = uri.string();
  const size_t comma = text.find(',');
  if (comma == std::string::npos || !lower_case(text.substr(0, comma)).ends_with(";base64")) {
    uri.fail("a data URI must be in base64");
  }
  Bytes bytes(text.size());
  const int size = b64_pton(&text[comma + 1], reinterpret_cast<unsigned char*>(bytes.data()), bytes.size());
  if (size < 0) uri.fail("invalid base64");
  bytes.resize(size);
  return bytes;
}

std::string decode_percents(std::string_view uri) {
  std::string decoded;
  while (!uri.empty()) {
    uint8_t byte = 0;
    const char* digits = uri.data() + 1;
    const bool is_escape = uri.size() >= 3 && uri[0] == '%' &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 && byte != 0;
    decoded += is_escape ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

}  // namespace rastrum::gltf
