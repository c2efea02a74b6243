#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/binary.h>
#include <rastrum/scenes/models/attributes.h>
#include <rastrum/scenes/models/submesh.h>
#include <rastrum/scenes/stl/binary_stl.h>
#include <rastrum/scenes/stl/shared_corners.h>

namespace rastrum {
namespace {

// A title and a count; then, for each facet, a normal, three corners and a spare 16-bit word.
constexpr size_t kTitleBytes = 80, kHeaderBytes = 84, kFacetBytes = 50, kPointBytes = 12;

// The byte order in which the header's count agrees exactly with the file's size, if there is one.
std::optional<std::endian> order_that_fits(const Bytes& header, size_t file_size) {
  if (header.size() < kHeaderBytes) return std::nullopt;
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    const size_t count = load_number<uint32_t>(&header[kTitleBytes], order);
    if (file_size == kHeaderBytes + count * kFacetBytes) return order;
  }
  return std::nullopt;
}

size_t count_facets(const InputFile& file, size_t claimed, Assets& assets) {
  const size_t room = (file.size() - kHeaderBytes) / kFacetBytes;
  const size_t count = claimed == 0 ? room : claimed;  // A program that writes to a pipe cannot fill it in.
  const std::string counts = fmt::format("{}: the header counts {} triangles", file.path().string(), count);
  if (count > room) {
    throw Error(fmt::format("{}, but there are only {}; the file is cut short, or is not STL", counts, room));
  }
  if (count > UINT32_MAX / 3) throw Error(fmt::format("{}; the limit is {}", counts, UINT32_MAX / 3));
  if (count < room && file.read(kHeaderBytes + count * kFacetBytes, kFacetBytes) != Bytes(kFacetBytes, 0)) {
    assets.warn(fmt::format("{}, but there is room for {}; the rest is not drawn", counts, room));
  }
  return count;
}

// One per corner, or none. Two customs put five bits a channel in the spare word. Magics has "COLOR=" and the
// object's colour in the title, red in the low bits, and the top bit set where a facet has no colour of its
// own. VisCAM has blue in the low bits and the top bit set where a facet has a colour. Other programs leave
// some constant there, or stray bytes.
std::vector<Float4> find_colors(const Bytes& header, const AlignedVector<uint16_t>& spare_words,
                                const Color& bare) {
  const auto has_top_bit = [](uint16_t word) { return word >= 0x8000; };
  const size_t mark = std::string_view(header.data(), kTitleBytes - 3).find("COLOR=");
  const bool is_magics = mark != std::string_view::npos;
  const auto suits_viscam = [&](uint16_t word) { return word == 0 || has_top_bit(word); };
  if (!is_magics && !std::ranges::all_of(spare_words, suits_viscam)) return {};
  if (std::ranges::adjacent_find(spare_words, std::not_equal_to()) == spare_words.end()) return {};
  std::vector<Float4> colors;
  for (const uint16_t word : spare_words) {
    Float4 color{0, 0, 0, 1};
    for (int channel = 0; channel < 3; ++channel) {
      const float own = (word >> 5 * (is_magics ? channel : 2 - channel) & 31) / 31.0F;
      if (is_magics) {
        color[channel] = has_top_bit(word) ? static_cast<uint8_t>(header[mark + 6 + channel]) / 255.0F : own;
      } else {
        color[channel] = has_top_bit(word) ? own : bare[channel];
      }
    }
    colors.insert(colors.end(), 3, color);
  }
  return colors;
}

}  // namespace

// A count under 16 million has a zero byte, and a facet nearly always has some too.
bool is_binary_stl(const InputFile& file) {
  const Bytes bytes = file.read(0, kHeaderBytes + kFacetBytes);
  const std::string_view start(bytes.data(), bytes.size());
  return order_that_fits(bytes, file.size()) || (!is_utf16(start) && start.find('\0') < start.size() - 1);
}

ModelData::Geometry read_binary_stl(const InputFile& file, const Color& bare, Assets& assets) {
  const std::string name = file.path().string();
  const Bytes header = file.read(0, kHeaderBytes);
  if (header.size() < kHeaderBytes) throw Error(name + ": the file is cut short, within its header");
  const std::endian order = order_that_fits(header, file.size()).value_or(std::endian::little);
  const size_t count = count_facets(file, load_number<uint32_t>(&header[kTitleBytes], order), assets);

  AlignedVector<uint16_t> spare_words(count);
  const auto source = [&, order](size_t first, std::span<Float3> corners) {
    const Bytes bytes = file.read(kHeaderBytes + first * kFacetBytes, corners.size() / 3 * kFacetBytes);
    for (size_t i = 0; i < corners.size() / 3; ++i) {
      const char* at = &bytes[i * kFacetBytes + kPointBytes];
      for (size_t k = 0; k < 9; ++k, at += 4) corners[3 * i + k / 3][k % 3] = load_number<float>(at, order);
      spare_words[first + i] = load_number<uint16_t>(at, order);
    }
  };
  MeshData mesh;
  mesh.positions = share_corners(count, source, mesh.indices);
  recentre(name, mesh);
  if (std::vector<Float4> colors = find_colors(header, spare_words, bare); !colors.empty()) {
    separate_corners(mesh);
    mesh.colors = std::move(colors);
  }
  return {.mesh = std::move(mesh)};
}

}  // namespace rastrum
