// stb_image 2.27 trusts its input in several ways: it takes memory for any size that a header claims, reads
// zeros past the end of a file, inflates without bound, overruns its Huffman tables, checks no checksums,
// and takes colours past the end of a palette from the stack. Each is guarded here.

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/image/decode.h>
#include <rastrum/pipeline/image/png_chunks.h>

namespace rastrum {
namespace {

thread_local size_t largest_grown_block = 0;

}  // namespace
}  // namespace rastrum

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_FAILURE_USERMSG
#define STBI_MALLOC(size) std::calloc(size, 1)  // A JPEG file may leave blocks out.
#define STBI_REALLOC(block, size) \
  ((size) > rastrum::largest_grown_block ? nullptr : std::realloc(block, size))
#define STBI_FREE(block) std::free(block)
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_ONLY_BMP
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // GCC 12 sees stb's stream code run for memory too.
#endif
// NOLINTNEXTLINE(readability-identifier-naming): stb copies a PNG's empty first chunk of data to null.
#define memcpy(to, from, size) ((size) == 0 ? nullptr : std::memcpy(to, from, size))
#include <stb_image.h>
#undef memcpy

namespace rastrum {
namespace {

bool is_png(std::string_view file) { return file.starts_with(kPngSignature); }
bool is_jpeg(std::string_view file) { return file.starts_with("\xFF"); }

// Big-endian. Bytes past the end count as zeros, as they do for stb.
int64_t number_at(std::string_view file, size_t place, size_t bytes) {
  int64_t number = 0;
  for (size_t i = place; i < place + bytes; ++i)
    number = number << 8 | (i < file.size() ? static_cast<uint8_t>(file[i]) : 0);
  return number;
}

// Deflate packs 1,032 bytes of 8 pixels into one. A JPEG block takes a bit, and covers at most 256 pixels of
// the finest component. A run of 128 pixels in a TGA file takes 2 bytes.
int64_t most_pixels_in(std::string_view file) {
  return std::ssize(file) * (is_png(file) ? 1032 * 8 : is_jpeg(file) ? 256 * 8 : 64);
}

// A table lists how many codes have each of 16 lengths, and then their symbols (ITU-T T.81, B.2.4.2).
bool has_overlong_huffman_table(std::string_view jpeg) {
  constexpr int kFirstRestart = 0xD0, kEndOfImage = 0xD9, kHuffmanTables = 0xC4, kMostCodes = 256;
  for (size_t place = jpeg.find('\xFF'); place != std::string_view::npos; place = jpeg.find('\xFF', place)) {
    const int64_t marker = number_at(jpeg, ++place, 1);
    if (marker == kEndOfImage) break;
    if (marker == 0 || marker == 0xFF || (marker >= kFirstRestart && marker < kEndOfImage)) continue;
    const size_t end = place + 1 + number_at(jpeg, place + 1, 2);
    for (size_t table = place + 3; marker == kHuffmanTables && table < end;) {
      int64_t codes = 0;
      for (size_t length = 1; length <= 16; ++length) codes += number_at(jpeg, table + length, 1);
      if (codes > kMostCodes) return true;
      table += 17 + codes;
    }
    place = end;
  }
  return false;
}

// Only the chunks that make the pixels matter.
void check_png_chunks(std::string_view png, std::string_view name) {
  for (const PngChunk& chunk : png_chunks(png)) {
    const std::string_view type = chunk.type();
    if ((type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT") && !chunk.passes_checksum())
      throw Error(fmt::format("{}: the file is damaged: the checksum of its {} chunk is wrong", name, type));
  }
}

// A copy whose palette is filled up with black, the colour that the standard gives to an index past its end.
// Nothing if there is no short palette.
std::optional<std::string> with_full_palette(std::string_view png) {
  constexpr size_t kPaletteBytes = 3 * 256;
  const std::vector<PngChunk> chunks = png_chunks(png);
  const auto palette = std::ranges::find(chunks, "PLTE", &PngChunk::type);
  if (palette == chunks.end() || palette->data().size() >= kPaletteBytes) return std::nullopt;
  std::string colors(palette->data());
  colors.resize(kPaletteBytes);
  return std::string(png).replace(palette->bytes.data() - png.data(), palette->bytes.size(),
                                  png_chunk("PLTE", colors));
}

// Hands stb a file, and notices if it wants more than there is.
class ImageStream {
 public:
  explicit ImageStream(std::string_view file) : rest_(file) {}

  stbi_uc* decode(int& width, int& height) {
    const stbi_io_callbacks callbacks{read, skip, [](void* self) { return of(self).rest_.empty() ? 1 : 0; }};
    return stbi_load_from_callbacks(&callbacks, this, &width, &height, nullptr, sizeof(Rgba8));
  }

  bool ran_out() const { return ran_out_; }

 private:
  static ImageStream& of(void* self) { return *static_cast<ImageStream*>(self); }

  // The first call fills stb's own buffer, which may be left part empty. Any other place is a row of pixels.
  static int read(void* stream, char* place, int wanted) {
    ImageStream& self = of(stream);
    if (self.buffer_ == nullptr) self.buffer_ = place;
    const auto given = static_cast<int>(self.rest_.copy(place, wanted));
    self.rest_.remove_prefix(given);
    self.ran_out_ |= given < (place == self.buffer_ ? 1 : wanted);
    return given;
  }

  static void skip(void* stream, int count) {
    std::string_view& rest = of(stream).rest_;
    rest.remove_prefix(std::min<size_t>(count, rest.size()));
  }

  std::string_view rest_;
  const char* buffer_ = nullptr;
  bool ran_out_ = false;
};

}  // namespace

void ImageSize::check(std::string_view name) const {
  if (std::max(width, height) <= Image::kMaxSide) return;
  throw Error(fmt::format("{}: the image is {}x{}, and the limit is {} pixels a side", name, width, height,
                          Image::kMaxSide));
}

std::optional<ImageSize> image_size(std::span<const char> bytes) {
  const std::string_view file(bytes.data(), std::min(bytes.size(), kMaxImageBytes));
  if (is_png(file)) {  // stb would not tell a huge size, and would swap the colours of Apple's CgBI variant.
    if (file.size() < 24 || file.substr(12, 4) != "IHDR") return std::nullopt;
    return ImageSize{number_at(file, 16, 4), number_at(file, 20, 4)};
  }
  if (file.empty() || (is_jpeg(file) && has_overlong_huffman_table(file))) return std::nullopt;
  int width = 0, height = 0;
  if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(file.data()), static_cast<int>(file.size()),
                            &width, &height, nullptr) == 0) {
    return std::nullopt;
  }
  return ImageSize{std::abs(int64_t{width}), std::abs(int64_t{height})};  // A BMP from the top is negative.
}

Image decode_image(std::span<const char> bytes, std::string_view name) {
  if (bytes.empty() || bytes.size() > kMaxImageBytes)
    throw Error(fmt::format("{}: an image file must have from 1 byte to 2 GB", name));
  const auto refusal = [&](std::string_view reason) {
    return Error(fmt::format("{}: not a PNG, JPEG, TGA or BMP image ({})", name, reason));
  };
  const std::optional<ImageSize> size = image_size(bytes);
  if (!size) throw refusal("it has no valid header");
  size->check(name);
  std::string_view file(bytes.data(), bytes.size());
  const int64_t claimed = size->width * size->height;
  const auto cut_short = [&] {
    return Error(fmt::format("{}: the file is cut short: its header claims {}x{} pixels", name, size->width,
                             size->height));
  };
  if (claimed > most_pixels_in(file)) throw cut_short();
  std::optional<std::string> mended;
  if (is_png(file)) {
    check_png_chunks(file, name);
    mended = with_full_palette(file);
  }
  if (mended) file = *mended;

  // Blocks double as they grow. They hold the file's bytes, or 8 for a pixel and a few for a row.
  largest_grown_block = 2 * (file.size() + 8 * (claimed + size->height)) + (64 << 10);
  ImageStream stream(file);
  int width = 0, height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      is_png(file) || is_jpeg(file)  // These have end marks, so stb notices a cut.
          ? stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                                  static_cast<int>(std::min(file.size(), kMaxImageBytes)), &width, &height,
                                  nullptr, sizeof(Rgba8))
          : stream.decode(width, height),
      stbi_image_free);
  if (stream.ran_out()) throw cut_short();
  if (!pixels || width == 0 || height == 0) {
    const char* reason = pixels ? nullptr : stbi_failure_reason();
    throw refusal(reason != nullptr ? reason : "no pixels");
  }
  Image image(width, height);
  const size_t row_bytes = image.row(0).size_bytes();
  for (int y = 0; y < height; ++y) std::memcpy(image.row(y).data(), pixels.get() + y * row_bytes, row_bytes);
  return image;
}

}  // namespace rastrum
