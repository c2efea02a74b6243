#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include <fmt/core.h>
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

void write_and_close(Stream stream, std::span<const char> bytes) {
  check(std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) == bytes.size());
  check(std::fclose(stream.release()) == 0);
}

void replace(fs::path file, const fs::file_status& earlier, std::span<const char> bytes) {
  while (fs::is_symlink(file)) file = file.parent_path() / fs::read_symlink(file);
  if (fs::exists(earlier)) check(access(file.c_str(), W_OK) == 0);  // Renaming would ignore a read-only mark.
  const fs::path temporary = file.parent_path() / fmt::format(".rastrum-{:08x}.tmp", std::random_device()());
  Stream stream = open_stream(temporary, "wbx");
  std::error_code ignored;
  try {
    if (fs::exists(earlier)) fs::permissions(temporary, earlier.permissions(), ignored);
    write_and_close(std::move(stream), bytes);
    fs::rename(temporary, file);
  } catch (...) {
    fs::remove(temporary, ignored);
    throw;
  }
}

}  // namespace

Bytes read_file(const fs::path& file) try {
  const Stream stream = open_stream(file, "rb");
  Bytes bytes(fs::file_size(file));
  if (!bytes.empty()) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stream.get()));
  check(std::ferror(stream.get()) == 0);
  return bytes;
} catch (const std::system_error& error) {
  throw Error(fmt::format("{}: cannot be read: {}", file.string(), error.code().message()));
}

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
