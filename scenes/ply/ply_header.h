#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <rastrum/scenes/files/binary.h>

namespace rastrum {

struct PlyProperty {
  std::string name;  // In lower case.
  Scalar type;
  std::optional<Scalar> length_type;  // Set for a list.
};

// A table in the file: `count` rows, each with a value or a list of values for each property.
struct PlyElement {
  static constexpr int kAbsent = -1;
  // A row of text can leave lists out, so the file's size does not bound them.
  static constexpr size_t kMaxProperties = 1024;

  std::string name;  // In lower case.
  size_t count = 0;  // As the header claims.
  std::vector<PlyProperty> properties{};

  // The place of the single-valued, or list, property with the first of these names that any has.
  int find(std::initializer_list<std::string_view> names, bool is_list = false) const;
  int find_list(std::initializer_list<std::string_view> names) const { return find(names, true); }
};

struct PlyHeader {
  std::optional<std::endian> byte_order;  // Unset if the body is text.
  std::vector<PlyElement> elements;
  std::vector<std::string> textures;  // From MeshLab's "comment TextureFile NAME".
  size_t size = 0;                    // In bytes.
};

// Parses the start of `file`. Throws an Error that names the line at fault.
PlyHeader parse_ply_header(std::string_view file, const std::string& name);

}  // namespace rastrum
