#include <cmath>

#include <rastrum/bench/workloads/generator.h>
#include <rastrum/math/elementary.h>

namespace rastrum::bench {

Vec3 on_circle(double angle, double radius, double height) {
  return {radius * sin_degrees(angle), height, radius * cos_degrees(angle)};
}

Generator::Generator(const WorkloadOptions& options, SceneWriter& scene)
    : options_(options), random_(options.seed), scene_(scene) {
  scene_["size"] = {options.width, options.height};
  scene_["background"] = {0.08, 0.09, 0.12};
  scene_["ambient"] = {0.22, 0.22, 0.25};
  scene_["lights"].push_back(
      {{"type", "directional"}, {"direction", {-0.5, -1, -0.4}}, {"color", {0.9, 0.87, 0.8}}});
}

int Generator::scaled(double count) const { return static_cast<int>(std::ceil(count * options_.amount)); }

std::string Generator::glossy(int number, int count) {
  std::string name = "gloss" + std::to_string(number % count);
  if (!scene_["materials"].contains(name)) {
    scene_["materials"][name] = {{"diffuse", random_color(random_)},
                                 {"specular", {0.5, 0.5, 0.5}},
                                 {"shininess", 16 + random_.below(48)}};
  }
  return name;
}

std::string Generator::textured(const std::string& name, const Image& image) {
  scene_.add_texture(name, image);
  scene_["materials"][name] = {{"texture", name}};
  return name;
}

void Generator::place_glossy(const std::string& mesh, int number, int count, const Vec3& position,
                             double scale) {
  const double angle = random_.angle();  // Before glossy() draws its numbers, with any compiler.
  scene_.place(mesh, glossy(number, count), position, angle, scale);
}

double Generator::place_in_rows(int count, double spacing,
                                const std::function<void(int, const Vec3&)>& place) {
  const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
  const auto offset = [&](int cell) { return spacing * (cell - (columns - 1) / 2.0); };
  for (int i = 0; i < count; ++i) place(i, {offset(i % columns), 0, offset(i / columns)});
  return spacing * columns;
}

void Generator::orbit(double radius, double height) {
  const double start = random_.angle();
  for (int view = 0; view < kViews; ++view) {
    scene_.add_camera(on_circle(start + 360.0 * view / kViews, radius, height), Vec3::Zero(), 45, radius / 10,
                      radius * 3);
  }
}

void Generator::look_around(const Vec3& eye, double slope, double far) {
  const double start = random_.angle();
  for (int view = 0; view < kViews; ++view) {
    scene_.add_camera(eye, eye + on_circle(start + 360.0 * view / kViews, 1, slope), 55, 0.25, far);
  }
}

}  // namespace rastrum::bench
