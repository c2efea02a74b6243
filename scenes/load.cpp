#include <set>

#include <rastrum/pipeline/stages/state.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/graph/framing.h>
#include <rastrum/scenes/graph/studio.h>
#include <rastrum/scenes/json/scene_reader.h>
#include <rastrum/scenes/load.h>
#include <rastrum/scenes/models/read_model.h>

namespace rastrum {
namespace {

// The first frame would otherwise do this, one mesh after another.
void prepare_clusters(const Scene& scene) {
  std::set<const Mesh*> opaque;
  for_each_draw(scene.nodes, [&](const Draw& draw) {
    if (order_for(*draw.material) == PrimitiveOrder::kFree) opaque.insert(draw.mesh);
  });
  const std::vector<const Mesh*> meshes(opaque.begin(), opaque.end());
  run_jobs(meshes.size(), [&](size_t i) { meshes[i]->clusters(PrimitiveOrder::kFree); });
}

Scene load_model(const std::filesystem::path& input, Assets& assets, bool own_cameras) {
  Model model = read_model(input, assets, {.bare = studio_material()});
  std::vector<Camera> cameras = std::move(model.cameras);
  Scene scene = studio_scene(std::move(model));
  if (own_cameras) scene.cameras = std::move(cameras);
  return scene;
}

}  // namespace

Scene load_scene(const std::filesystem::path& input, Assets& assets, const SceneOverrides& overrides) {
  Scene scene = lower_case(input.extension().string()) == ".json"
                    ? read_scene(input, assets)
                    : load_model(input, assets, overrides.own_cameras);
  scene.size = overrides.size.value_or(scene.size);
  scene.samples = overrides.samples.value_or(scene.samples);
  if (scene.cameras.empty()) scene.cameras.push_back(framing_camera(scene));
  prepare_clusters(scene);
  return scene;
}

}  // namespace rastrum
