#pragma once

#include <span>
#include <string_view>

#include <rastrum/pipeline/image/image.h>

namespace rastrum {

// Decodes a PNG, JPEG, TGA or BMP file to 8-bit RGBA. Throws an Error that starts with `name`.
Image decode_image(std::span<const char> bytes, std::string_view name);

}  // namespace rastrum
