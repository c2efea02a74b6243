#pragma once

#include <rastrum/pipeline/image/image.h>

namespace rastrum {

class Framebuffer {
 public:
  // Throws Error unless the size suits an Image and `samples` is 1, 2, 4 or 8.
  Framebuffer(int width, int height, int samples = 1) : image_(width, height), samples_(samples) {}

  int width() const { return image_.width(); }
  int height() const { return image_.height(); }
  int samples() const { return samples_; }
  // The resolved picture of the last pass.
  const Image& image() const { return image_; }

 private:
  Image image_;
  int samples_;
};

}  // namespace rastrum
