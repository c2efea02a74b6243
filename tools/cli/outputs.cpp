#include "outputs.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/image/jpeg.h>
#include <rastrum/pipeline/image/png.h>

namespace rastrum::cli {
namespace {

using Extension = std::pair<std::string_view, Format>;
constexpr std::array<Extension, 7> kExtensions{{{".png", Format::kPng},
                                                {".jpg", Format::kJpeg},
                                                {".jpeg", Format::kJpeg},
                                                {".gif", Format::kGif},
                                                {".apng", Format::kApng},
                                                {".npy", Format::kNpy},
                                                {".json", Format::kJson}}};

}  // namespace

std::optional<Format> format_of(std::string_view name) {
  const std::string extension = lower_case(name.substr(std::min(name.rfind('.'), name.size())));
  const auto* known = std::ranges::find(kExtensions, extension, &Extension::first);
  return known != kExtensions.end() ? std::optional(known->second) : std::nullopt;
}

std::string_view extension_of(Format format) {
  const auto* known = std::ranges::find(kExtensions, format, &Extension::second);
  return known != kExtensions.end() ? known->first : "";
}

bool names_folder(const std::string& output) {
  std::error_code missing;
  return output.ends_with('/') ||
         (output != kStandardStream && std::filesystem::is_directory(output, missing));
}

void refuse_pipe_or_device(const std::string& output) {
  std::error_code missing;
  if (std::filesystem::is_other(output, missing))
    throw Error(output + ": it is a pipe or a device, which is written to only if it is named outright");
}

Bytes encode(const Image& image, Format format) {
  if (format == Format::kRaw) {
    Bytes bytes;
    bytes.reserve(sizeof(Rgba8) * image.width() * image.height());
    for (int y = 0; y < image.height(); ++y) {
      const char* row = reinterpret_cast<const char*>(image.row(y).data());
      bytes.insert(bytes.end(), row, row + image.row(y).size_bytes());
    }
    return bytes;
  }
  return format == Format::kJpeg ? encode_jpeg(image) : encode_png(image);
}

void write_output(const std::string& path, std::span<const char> bytes) {
  if (path == kStandardStream) {
    std::fwrite(bytes.data(), 1, bytes.size(), stdout);  // main() checks the stream.
  } else {
    write_file(path, bytes);
  }
}

void flush_standard_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Error("standard output cannot be written");
}

}  // namespace rastrum::cli
