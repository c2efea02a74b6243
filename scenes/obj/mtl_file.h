#pragma once

#include <array>
#include <string>
#include <vector>

#include <rastrum/scenes/files/text.h>
#include <rastrum/scenes/models/model_data.h>

namespace rastrum {

// The statements of an MTL file, parsed and checked. No image has been looked for yet.
struct MtlFile {
  struct Map {
    std::string file{}, place{};  // The file name is empty if there is no such map.
  };

  // Of an image, as `-imfchan` names them. An image without a matte gives its luminance.
  enum class Channel { kRed, kGreen, kBlue, kLuminance, kMatte };

  using Range = std::array<double, 2>;  // The base and gain of `-mm`.
  static constexpr Range kPlainRange{0, 1};

  struct MapOptions {
    Wrap wrap = Wrap::kRepeat;
    Range color_range = kPlainRange, opacity_range = kPlainRange;
    Channel opacity_channel = Channel::kMatte;
  };

  struct Entry {
    ModelData::Paint paint{};
    bool has_color = false, has_dissolve = false;  // Whether `Kd` and `d` are given.
    Map color_map{}, opacity_map{};
    MapOptions map_options{};
  };

  std::vector<Entry> entries;
  std::vector<std::string> images;  // Those of every kind of map, drawn or not.
};

// Throws an Error that names the first line at fault.
MtlFile parse_mtl(const Text& text);

}  // namespace rastrum
