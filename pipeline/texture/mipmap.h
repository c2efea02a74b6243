#pragma once

#include <rastrum/pipeline/image/image.h>

namespace rastrum {

// An image with half the sides, rounded down but at least 1. Each texel is the mean of the area that it
// covers.
// With `srgb`, that is the mean of the light, not of its codes.
Image next_mipmap(const Image& image, bool srgb = false);

}  // namespace rastrum
