#include <rastrum/pipeline/image/jpeg.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace rastrum {

Bytes encode_jpeg(const Image& image) {
  constexpr int kQuality = 92;  // Above 90, stb keeps colour at full resolution, which thin lines need.
  constexpr int kChannels = 3;
  AlignedVector<uint8_t> rgb(size_t{kChannels} * image.width() * image.height());
  uint8_t* out = rgb.data();
  for (int y = 0; y < image.height(); ++y) {
    for (const auto& [r, g, b, a] : image.row(y)) {
      for (const int channel : {r, g, b}) *out++ = 255 - ((255 - channel) * a + 127) / 255;
    }
  }

  Bytes jpeg;
  const auto append = [](void* context, void* data, int size) {
    Bytes& bytes = *static_cast<Bytes*>(context);
    bytes.insert(bytes.end(), static_cast<char*>(data), static_cast<char*>(data) + size);
  };
  stbi_write_jpg_to_func(append, &jpeg, image.width(), image.height(), kChannels, rgb.data(), kQuality);
  return jpeg;
}

}  // namespace rastrum
