#include <algorithm>
#include <map>

#include <rastrum/pipeline/observer/watchers.h>
#include <rastrum/scenes/maps/nearest_primitives.h>

namespace rastrum {
namespace {

// Covers the same pixels, and competes for them by depth alone. What is wholly clear in a blended surface is
// not there. A mask, which uses the stencil or writes no colour, keeps its effect on other draws.
Material solid_copy(Material material) {
  if (material.is_blended()) material.alpha_cutoff = std::max(material.alpha_cutoff, 1.0F / 255);
  if (material.alpha_to_coverage) material.alpha_cutoff = std::max(material.alpha_cutoff, 0.5F);
  const bool is_invisible = material.color_write == kNoChannels;
  const bool is_mask = material.stencil || is_invisible;
  const bool is_made_solid = material.is_blended() && !is_invisible;
  material.depth_write = !is_mask || is_made_solid || material.writes_depth();
  if (!is_mask) {
    if (material.depth_test != DepthTest::kNever) material.depth_test = DepthTest::kLess;
    material.depth_offset = {0, 0};
  }
  if (!is_invisible) material.color_write = kAllChannels;
  material.blend = Blend::kNone;
  material.blending.reset();
  material.logic_op.reset();
  material.smooth = material.alpha_to_coverage = false;
  if (material.alpha_cutoff > 0 && (material.relief || material.fragment_step)) return material;

  material.shading = Shading::kUnlit;
  material.physical.reset();
  material.relief.reset();
  material.fragment_step = nullptr;
  if (material.alpha_cutoff > 0) return material;
  material.texture.reset();
  material.texture_units.clear();
  return material;
}

}  // namespace

// The framebuffer knows the owners of samples only where the order of drawing is free. Otherwise an observer
// follows the pass, which is slower.
NearestPrimitives::NearestPrimitives(Pass pass, int width, int height, Renderer& renderer)
    : framebuffer_(width, height) {
  std::map<const Material*, Material> solids;
  bool is_free = true;
  for (Draw& draw : pass.draws) {
    const auto [solid, is_new] = solids.try_emplace(draw.material);
    if (is_new) solid->second = solid_copy(*draw.material);
    draw.material = &solid->second;
    is_free &= order_for(solid->second) == PrimitiveOrder::kFree;
  }
  pass.fog.reset();
  pass.depth_range = {0, 1};
  pass.keep_samples = is_free;
  if (is_free) {
    renderer.render(pass, framebuffer_);
    return;
  }
  renderer.render(pass, framebuffer_, *watch_last_writes(watched_));
}

}  // namespace rastrum
