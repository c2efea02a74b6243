#include "view.h"

#include <algorithm>
#include <bit>

#include <rastrum/inspect/broken_rules.h>
#include <rastrum/inspect/common/algorithm_names.h>
#include <rastrum/scenes/json/values.h>
#include <rastrum/scenes/load.h>

#include "edits.h"

namespace rastrum::teach {
namespace {

// The scene's own size is scaled down to the limit; one that is asked for must keep to it.
void read_picture_size(const JsonValue& view, Scene& scene) {
  const int longest = std::max({scene.size.width, scene.size.height, kMaxPictureSide});
  PictureSize size{std::max(1, scene.size.width * kMaxPictureSide / longest),
                   std::max(1, scene.size.height * kMaxPictureSide / longest)};
  if (const auto value = view.find("size")) size = read_size(*value);
  if (size.width != scene.size.width || size.height != scene.size.height) resize_scene(scene, size);
  if (const auto value = view.find("samples")) {
    scene.samples = static_cast<int>(value->integer(1, 8));
    if (!std::has_single_bit(static_cast<unsigned>(scene.samples))) value->fail("expected 1, 2, 4 or 8");
  }
}

void read_algorithms(const JsonValue& object, Algorithms& algorithms) {
  object.allow_keys({"triangle_loop", "line_algorithm", "line_clipper", "guard_band"});
  read_if_given(object, "triangle_loop", algorithms.triangle_loop);
  read_if_given(object, "line_algorithm", algorithms.line_algorithm);
  read_if_given(object, "line_clipper", algorithms.line_clipper);
  read_if_given(object, "guard_band", algorithms.guard_band);
}

void break_rules(const JsonValue& list, inspect::Shot& shot) {
  std::vector<std::string_view> names;
  for (const inspect::BrokenRule& rule : inspect::broken_rules()) names.push_back(rule.name);
  for (const JsonValue& name : list.items(0, names.size()))
    inspect::broken_rules()[name.place_in(names)].apply(shot.scene, shot.frame);
}

}  // namespace

PictureSize read_size(const JsonValue& value) {
  const std::vector<JsonValue> sides = value.items(2, 2);
  return {static_cast<int>(sides[0].integer(1, kMaxPictureSide)),
          static_cast<int>(sides[1].integer(1, kMaxPictureSide))};
}

inspect::Shot read_view(const JsonValue& view, Scene scene, const RendererOptions& options) {
  view.allow_keys({"scene", "time", "size", "samples", "shot", "camera", "ambient", "lights", "material",
                   "objects", "until", "break", "algorithms"});
  inspect::Shot shot{.scene = std::move(scene), .renderer = options};
  shot.scene.octree.reset();  // Objects may move, and the outside view needs them all.
  read_picture_size(view, shot.scene);
  if (const auto value = view.find("shot"))
    shot.camera = value->integer(0, static_cast<int64_t>(shot.scene.cameras.size()) - 1);
  if (const auto value = view.find("camera")) edit_camera(*value, shot.scene.cameras[shot.camera]);
  read_if_given(view, "ambient", kNotNegative, shot.scene.ambient);
  if (const auto value = view.find("lights")) edit_lights(*value, shot.scene);
  if (const auto value = view.find("material")) edit_surfaces(*value, shot.scene.nodes);
  if (const auto value = view.find("objects")) edit_objects(*value, shot.scene);
  if (const auto value = view.find("until"))
    keep_first_primitives(value->integer(0, UINT32_MAX) + 1, shot.scene);
  if (const auto value = view.find("algorithms")) read_algorithms(*value, shot.renderer.algorithms);
  if (const auto value = view.find("break")) break_rules(*value, shot);
  return shot;
}

}  // namespace rastrum::teach
