#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <rastrum/pipeline/image/png.h>

namespace {

// stb's hook for making a zlib stream, in memory that stb frees. ISA-L is many times as fast as stb's own
// code.
unsigned char* compress_with_isal(unsigned char* data, int size, int* compressed_size, int /*quality*/) {
  rastrum::AlignedVector<uint8_t> workspace(ISAL_DEF_LVL1_DEFAULT);
  const auto stream = std::make_unique<isal_zstream>();
  isal_deflate_stateless_init(stream.get());
  stream->level = 1;
  stream->level_buf = workspace.data();
  stream->level_buf_size = workspace.size();
  stream->gzip_flag = IGZIP_ZLIB;
  stream->end_of_stream = 1;
  stream->next_in = data;
  stream->avail_in = size;
  stream->avail_out = size + size / 1024 + 1024;  // Data that does not shrink grows by 5 bytes in 65,535.
  auto* compressed = stream->next_out = static_cast<uint8_t*>(rastrum::allocate_aligned(stream->avail_out));
  if (isal_deflate_stateless(stream.get()) != COMP_OK) {
    std::free(compressed);
    return nullptr;
  }
  *compressed_size = static_cast<int>(stream->total_out);
  return compressed;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_CRC32(data, size) crc32_gzip_refl(0, data, size)
#define STBIW_FREE std::free
#define STBIW_MALLOC rastrum::allocate_aligned
#define STBIW_REALLOC std::realloc
#define STBIW_ZLIB_COMPRESS compress_with_isal
#include <stb_image_write.h>

namespace rastrum {

Bytes encode_png(const Image& image) {
  // Left alone, stb tries all five filters on every row. Up is cheap, and suits rendered pictures.
  constexpr int kUpFilter = 2;
  [[maybe_unused]] static const int set_once = stbi_write_force_png_filter = kUpFilter;

  Bytes png;
  const auto append = [](void* context, void* data, int size) {
    Bytes& bytes = *static_cast<Bytes*>(context);
    bytes.resize(bytes.size() + size);
    std::memcpy(&bytes[bytes.size() - size], data, size);
  };
  if (stbi_write_png_to_func(append, &png, image.width(), image.height(), sizeof(Rgba8), image.row(0).data(),
                             static_cast<int>(image.stride() * sizeof(Rgba8))) == 0) {
    throw std::bad_alloc();
  }
  return png;
}

void write_png(const std::filesystem::path& file, const Image& image) { write_file(file, encode_png(image)); }

}  // namespace rastrum
