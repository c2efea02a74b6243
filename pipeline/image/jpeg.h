#pragma once

#include <rastrum/pipeline/image/file.h>
#include <rastrum/pipeline/image/image.h>

namespace rastrum {

// A JPEG file of quality 92. The format has no alpha, so the picture is laid over white.
Bytes encode_jpeg(const Image& image);

}  // namespace rastrum
