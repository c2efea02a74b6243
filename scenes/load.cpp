#include <map>

#include <rastrum/pipeline/mesh/partition.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/graph/studio.h>
#include <rastrum/scenes/json/scene_reader.h>
#include <rastrum/scenes/load.h>
#include <rastrum/scenes/models/read_model.h>
#include <rastrum/scenes/motion/clips.h>
#include <rastrum/scenes/motion/moment.h>
#include <rastrum/scenes/style/editing.h>
#include <rastrum/scenes/style/legibility.h>
#include <rastrum/scenes/techniques/ground.h>
#include <rastrum/scenes/techniques/techniques.h>

namespace rastrum {
namespace {

// The first frame would otherwise do this, one mesh after another. Sorting a mesh in space makes every frame
// faster, but takes longer than many frames do.
void prepare_clusters(const Scene& scene, bool few_frames) {
  std::map<const Mesh*, size_t> draws_of;  // Each opaque mesh.
  for_each_draw(scene.nodes, [&](const Draw& draw) {
    if (order_for(*draw.material) == PrimitiveOrder::kFree) ++draws_of[draw.mesh];
  });
  const std::vector meshes(draws_of.begin(), draws_of.end());
  run_jobs(meshes.size(), [&](size_t i) {
    const auto [mesh, draws] = meshes[i];
    const bool skip_sort = few_frames && draws == 1 && shares_vertices_in_order(*mesh);
    mesh->clusters(skip_sort ? PrimitiveOrder::kAsSubmitted : PrimitiveOrder::kFree);
  });
}

std::vector<Camera> cameras_around(const Scene& subject, const SceneOverrides& overrides) {
  const std::vector<Viewpoint> viewpoints =
      overrides.viewpoints.empty() ? std::vector<Viewpoint>(1) : overrides.viewpoints;
  if (overrides.turntable > 0)
    return turntable_cameras_with_shadow(subject, viewpoints[0], overrides.turntable);
  std::vector<Camera> cameras;
  cameras.reserve(viewpoints.size());
  for (const Viewpoint& viewpoint : viewpoints)
    cameras.push_back(framing_camera_with_shadow(subject, viewpoint));
  return cameras;
}

// The ground and the cameras suit all that the scene reaches as it moves.
void place_ground_and_cameras(Scene& scene, const SceneOverrides& overrides) {
  const bool needs_cameras = scene.cameras.empty() || !overrides.viewpoints.empty();
  if (!needs_cameras && !overrides.shadow) return;
  std::optional<Scene> swept;
  if (scene.animation) swept = whole_motion(scene);
  Scene& subject = swept ? *swept : scene;
  if (overrides.shadow) {
    stand_on_ground(subject, scene);
    subject.techniques = scene.techniques;
    subject.camera_lights = scene.camera_lights;
  }
  if (!needs_cameras) return;
  release_cameras(scene);
  hold_cameras(scene);
  scene.cameras = cameras_around(subject, overrides);
}

}  // namespace

bool is_scene_file(const std::filesystem::path& file) {
  return lower_case(file.extension().string()) == ".json";
}

Scene read_input(const std::filesystem::path& input, Assets& assets, PictureSize default_size,
                 std::optional<double> time) {
  if (is_scene_file(input)) return read_scene(input, assets, default_size, time);
  Scene scene = studio_scene(read_model(input, assets, {.bare = studio_material()}));
  scene.size = default_size;
  return scene;
}

void resize_scene(Scene& scene, PictureSize size) {
  for (Camera& camera : scene.cameras) {
    if (camera.intrinsics) camera.intrinsics = camera.intrinsics->resized(scene.size, size);
  }
  resize_techniques(scene, size);
  scene.size = size;
}

Scene load_scene(const std::filesystem::path& input, Assets& assets, const SceneOverrides& overrides) {
  Scene scene = read_input(input, assets, overrides.size.value_or(PictureSize{}), overrides.time);
  if (!is_scene_file(input) && !overrides.own_cameras) scene.cameras.clear();
  if (overrides.size) resize_scene(scene, *overrides.size);
  scene.samples = overrides.samples.value_or(scene.samples);
  scene.background = overrides.background.value_or(scene.background);
  scene.up = overrides.up.value_or(scene.up);
  if (overrides.shading)
    edit_materials(scene.nodes, [&](Material& material) { material.shading = *overrides.shading; });
  if (!is_scene_file(input)) make_legible(scene);
  if (overrides.clip) choose_clip(scene, *overrides.clip);
  if (overrides.time) scene = scene_at(scene, *overrides.time);
  place_ground_and_cameras(scene, overrides);
  check_limits(scene);
  const bool accumulates = scene.techniques && scene.techniques->accumulation_in_effect();
  prepare_clusters(scene, overrides.few_frames && !accumulates);
  return scene;
}

}  // namespace rastrum
