#pragma once

#include <span>
#include <variant>

#include <rastrum/scenes/files/text.h>
#include <rastrum/scenes/ply/ply_header.h>

namespace rastrum {

// Consecutive rows of one element, which one thread decodes.
struct PlyBlock {
  const PlyElement* element;
  size_t first_row, rows;
  std::string_view data;
};

// The values of one property in a block. A double holds those of every type that matters exactly.
struct PlyColumn {
  std::vector<double> values{};
  std::vector<size_t> starts{0};  // For a list: where each row's values start, and then where the last end.

  std::span<const double> list(size_t row) const {
    return {values.data() + starts[row], values.data() + starts[row + 1]};
  }
};

// A PLY file as tables of numbers, whether it is text or binary. It knows nothing of their meaning.
class PlyFile {
 public:
  // Throws Error unless the body has all the rows that the header counts.
  PlyFile(Bytes bytes, std::string name);
  PlyFile(const PlyFile&) = delete;
  PlyFile& operator=(const PlyFile&) = delete;

  const std::string& name() const { return name_; }
  const PlyHeader& header() const { return header_; }

  // The blocks of the first element with that name. None if it has no rows, or no properties.
  std::span<const PlyBlock> blocks_of(std::string_view element) const;

  // One column for each of the element's properties. Any thread may call it.
  std::vector<PlyColumn> decode(const PlyBlock& block) const;

  // Throws an Error that names a row of a block: by its line or, in a binary file, by its number.
  [[noreturn]] void fail(const PlyBlock& block, size_t row, std::string_view cause) const;

 private:
  void cut_into_blocks(std::string_view body);
  std::vector<PlyColumn> decode_text(const PlyBlock& block) const;

  std::string name_;
  std::variant<Bytes, Text> content_;
  PlyHeader header_;
  std::vector<std::vector<PlyBlock>> blocks_;  // For each element.
};

}  // namespace rastrum
