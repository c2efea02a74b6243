#pragma once

#include <map>
#include <span>
#include <vector>

#include <rastrum/scenes/graph/camera.h>

namespace rastrum {

struct OrderedPolygon;

// Hides surfaces by the order of drawing, in place of the depth test.
class ListPriority {
 public:
  static constexpr size_t kMaxPrimitives = 2'000'000;

  // Replaces the pass's draws with pieces of them, which keep their tags and last until the next call. It
  // leaves them alone for kZBuffer. Throws Error if there are too many primitives to put in order.
  void apply(HiddenSurfaces method, Pass& pass);

 private:
  void redraw(std::span<const OrderedPolygon> order, Pass& pass);

  std::map<const Material*, Material> untested_;
  std::vector<std::optional<Mesh>> meshes_;
};

}  // namespace rastrum
