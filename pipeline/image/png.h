#pragma once

#include <rastrum/pipeline/image/file.h>
#include <rastrum/pipeline/image/image.h>
#include <rastrum/pipeline/image/png_chunks.h>

namespace rastrum {

// An 8-bit RGBA PNG file, compressed for speed rather than size. On one machine the bytes depend on
// the pixels alone, whatever the number of threads.
Bytes encode_png(const Image& image);

// Throws Error, and leaves an earlier file whole, if `file` cannot be written.
void write_png(const std::filesystem::path& file, const Image& image);

}  // namespace rastrum
