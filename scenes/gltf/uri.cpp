#include <algorithm>
#include <charconv>

#include <resolv.h>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/gltf/uri.h>

namespace rastrum::gltf {
namespace {

std::string_view trimmed_uri(std::string_view uri) {
  const auto is_blank = [](unsigned char c) { return c <= ' '; };
  while (!uri.empty() && is_blank(uri.front())) uri.remove_prefix(1);
  while (!uri.empty() && is_blank(uri.back())) uri.remove_suffix(1);
  return uri;
}

std::string unescaped(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    uint8_t byte = 0;
    const char* digits = text.data() + 1;
    if (text.size() >= 3 && text[0] == '%' &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      text.remove_prefix(3);
      continue;
    }
    if (text[0] != '\t' && text[0] != '\n' && text[0] != '\r') decoded += text[0];
    text.remove_prefix(1);
  }
  return decoded;
}

// The digits have no blanks between them, so they can be cut into pieces for the threads. Like a browser, it
// does without the padding.
Bytes decode_base64(std::string_view digits, const JsonValue& place) {
  constexpr size_t kPiece = 1 << 16;
  digits = digits.substr(0, digits.find_last_not_of('=') + 1);
  Bytes bytes(digits.size() * 3 / 4 + 1);  // b64_pton needs room for the bits that are left over.
  run_jobs(divide_up(digits.size(), kPiece), [&](size_t i) {
    std::string piece(digits.substr(i * kPiece, kPiece));
    const size_t size = piece.size() * 3 / 4;
    piece.resize(round_up<size_t>(piece.size(), 4), '=');
    auto* start = reinterpret_cast<unsigned char*>(bytes.data()) + i * kPiece / 4 * 3;
    if (b64_pton(piece.c_str(), start, size + 1) != static_cast<int>(size)) place.fail("invalid base64");
  });
  bytes.pop_back();
  return bytes;
}

}  // namespace

bool is_data_uri(std::string_view uri) { return lower_case(trimmed_uri(uri).substr(0, 5)) == "data:"; }

Bytes decode_data_uri(const JsonValue& uri) {
  const std::string_view text = trimmed_uri(uri.string());
  const size_t comma = text.find(',');
  if (comma == std::string_view::npos) uri.fail("a data URI needs a comma before its content");
  const std::string_view content = text.substr(comma + 1);
  const bool is_base64 = lower_case(text.substr(0, comma)).ends_with(";base64");
  if (is_base64 && std::ranges::all_of(content, [](char c) { return c > '%'; }))
    return decode_base64(content, uri);
  std::string plain = unescaped(content);
  if (!is_base64) return {plain.begin(), plain.end()};
  std::erase(plain, ' ');
  return decode_base64(plain, uri);
}

std::string path_of_uri(std::string_view uri) {
  std::string path = unescaped(trimmed_uri(uri));
  std::ranges::replace(path, '\0', '?');  // It would end the name.
  return path;
}

}  // namespace rastrum::gltf
