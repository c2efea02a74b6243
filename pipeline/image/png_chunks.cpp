#include <isa-l/crc.h>

#include <rastrum/pipeline/image/png_chunks.h>

namespace rastrum {
namespace {

std::string checksum_of(std::string_view bytes) {
  return big_endian(crc32_gzip_refl(0, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()));
}

}  // namespace

std::string big_endian(uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

std::string png_chunk(std::string type, std::string_view data) {
  const std::string body = std::move(type.append(data));
  return big_endian(data.size()) + body + checksum_of(body);
}

bool PngChunk::passes_checksum() const {
  return bytes.ends_with(checksum_of(bytes.substr(4, bytes.size() - 8)));
}

std::vector<PngChunk> png_chunks(std::string_view file) {
  std::vector<PngChunk> chunks;
  for (size_t start = kPngSignature.size(); start + PngChunk::kFrameBytes <= file.size();) {
    size_t length = 0;
    for (const char byte : file.substr(start, 4)) length = length << 8 | static_cast<uint8_t>(byte);
    length += PngChunk::kFrameBytes;
    if (length > file.size() - start) break;
    if (chunks.emplace_back(PngChunk{file.substr(start, length)}).type() == "IEND") break;
    start += length;
  }
  return chunks;
}

}  // namespace rastrum
