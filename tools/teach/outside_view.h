#pragma once

#include <array>
#include <deque>
#include <string_view>

#include <rastrum/inspect/shot.h>
#include <rastrum/pipeline/observer/records.h>

// A frame as a second camera sees it: the view volume, what the clipper keeps, and a ghost of the rest.
namespace rastrum::teach {

// The scene in its own materials; its primitives in the colours of their fates; or those after the division
// by w.
enum class Sight { kScene, kFates, kNdc };

struct Tint {
  std::string_view name;
  Color color;
};

inline constexpr std::array<Tint, 6> kTints{{{"visible", {0.36F, 0.82F, 0.55F}},
                                             {"hidden or too small", {0.42F, 0.52F, 0.9F}},
                                             {"culled", {0.95F, 0.38F, 0.38F}},
                                             {"edges of cut pieces", {1, 1, 1}},
                                             {"clipped away", {0.6F, 0.65F, 0.75F}},
                                             {"view volume", {1, 0.74F, 0.3F}}}};

// One that has `camera` and its target well in view.
Camera outside_camera(const Camera& camera, Sight sight);

class OutsideView {
 public:
  OutsideView(inspect::Shot shot, Sight sight);
  OutsideView(const OutsideView&) = delete;
  OutsideView& operator=(const OutsideView&) = delete;

  Image draw(const Camera& camera, PictureSize size, Renderer& renderer) const;

 private:
  void show_scene(inspect::Shot shot);
  void show_fates(inspect::Shot shot, Sight sight);
  void add(MeshData data, const Material& material);
  void add_primitives(const PassSummary& summary, Sight sight);
  void add_view_volume(const Mat4& ndc_to_world, const std::optional<Vec3>& eye);

  Scene scene_{};
  std::deque<Mesh> meshes_{};
  std::deque<Material> materials_{};
  Pass pass_{};  // Its draws point into the three above.
  bool has_own_lights_ = false;
};

}  // namespace rastrum::teach
