#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include <rastrum/math/aligned_vector.h>

namespace rastrum {

using Bytes = AlignedVector<char>;

// A file that any thread may read parts of. Everything throws an Error that names the file and the cause.
class InputFile {
 public:
  static constexpr size_t kMaxRead = size_t{16} << 30;  // Bytes at once.
  static constexpr const char* kNotAFile = "is a pipe or a device, and only files can be read";

  explicit InputFile(std::filesystem::path path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  const std::filesystem::path& path() const { return path_; }
  size_t size() const { return size_; }
  // Gives fewer bytes if the file's size allows no more.
  Bytes read(size_t offset = 0, size_t count = SIZE_MAX) const;

 private:
  [[noreturn]] void fail(const std::string& cause) const;

  std::filesystem::path path_;
  size_t size_ = 0;
  int descriptor_ = -1;
};

// Both throw an Error that names the file and the cause.
Bytes read_file(const std::filesystem::path& file);

// The file gets its name only when it is whole, so a failure or a kill leaves an earlier one as it was. A
// symbolic link is followed, and a device or pipe is written in place.
void write_file(const std::filesystem::path& file, std::span<const char> bytes);

}  // namespace rastrum
