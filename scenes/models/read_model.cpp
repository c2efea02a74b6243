#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/gltf/gltf_reader.h>
#include <rastrum/scenes/models/parts.h>
#include <rastrum/scenes/models/read_model.h>
#include <rastrum/scenes/obj/obj_reader.h>
#include <rastrum/scenes/ply/ply_reader.h>
#include <rastrum/scenes/stl/stl_reader.h>

namespace rastrum {
namespace {

struct Format {
  std::string_view extension;
  ModelData (*read)(Bytes bytes, const std::filesystem::path& file, Assets& assets,
                    const ModelOptions& options);
};

constexpr std::array kFormats{Format{".obj", read_obj}, Format{".ply", read_ply}, Format{".stl", read_stl},
                              Format{".gltf", read_gltf}, Format{".glb", read_gltf}};

const Format& format_of(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  std::string known;
  for (const Format& format : kFormats) {
    if (format.extension == extension) return format;
    known += fmt::format("{}{}", known.empty() ? "" : ", ", format.extension);
  }
  throw Error(fmt::format("{}: unknown kind of file; a model's name ends in {}, and a scene's in .json",
                          file.string(), known));
}

// A pointer is a text file of less than 1,024 bytes, which an editor may have given a byte order mark.
bool is_lfs_pointer(const Bytes& bytes) {
  if (bytes.size() >= 1024) return false;
  std::string ascii(bytes.begin(), bytes.end());
  std::erase_if(ascii, [](unsigned char c) { return c == 0 || c > 127; });
  return ascii.starts_with("version https://git-lfs");
}

}  // namespace

bool is_model_file(const std::filesystem::path& file) {
  return std::ranges::count(kFormats, lower_case(file.extension().string()), &Format::extension) > 0;
}

Model read_model(const std::filesystem::path& file, Assets& assets, const ModelOptions& options) {
  const Format& format = format_of(file);
  Bytes bytes = assets.read(file);
  if (is_lfs_pointer(bytes)) {
    throw Error(file.string() + ": a Git LFS pointer, not the model; fetch it with \"git lfs pull\"");
  }
  Model model = make_model(format.read(std::move(bytes), file, assets, options), options);
  model.name = file.stem().string();
  return model;
}

}  // namespace rastrum
