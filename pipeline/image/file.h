#pragma once

#include <filesystem>
#include <span>

#include <rastrum/math/aligned_vector.h>

namespace rastrum {

using Bytes = AlignedVector<char>;

// Both throw an Error that names the file and the cause.
Bytes read_file(const std::filesystem::path& file);

// Writes to a temporary name and renames, so that a failure leaves an earlier file whole. A symbolic link is
// followed, and a device or pipe is written in place.
void write_file(const std::filesystem::path& file, std::span<const char> bytes);

}  // namespace rastrum
