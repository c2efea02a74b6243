#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The parts that PNG files and animations are made of.
namespace rastrum {

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1A\n";

std::string big_endian(uint32_t value);

// The length, the type, the data and their checksum.
std::string png_chunk(std::string type, std::string_view data);

// A chunk as it stands in a file.
struct PngChunk {
  static constexpr size_t kFrameBytes = 12;  // All but the data.

  std::string_view bytes;

  std::string_view type() const { return bytes.substr(4, 4); }
  std::string_view data() const { return bytes.substr(8, bytes.size() - kFrameBytes); }
  bool passes_checksum() const;
};

// The chunks after a file's signature, up to IEND or to the last that is whole.
std::vector<PngChunk> png_chunks(std::string_view file);

}  // namespace rastrum
