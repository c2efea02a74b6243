#pragma once

// What the generators of workloads share.

#include <algorithm>
#include <optional>

#include <rastrum/bench/workloads/scene_writer.h>
#include <rastrum/bench/workloads/workloads.h>

namespace rastrum::bench {

Vec3 on_circle(double angle, double radius, double height);

// Starts a scene with a background and a sun.
class Generator {
 public:
  Generator(const WorkloadOptions& options, SceneWriter& scene);

 protected:
  static constexpr int kViews = 4;

  int scaled(double count) const;

  // These two return a material's name. This one takes turns among `count` colours.
  std::string glossy(int number, int count);
  std::string textured(const std::string& name, const Image& image);
  // Places a mesh with such a material, turned at random.
  void place_glossy(const std::string& mesh, int number, int count, const Vec3& position, double scale = 1);

  // Calls place(number, position) for the spots of a square grid on the ground, and returns its side.
  static double place_in_rows(int count, double spacing, const std::function<void(int, const Vec3&)>& place);

  // Cameras that look at the origin from all sides.
  void orbit(double radius, double height);
  // Cameras that look to all sides from one point.
  void look_around(const Vec3& eye, double slope, double far);

  // NOLINTBEGIN(readability-identifier-naming): private to the generators.
  WorkloadOptions options_;
  Random random_;
  SceneWriter& scene_;
  // NOLINTEND(readability-identifier-naming)
};

template <class Maker>
struct Workload {
  const char* name;
  void (Maker::*generate)();
};

template <class Maker, size_t kCount>
std::vector<std::string> names_of(const std::array<Workload<Maker>, kCount>& workloads) {
  std::vector<std::string> names(kCount);
  std::ranges::transform(workloads, names.begin(), &Workload<Maker>::name);
  return names;
}

// These two are write_workload() for some of the names.
template <class Maker, size_t kCount>
std::optional<std::filesystem::path> write_if_listed(const std::array<Workload<Maker>, kCount>& workloads,
                                                     const std::string& name, const WorkloadOptions& options,
                                                     const std::filesystem::path& folder) {
  const auto workload = std::ranges::find(workloads, name, &Workload<Maker>::name);
  if (workload == workloads.end()) return std::nullopt;
  SceneWriter scene(folder, name);
  std::invoke(workload->generate, Maker(options, scene));
  return scene.finish();
}
std::optional<std::filesystem::path> write_state_workload(const std::string& name,
                                                          const WorkloadOptions& options,
                                                          const std::filesystem::path& folder);

}  // namespace rastrum::bench
