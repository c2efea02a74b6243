#pragma once

#include <algorithm>
#include <string>

#include <rastrum/pipeline/image/png.h>
#include <rastrum/scenes/models/read_model.h>

#include "support/temporary_folder.h"

namespace rastrum::test {

inline const std::string kThreeVertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

inline std::string utf16(std::string_view ascii, bool big_endian) {
  std::string text = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : ascii) text += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return text;
}

// A folder in which to write models and read them back.
struct ModelFolder : TemporaryFolder {
  Model load(std::string_view obj, const AssetPolicy& policy = {}) { return load_as("m.obj", obj, policy); }

  Model load_as(std::string_view name, std::string_view content, const AssetPolicy& policy = {}) {
    Assets assets(policy);
    Model model = read_model(write("model/" + std::string(name), content), assets);
    warnings.assign(assets.warnings().begin(), assets.warnings().end());
    return model;
  }

  // A PNG file with one row.
  void write_image(std::string_view name, std::initializer_list<Rgba8> row = {{200, 100, 50, 255}}) const {
    Image image(static_cast<int>(row.size()), 1);
    std::copy(row.begin(), row.end(), image.row(0).begin());
    write_png(write(name, ""), image);
  }

  std::vector<std::string> warnings;
};

// An attribute at each corner of each primitive.
template <class T>
std::vector<T> at_corners(const MeshData& mesh, std::vector<T> MeshData::*attribute) {
  std::vector<T> values;
  values.reserve(mesh.indices.size());
  for (const uint32_t vertex : mesh.indices) values.push_back((mesh.*attribute).at(vertex));
  return values;
}

}  // namespace rastrum::test
