// An animated PNG is the first frame's PNG with further chunks (PNG Specification, Third Edition): acTL
// counts the frames, an fcTL goes before each, and fdAT stands for IDAT from the second on.

#include <algorithm>
#include <cmath>

#include <rastrum/pipeline/image/png.h>
#include <rastrum/pipeline/image/png_chunks.h>
#include <rastrum/scenes/motion/film/film.h>

namespace rastrum {
namespace {

constexpr size_t kPngHeadBytes = kPngSignature.size() + 25;  // With IHDR.

// The contents of a PNG's IDAT chunks, end to end.
std::string compressed_pixels(const Bytes& png) {
  std::string pixels;
  for (const PngChunk& chunk : png_chunks({png.data(), png.size()})) {
    if (chunk.type() == "IDAT") pixels += chunk.data();
  }
  return pixels;
}

class ApngFilm final : public Film {
 public:
  explicit ApngFilm(double rate) : Film(rate, kMaxFps) {}

 private:
  void encode(const Image& frame) override {
    const Bytes png = encode_png(frame);
    if (frames() == 0) {
      append({png.data(), kPngHeadBytes});
      append(frame_count_chunk());
    }
    const std::string at_origin(8, '\0'), kept_and_not_blended(2, '\0');
    append(png_chunk("fcTL", big_endian(sequence_++) + big_endian(frame.width()) +
                                 big_endian(frame.height()) + at_origin + delay() + kept_and_not_blended));
    append(frames() == 0 ? png_chunk("IDAT", compressed_pixels(png))
                         : png_chunk("fdAT", big_endian(sequence_++) + compressed_pixels(png)));
  }

  Bytes close() override {
    std::ranges::copy(frame_count_chunk(), file_.begin() + kPngHeadBytes);
    append(png_chunk("IEND", ""));
    return std::move(file_);
  }

  std::string frame_count_chunk() const { return png_chunk("acTL", big_endian(frames()) + big_endian(0)); }

  // In seconds, as a fraction of two 16-bit numbers.
  std::string delay() const {
    uint32_t seconds = 1000;
    while (seconds * fps() > UINT16_MAX) seconds /= 10;
    return big_endian(seconds << 16 | std::lround(seconds * fps()));
  }

  void append(std::string_view bytes) { file_.insert(file_.end(), bytes.begin(), bytes.end()); }

  Bytes file_;
  uint32_t sequence_ = 0;
};

}  // namespace

std::unique_ptr<Film> make_apng(double fps) { return std::make_unique<ApngFilm>(fps); }

}  // namespace rastrum
