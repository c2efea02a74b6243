#pragma once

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

  struct Entry {
    ModelData::Paint paint{};
    bool has_color = false, has_dissolve = false;  // Whether `Kd` and `d` are given.
    Map color_map{}, opacity_map{};
    Wrap wrap = Wrap::kRepeat;
  };

  std::vector<Entry> entries;
  std::vector<std::string> images;  // Those of every kind of map, drawn or not.
};

// Throws an Error that names the first line at fault.
MtlFile parse_mtl(const Text& text);

}  // namespace rastrum
