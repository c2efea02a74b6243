#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <rastrum/math/transform.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/graph/depths.h>
#include <rastrum/scenes/graph/pass_builder.h>
#include <rastrum/scenes/visibility/octree.h>

namespace rastrum {

const Camera& camera_of(const Scene& scene, size_t index) {
  if (index < scene.cameras.size()) return scene.cameras[index];
  throw Error(
      fmt::format("there is no camera {}: the scene has {}, counted from 0", index, scene.cameras.size()));
}

Pass& PassBuilder::build(const Scene& scene, size_t camera_index, PictureSize size) {
  build_for_z_buffer(scene, camera_index, size);
  list_priority_.apply(scene.cameras[camera_index].hidden_surfaces, pass_);
  return pass_;
}

Pass& PassBuilder::build_for_z_buffer(const Scene& scene, size_t camera_index, PictureSize size) {
  const Camera& camera = camera_of(scene, camera_index);
  pass_.background = scene.background;
  pass_.ambient = scene.ambient;
  pass_.fog = scene.fog;
  pass_.sort_blended = scene.transparency == Transparency::kSorted;
  pass_.view = camera.view_matrix();
  pass_.clip_planes = scene.clip_planes;
  pass_.viewport = camera.viewport ? std::optional(camera.viewport_in(size)) : std::nullopt;
  pass_.scissor = camera.scissor ? std::optional(camera.scissor->in(size)) : std::nullopt;
  pass_.depth_range = camera.depth_range;
  collect_lights(scene, camera);
  collect_draws_and_project(scene, camera, size);
  if (pass_.sort_blended) move_blended_last();
  if (scene.depth_cue) {
    pass_.fog = Fog{.mode = Fog::Mode::kLinear,
                    .color = *scene.depth_cue,
                    .start = static_cast<float>(planes_.near + (planes_.far - planes_.near) / 6),
                    .end = static_cast<float>(planes_.far)};
  }
  return pass_;
}

void PassBuilder::collect_lights(const Scene& scene, const Camera& camera) {
  pass_.lights = scene.lights;
  const Mat3 eye_to_world = pass_.view.topLeftCorner<3, 3>().transpose();
  for (Light light : scene.camera_lights) {
    light.direction = eye_to_world * light.direction;
    light.position = eye_to_world * light.position + camera.eye;
    pass_.lights.push_back(light);
  }
}

// The octree knows where nodes stood when it was made, and techniques may need those that are out of view.
void PassBuilder::collect_draws_and_project(const Scene& scene, const Camera& camera, PictureSize size) {
  const bool culls = scene.octree && !scene.animation && !scene.techniques && scene.octree->fits(scene.nodes);
  pass_.draws.clear();
  if (!culls) for_each_draw(scene.nodes, [&](const Draw& draw) { pass_.draws.push_back(draw); });

  if (camera.near && camera.far) {
    planes_ = {*camera.near, *camera.far};
  } else if (culls) {
    planes_ = camera.planes_around(scene.octree->occupied_depths(scene.nodes, pass_.view));
  } else {
    OccupiedDepths occupied;
    for (const Draw& draw : pass_.draws) occupied.include(draw, pass_.view);
    planes_ = camera.planes_around(occupied);
  }
  pass_.projection = camera.projection_matrix(size, planes_);
  if (culls)
    scene.octree->collect_draws(scene.nodes, pass_.projection * pass_.view, camera.viewport_in(size),
                                pass_.draws);
}

bool is_drawn_last(const Draw& draw) {
  const Material& material = *draw.material;
  const bool filled =
      draw.mesh->data().topology == Topology::kTriangles && material.polygon_mode == PolygonMode::kFill;
  return material.is_blended() || (material.smooth && !filled);
}

// Blended draws are ordered by the centres of their bounding boxes. Ties keep the order of the nodes, and so
// do all draws that use the stencil: such a blended one stays ahead of a later one that is opaque.
void PassBuilder::move_blended_last() {
  std::vector<Draw>& draws = pass_.draws;
  const auto first = std::ranges::find_if(draws, is_drawn_last);
  const auto stencils_end = std::find_if(draws.rbegin(), std::reverse_iterator(first), [&](const Draw& draw) {
                              return draw.material->stencil && !is_drawn_last(draw);
                            }).base();
  blended_.clear();
  far_to_near_.clear();
  auto kept = first;
  for (auto draw = first; draw != draws.end(); ++draw) {
    const bool uses_stencil = draw->material->stencil.has_value();
    if (!is_drawn_last(*draw) || (uses_stencil && draw < stencils_end)) {
      *kept++ = *draw;
      continue;
    }
    const DepthRange depths = depths_of(*draw, pass_.view).value_or(DepthRange{0, 0});
    far_to_near_.emplace_back(uses_stencil ? -HUGE_VAL : -(depths.near + depths.far) / 2, blended_.size());
    blended_.push_back(*draw);
  }
  draws.erase(kept, draws.end());
  std::sort(far_to_near_.begin(), far_to_near_.end());
  for (const auto& [z, place] : far_to_near_) pass_.draws.push_back(blended_[place]);
}

}  // namespace rastrum
