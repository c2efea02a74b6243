#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <numbers>

#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/binary.h>
#include <rastrum/scenes/gltf/document.h>
#include <rastrum/scenes/gltf/uri.h>
#include <rastrum/scenes/json/values.h>

namespace rastrum::gltf {
namespace {

constexpr std::array kExtensions{kDraco,        kEmissiveStrength, kLights,
                                 kQuantization, kTextureTransform, kUnlit};

std::string version_refusal(std::string_view version) {
  return fmt::format("this is glTF {}, and only glTF 2 is read; export or convert it to that", version);
}

// Its major and minor number. It should be a string, but a number is taken too.
std::pair<int, int> read_version(const JsonValue& value) {
  if (!value.is_string()) return {static_cast<int>(value.number({0, 9})), 0};
  const std::string_view text = value.string();
  const char* end = text.data() + text.size();
  std::pair<int, int> version{};
  const char* dot = std::from_chars(text.data(), end, version.first).ptr;
  if (dot != end) std::from_chars(dot + 1, end, version.second);
  return version;
}

// A file's minVersion, if it has one, says which readers can load it. Otherwise any of its major version can.
void check_version(const JsonValue& root) {
  const auto asset = root.find("asset");
  const auto version = asset ? asset->find("version") : std::nullopt;
  if (!version) root.fail("there is no asset.version, so this is not glTF 2");
  const auto least = asset->find("minVersion");
  const auto quoted = [](const JsonValue& value) {
    return value.is_string() ? in_quotes(value.string()) : std::to_string(read_version(value).first);
  };
  const int major = read_version(*version).first;
  if (major < 2 || (major > 2 && !least)) version->fail(version_refusal(quoted(*version)));
  if (least && read_version(*least) > std::pair(2, 0))
    least->fail("the file needs glTF " + quoted(*least) + ", and only 2.0 is read");
}

struct Chunks {
  std::string_view json, binary;
};

// A GLB file is a header of three words, then chunks: each has a length, a type and that many bytes.
Chunks split_glb(std::string_view glb, const std::string& name) {
  const auto bytes_at = [&](size_t offset, size_t length) {
    if (offset + length <= glb.size()) return glb.substr(offset, length);
    throw Error(fmt::format("{}: cut short at byte {}: it needs {}", name, glb.size(), offset + length));
  };
  const auto word_at = [&](size_t offset) -> size_t {
    return load_number<uint32_t>(bytes_at(offset, 4).data(), std::endian::little);
  };
  if (word_at(4) != 2) throw Error(name + ": " + version_refusal(std::to_string(word_at(4))));
  if (bytes_at(16, 4) != "JSON") throw Error(name + ": byte 16: the first chunk is not JSON");
  Chunks chunks{bytes_at(20, word_at(12)), {}};
  const size_t next = 20 + chunks.json.size();
  if (next + 8 <= word_at(8) && bytes_at(next + 4, 4) == std::string_view("BIN\0", 4))
    chunks.binary = bytes_at(next + 8, word_at(next));
  return chunks;
}

}  // namespace

List::List(const std::optional<JsonValue>& holder, std::string_view key) : key_(key) {
  if (holder) entries_ = holder->items_of(key);
}

size_t List::index(const JsonValue& reference) const {
  const auto index = static_cast<size_t>(reference.integer(0, INT32_MAX));
  if (index >= size())
    reference.fail(fmt::format("there is no {}[{}]: the file has {}", key_, index, size()));
  return index;
}

std::optional<JsonValue> find_extension(const JsonValue& object, std::string_view name) {
  const auto extensions = object.find("extensions");
  return extensions ? extensions->find(name) : std::nullopt;
}

size_t read_size(const JsonValue& object, std::string_view key, std::optional<size_t> fallback) {
  return fallback && !object.find(key) ? *fallback : object[key].integer(0, UINT32_MAX);
}

double read_degrees(const JsonValue& object, std::string_view key, double fallback) {
  const auto value = object.find(key);
  return value ? value->number(kAnyNumber) * (180 / std::numbers::pi) : fallback;
}

std::string read_name(const JsonValue& object) {
  const auto value = object.find("name");
  constexpr size_t kMostBytes = 255;
  return std::string(value ? shortened(value->string(), kMostBytes) : "");
}

Document::Document(Bytes bytes, std::filesystem::path file, Assets& assets)
    : file_(std::move(file)),
      assets_(assets),
      bytes_(std::move(bytes)),
      json_(take_json(), JsonDocument::RepeatedKeys::kKeepLast) {
  for (const JsonValue& buffer : buffers.entries()) buffer_bytes_.push_back(load_buffer(buffer));
}

Text Document::take_json() {
  const std::string_view content(bytes_.data(), bytes_.size());
  if (!content.starts_with("glTF")) return {std::move(bytes_), file_.string()};
  const Chunks chunks = split_glb(content, file_.string());
  binary_chunk_ = chunks.binary;
  return {Bytes(chunks.json.begin(), chunks.json.end()), file_.string()};
}

JsonValue Document::checked_root() const {
  const JsonValue top = json_.root();
  check_version(top);
  for (const JsonValue& name : top.items_of("extensionsRequired")) {
    if (std::ranges::count(kExtensions, name.string()) == 0) {
      name.fail(
          fmt::format("the extension {} is not supported; export without it", in_quotes(name.string())));
    }
  }
  return top;
}

// Buffer views are checked against the bytes that are there, so the stated length does not matter. A buffer
// without a URI may be for an extension to fill, so it is an error only to read it.
std::span<const char> Document::load_buffer(const JsonValue& buffer) {
  if (!buffer.find("uri")) return buffer_bytes_.empty() ? binary_chunk_ : std::span<const char>();
  const JsonValue uri = buffer["uri"];
  if (is_data_uri(uri.string())) return decoded_.emplace_back(decode_data_uri(uri));
  const std::filesystem::path file = find_file(uri);
  const auto [known, is_new] = loaded_.try_emplace(std::filesystem::canonical(file));
  if (is_new) stored_bytes_ += (known->second = assets_.read(file)).size();
  return known->second;
}

std::span<const char> Document::view(const JsonValue& reference) const {
  const JsonValue& entry = buffer_views[reference];
  const std::span<const char> buffer = buffer_bytes_[buffers.index(entry["buffer"])];
  if (const JsonValue& holder = buffers[entry["buffer"]]; buffer.empty() && !holder.find("uri"))
    holder.fail(R"(it has no "uri", and is not the binary chunk of a GLB file)");
  const size_t offset = read_size(entry, "byteOffset", 0), length = read_size(entry, "byteLength");
  if (offset + length > buffer.size()) {
    entry.fail(fmt::format("it ends at byte {}, but its buffer has {}", offset + length, buffer.size()));
  }
  return buffer.subspan(offset, length);
}

std::filesystem::path Document::find_file(const JsonValue& uri) const {
  const std::string name = path_of_uri(uri.string());
  try {
    return assets_.find_for_model(file_, file_, name);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", file_.string(), error.what()));
  }
}

}  // namespace rastrum::gltf
