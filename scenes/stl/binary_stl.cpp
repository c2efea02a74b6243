#include <algorithm>
#include <numeric>
#include <optional>

#include <fmt/core.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/binary.h>
#include <rastrum/scenes/models/attributes.h>
#include <rastrum/scenes/stl/binary_stl.h>
#include <rastrum/scenes/stl/shared_corners.h>

namespace rastrum {
namespace {

// A title and a count; then, for each facet, a normal, three corners and a spare 16-bit word.
constexpr size_t kTitleBytes = 80, kHeaderBytes = 84, kFacetBytes = 50, kPointBytes = 12;

// The byte order in which the header's count agrees exactly with the file's size, if there is one.
std::optional<std::endian> order_that_fits(std::string_view bytes) {
  if (bytes.size() < kHeaderBytes) return std::nullopt;
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    const size_t count = load_number<uint32_t>(&bytes[kTitleBytes], order);
    if (bytes.size() == kHeaderBytes + count * kFacetBytes) return order;
  }
  return std::nullopt;
}

class Facets {
 public:
  Facets(std::string_view bytes, const std::string& name, Assets& assets)
      : bytes_(bytes), order_(order_that_fits(bytes).value_or(std::endian::little)) {
    if (bytes.size() < kHeaderBytes) throw Error(name + ": the file is cut short, within its header");
    const size_t room = (bytes.size() - kHeaderBytes) / kFacetBytes;
    count_ = load_number<uint32_t>(&bytes[kTitleBytes], order_);
    if (count_ == 0) count_ = room;  // A program that writes to a pipe cannot go back to fill it in.
    if (count_ > room) {
      throw Error(
          fmt::format("{}: the header counts {} triangles, but there are only {}; the file is cut "
                      "short, or is not STL",
                      name, count_, room));
    }
    if (count_ > UINT32_MAX / 3) {
      throw Error(fmt::format("{}: it has {} triangles; the limit is {}", name, count_, UINT32_MAX / 3));
    }
    if (count_ < room && bytes.find_first_not_of('\0', kHeaderBytes + count_ * kFacetBytes) != bytes.npos) {
      assets.warn(
          fmt::format("{}: the header counts {} triangles, but there is room for {}; the rest is "
                      "not drawn",
                      name, count_, room));
    }
  }

  size_t count() const { return count_; }

  Float3 corner(size_t facet, size_t corner) const {
    const char* point = start_of(facet) + (corner + 1) * kPointBytes;
    return {load_number<float>(point, order_), load_number<float>(point + 4, order_),
            load_number<float>(point + 8, order_)};
  }

  // One per corner, or none. Two customs put five bits a channel in the spare word. Magics has "COLOR=" and
  // the object's colour in the title, red in the low bits, and the top bit set where a facet has no colour of
  // its own. VisCAM has blue in the low bits and the top bit set. Other programs leave some constant there.
  std::vector<Float4> colors() const {
    constexpr unsigned kTopBit = 0x8000;
    const size_t mark = bytes_.substr(0, kTitleBytes - 3).find("COLOR=");
    const bool is_magics = mark != std::string_view::npos;
    bool varies = false;
    for (size_t i = 0; i < count_; ++i) {
      if (!is_magics && spare_word(i) < kTopBit) return {};
      varies |= spare_word(i) != spare_word(0);
    }
    std::vector<Float4> colors;
    for (size_t i = 0; varies && i < count_; ++i) {
      Float4 color{0, 0, 0, 1};
      for (int channel = 0; channel < 3; ++channel) {
        color[channel] = is_magics && spare_word(i) >= kTopBit
                             ? static_cast<uint8_t>(bytes_[mark + 6 + channel]) / 255.0F
                             : (spare_word(i) >> 5 * (is_magics ? channel : 2 - channel) & 31) / 31.0F;
      }
      colors.insert(colors.end(), 3, color);
    }
    return colors;
  }

 private:
  const char* start_of(size_t facet) const { return bytes_.data() + kHeaderBytes + facet * kFacetBytes; }
  unsigned spare_word(size_t facet) const {
    return load_number<uint16_t>(start_of(facet) + 4 * kPointBytes, order_);
  }

  std::string_view bytes_;
  std::endian order_;
  size_t count_ = 0;
};

}  // namespace

// A count under 16 million has a zero byte, and the facets nearly always have some too.
bool is_binary_stl(std::string_view bytes) {
  return order_that_fits(bytes) ||
         (!is_utf16(bytes) && bytes.substr(0, kHeaderBytes + kFacetBytes).find('\0') < bytes.size() - 1);
}

ModelData::Geometry read_binary_stl(Bytes bytes, const std::string& name, Assets& assets) {
  const Facets facets({bytes.data(), bytes.size()}, name, assets);
  MeshData mesh{.colors = facets.colors()};
  AlignedVector<Float3> positions;
  if (mesh.colors.empty()) {
    const auto corner_of = [&](size_t facet, size_t corner) { return facets.corner(facet, corner); };
    positions = share_corners(facets.count(), corner_of, mesh.indices);
  } else {
    for (size_t i = 0; i < mesh.colors.size(); ++i) positions.push_back(facets.corner(i / 3, i % 3));
    mesh.indices.resize(positions.size());
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
  }
  bytes = Bytes();  // The file is the largest thing in memory.
  store_positions<float>(positions, name, mesh);
  return {.mesh = std::move(mesh)};
}

}  // namespace rastrum
