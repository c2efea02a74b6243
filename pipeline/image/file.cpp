#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/image/file.h>

namespace rastrum {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, Close>;

void check(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

Stream open_stream(const fs::path& file, const char* mode) {
  Stream stream(std::fopen(file.c_str(), mode));
  check(stream != nullptr);
  return stream;
}

void write_all(const Stream& stream, std::span<const char> bytes) {
  check(std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) == bytes.size());
  check(std::fflush(stream.get()) == 0);
}

void write_and_close(Stream stream, std::span<const char> bytes) {
  write_all(stream, bytes);
  check(std::fclose(stream.release()) == 0);
}

// Writes a file without a name, which vanishes if the process dies, and then names it. False if the system
// cannot: network file systems have no such files.
bool write_then_name(const fs::path& file, std::span<const char> bytes) {
  const int descriptor = open((file.parent_path() / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0) return false;
  const Stream stream(fdopen(descriptor, "wb"));
  check(stream != nullptr);
  write_all(stream, bytes);
  const std::string unnamed = fmt::format("/proc/self/fd/{}", descriptor);
  return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, file.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void replace(fs::path file, const fs::file_status& earlier, std::span<const char> bytes) {
  while (fs::is_symlink(file)) file = file.parent_path() / fs::read_symlink(file);
  if (!fs::exists(earlier) && write_then_name(file, bytes)) return;
  if (fs::exists(earlier)) check(access(file.c_str(), W_OK) == 0);  // Renaming would ignore a read-only mark.
  const fs::path temporary = file.parent_path() / fmt::format(".rastrum-{:08x}.tmp", std::random_device()());
  std::error_code ignored;
  try {
    if (!write_then_name(temporary, bytes)) write_and_close(open_stream(temporary, "wbx"), bytes);
    if (fs::exists(earlier)) fs::permissions(temporary, earlier.permissions(), ignored);
    fs::rename(temporary, file);
  } catch (...) {
    fs::remove(temporary, ignored);
    throw;
  }
}

}  // namespace

InputFile::InputFile(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  if (fs::is_other(path_, error)) fail(std::string("it ") + kNotAFile);
  size_ = fs::file_size(path_, error);
  if (error) fail(error.message());
  descriptor_ = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0) fail(std::generic_category().message(errno));
}

InputFile::~InputFile() { close(descriptor_); }

Bytes InputFile::read(size_t offset, size_t count) const {
  count = std::min(count, size_ - std::min(offset, size_));
  if (count > kMaxRead) fail(fmt::format("it is larger than the limit of {} GiB", kMaxRead >> 30));
  Bytes bytes(count);
  for (size_t done = 0; done < bytes.size();) {
    const ssize_t got =
        pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (got == 0) fail("it has just become shorter");
    if (got < 0 && errno != EINTR) fail(std::generic_category().message(errno));
    done += std::max<ssize_t>(got, 0);
  }
  return bytes;
}

void InputFile::fail(const std::string& cause) const {
  throw Error(fmt::format("{}: cannot be read: {}", path_.string(), cause));
}

Bytes read_file(const fs::path& file) { return InputFile(file).read(); }

void write_file(const fs::path& file, std::span<const char> bytes) try {
  const fs::file_status status = fs::status(file);  // Throws for a loop of links.
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    write_and_close(open_stream(file, "wb"), bytes);
  } else {
    replace(file, status, bytes);
  }
} catch (const std::system_error& error) {
  throw Error(fmt::format("{}: cannot be written: {}", file.string(), error.code().message()));
}

}  // namespace rastrum
