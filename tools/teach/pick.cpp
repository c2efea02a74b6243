#include "pick.h"

#include <rastrum/scenes/maps/data_maps.h>

namespace rastrum::teach {

// The maps look at a pixel's neighbours too, so those nine are the whole picture. The viewport keeps its
// size, and slides under them.
Pick pick_at(inspect::Shot shot, int x, int y, Renderer& renderer) {
  constexpr PictureSize kAround{3, 3};
  constexpr size_t kMiddle = 4;
  const auto slid = [&](const Rectangle& box) {
    return Region::of({box.x - (x - 1), box.y - (y - 1), box.width, box.height}, kAround);
  };
  Scene& scene = shot.scene;
  Camera& camera = scene.cameras[shot.camera];
  camera.viewport = slid(camera.viewport_in(scene.size));
  if (camera.scissor) camera.scissor = slid(camera.scissor->in(scene.size));
  scene.size = kAround;
  const DataMaps maps = draw_data_maps(scene, shot.camera, renderer);
  return {maps.objects[kMiddle], maps.depths[kMiddle]};
}

}  // namespace rastrum::teach
