#include <climits>
#include <cstring>
#include <memory>

#include <fmt/core.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/image/decode.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_FAILURE_USERMSG
#define STBI_MAX_DIMENSIONS rastrum::Image::kMaxSide
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_ONLY_BMP
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // GCC 12 sees stb's stream code run for memory too.
#endif
#include <stb_image.h>

namespace rastrum {

Image decode_image(std::span<const char> bytes, std::string_view name) {
  if (bytes.empty() || bytes.size() > INT_MAX) {
    throw Error(fmt::format("{}: an image file must have from 1 byte to 2 GB", name));
  }
  int width = 0, height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                            &width, &height, nullptr, sizeof(Rgba8)),
      stbi_image_free);
  if (!pixels || width == 0 || height == 0) {
    const char* reason = pixels ? nullptr : stbi_failure_reason();
    throw Error(fmt::format("{}: not a PNG, JPEG, TGA or BMP image of up to {} pixels a side ({})", name,
                            Image::kMaxSide, reason != nullptr ? reason : "no pixels"));
  }
  Image image(width, height);
  const size_t row_bytes = image.row(0).size_bytes();
  for (int y = 0; y < height; ++y) std::memcpy(image.row(y).data(), pixels.get() + y * row_bytes, row_bytes);
  return image;
}

}  // namespace rastrum
