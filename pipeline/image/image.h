#pragma once

#include <cstdint>
#include <span>

#include <rastrum/math/aligned_vector.h>

namespace rastrum {

// Alpha is not premultiplied.
struct Rgba8 {
  uint8_t r, g, b, a;
  bool operator==(const Rgba8&) const = default;
};

// A picture or texture in memory. Row 0 is the top. Rows are aligned, and padded to whole SIMD vectors.
class Image {
 public:
  static constexpr int kMaxSide = 16384;

  // The pixels start undefined. Throws Error unless both sides are from 1 to kMaxSide.
  Image(int width, int height);

  int width() const { return width_; }
  int height() const { return height_; }
  // Pixels from one row to the next.
  size_t stride() const { return round_up(width_, kMaxLanes); }

  std::span<Rgba8> row(int y) { return {&pixels_[y * stride()], static_cast<size_t>(width_)}; }
  std::span<const Rgba8> row(int y) const { return {&pixels_[y * stride()], static_cast<size_t>(width_)}; }
  Rgba8& at(int x, int y) { return row(y)[x]; }
  const Rgba8& at(int x, int y) const { return row(y)[x]; }

  bool operator==(const Image& other) const;

 private:
  int width_, height_;
  AlignedVector<Rgba8> pixels_;
};

}  // namespace rastrum
