#pragma once

#include <rastrum/pipeline/image/image.h>

namespace rastrum {

// An image with half the sides, rounded down but at least 1. Each texel is the mean of the area that it
// covers.
Image next_mipmap(const Image& image);

}  // namespace rastrum
