#include <fmt/format.h>

#include <rastrum/bench/workloads/obj_text.h>
#include <rastrum/bench/workloads/scene_writer.h>
#include <rastrum/pipeline/image/png.h>

namespace rastrum::bench {

SceneWriter::SceneWriter(std::filesystem::path folder, std::string name)
    : folder_(std::move(folder)), name_(std::move(name)) {
  std::filesystem::create_directories(folder_ / name_);
}

void SceneWriter::add_mesh(const std::string& name, const MeshData& mesh) {
  write_file(add_asset("meshes", name, ".obj"), obj_text(mesh));
}

void SceneWriter::add_texture(const std::string& name, const Image& image) {
  write_png(add_asset("textures", name, ".png"), image);
}

void SceneWriter::add_texture(const std::string& name, const char* kind, const std::vector<Image>& layers) {
  for (size_t i = 0; i < layers.size(); ++i) {
    const std::string file = fmt::format("{}/{}-{}.png", name_, name, i);
    scene_["textures"][name][kind].push_back(file);
    write_png(folder_ / file, layers[i]);
  }
}

void SceneWriter::add_spot() {
  const std::filesystem::path spot = RASTRUM_SPOT_FOLDER;
  constexpr auto kOverwrite = std::filesystem::copy_options::overwrite_existing;
  std::filesystem::copy_file(spot / "spot_triangulated.obj", add_asset("meshes", "spot", ".obj"), kOverwrite);
  std::filesystem::copy_file(spot / "spot_texture.png", add_asset("textures", "spot", ".png"), kOverwrite);
}

void SceneWriter::place(const std::string& mesh, const std::string& material, const Vec3& position,
                        double angle, double scale) {
  scene_["nodes"].push_back({{"mesh", mesh},
                             {"material", material},
                             {"translate", narrowed(position)},
                             {"rotate", {{"axis", {0, 1, 0}}, {"angle", angle}}},
                             {"scale", scale}});
}

void SceneWriter::add_camera(const Vec3& eye, const Vec3& target, double fov, double near, double far) {
  scene_["cameras"].push_back(
      {{"eye", narrowed(eye)}, {"target", narrowed(target)}, {"fov", fov}, {"near", near}, {"far", far}});
}

std::filesystem::path SceneWriter::finish() const {
  std::filesystem::path file = folder_ / (name_ + ".json");
  write_file(file, scene_.dump(1));
  return file;
}

std::filesystem::path SceneWriter::add_asset(const char* section, const std::string& name,
                                             const char* extension) {
  const std::string file = name_ + "/" + name + extension;
  scene_[section][name] = {{"file", file}};
  return folder_ / file;
}

}  // namespace rastrum::bench
