// 1. Draw the unblended surfaces with all lights.
// 2. For each light, mark its shadow with a bit of the stencil buffer, from the highest down.
// 3. For each set of those lights, draw the surfaces again without them, where exactly their bits are set.
// 4. Draw the blended surfaces.
//
// Adding a pass for each light is the older way. Replacing colours instead keeps fog, clamping, texture modes
// and sRGB exact, and shades most samples only once.

#include <algorithm>
#include <iterator>

#include <rastrum/scenes/graph/pass_builder.h>
#include <rastrum/scenes/techniques/geometry.h>
#include <rastrum/scenes/techniques/selection.h>
#include <rastrum/scenes/techniques/shadows/projected.h>
#include <rastrum/scenes/techniques/shadows/shadow_volumes.h>
#include <rastrum/scenes/techniques/shadows/stencil.h>

namespace rastrum {
namespace {

struct MarkedShadow {
  const Shadows* shadows;
  uint8_t flag;
  std::optional<Selection> receiver{};  // If unset, all surfaces.
  VolumeDraws volumes{};
};

// Sets the flag where the count is not 0, and clears the count.
Draw count_to_flag(const Setting& setting, const Pass& pass, uint8_t count_bits, uint8_t flag) {
  const StencilFace face{.test = Comparison::kNotEqual,
                         .reference = flag,
                         .read_mask = count_bits,
                         .write_mask = static_cast<uint8_t>(count_bits | flag),
                         .on_pass = StencilOp::kReplace};
  const Material material{.shading = Shading::kUnlit,
                          .cull = Cull::kNone,
                          .depth_test = DepthTest::kAlways,
                          .depth_write = false,
                          .stencil = Stencil{face},
                          .color_write = kNoChannels};
  return {&unit_square(), setting.workshop.keep(material), across_view(pass, 0)};
}

// Moves the far plane behind the volumes. A clip plane takes its place for the draws that it cut.
void make_room(const Setting& setting, const std::vector<Draw>& volumes, Pass& scene) {
  const double far = planes_of(scene.projection).far;
  reach_past(volumes, scene);
  for (Draw& draw : scene.draws) {
    if (-extent_of({&draw, 1}, scene.view).low.z() <= far) continue;
    Material material = *draw.material;
    material.clip_planes.push_back(as_clip_plane(scene.view.transpose() * Vec4(0, 0, 1, far)));
    draw.material = setting.workshop.keep(std::move(material));
  }
}

// Step 3, for the lights whose flags are in `set`.
Pass shadowed_surfaces(const Setting& setting, const std::vector<MarkedShadow>& marks, uint8_t set,
                       const Pass& scene) {
  Pass pass = pass_after(scene, "shadowed surfaces");
  for (const MarkedShadow& mark : marks) {
    if ((set & mark.flag) != 0) pass.lights[mark.shadows->light].color = {0, 0, 0};
  }
  std::erase_if(pass.lights, [](const Light& light) { return light.color == Color{0, 0, 0}; });
  // Of surfaces at one depth the first won, unless a test let a later one.
  const bool first_wins = std::ranges::all_of(
      scene.draws, [](const Draw& draw) { return draw.material->depth_test == DepthTest::kLess; });

  std::map<std::pair<const Material*, uint8_t>, const Material*> materials;
  for (const Draw& draw : scene.draws) {
    const Material& own = *draw.material;
    uint8_t heeded = 0;
    for (const MarkedShadow& mark : marks)
      heeded |= !mark.receiver || mark.receiver->has(draw) ? mark.flag : 0;
    if ((set & heeded) != set || !own.receives_shadows || own.shading == Shading::kUnlit ||
        !own.writes_depth())
      continue;
    const Material*& again = materials[{&own, heeded}];
    if (again == nullptr) {
      StencilFace face{.test = Comparison::kEqual, .reference = set, .read_mask = heeded};
      if (marks.size() == 1) face = {.test = Comparison::kNotEqual};  // A lone light's count is its mark.
      if (first_wins) face.on_pass = StencilOp::kZero;
      Material material = own;
      material.depth_test = DepthTest::kEqual;
      material.depth_write = false;
      material.stencil = Stencil{face};
      again = setting.workshop.keep(std::move(material));
    }
    pass.draws.emplace_back(draw).material = again;
  }
  return pass;
}

}  // namespace

std::vector<Pass> with_stencil_shadows(const Setting& setting, Pass scene) {
  std::vector<MarkedShadow> marks;
  for (const Shadows& shadows : setting.techniques.shadows) {
    if (shadows.method != Shadows::Method::kMap)
      marks.push_back({&shadows, static_cast<uint8_t>(0x80 >> marks.size())});
  }
  std::vector<Pass> passes;
  if (marks.empty()) {
    passes.push_back(std::move(scene));
    return passes;
  }

  const auto count_bits = [&](const MarkedShadow& mark) -> uint8_t {
    return marks.size() == 1 ? 0xff : mark.flag - 1;
  };
  for (MarkedShadow& mark : marks) {
    if (mark.shadows->method == Shadows::Method::kPlanar) {
      mark.receiver.emplace(setting.scene, mark.shadows->onto);
    } else {
      mark.volumes = shadow_volumes(setting, *mark.shadows, scene, count_bits(mark));
      if (mark.volumes.counts_behind) make_room(setting, mark.volumes.counting, scene);
    }
  }
  Pass blended = pass_after(scene, "blended surfaces");
  std::ranges::copy_if(scene.draws, std::back_inserter(blended.draws), is_drawn_last);
  std::erase_if(scene.draws, is_drawn_last);
  passes.push_back(scene);

  for (MarkedShadow& mark : marks) {
    if (mark.receiver) {
      passes.push_back(projected_shadows(setting, *mark.shadows, scene, mark.flag));
      continue;
    }
    Pass& pass = passes.emplace_back(pass_after(scene, "shadow volumes"));
    pass.clip_planes.clear();
    pass.fog.reset();
    pass.draws = std::move(mark.volumes.counting);
    if (marks.size() > 1) pass.draws.push_back(count_to_flag(setting, pass, count_bits(mark), mark.flag));
    blended.draws.insert(blended.draws.end(), mark.volumes.shown.begin(), mark.volumes.shown.end());
  }
  const auto uses_stencil = [](const Draw& draw) { return draw.material->stencil.has_value(); };
  if (std::ranges::any_of(scene.draws, uses_stencil)) passes[1].clear.stencil = 0;

  const int step = marks.back().flag;
  for (int set = step; set <= 0xff; set += step)
    passes.push_back(shadowed_surfaces(setting, marks, set, scene));
  passes.push_back(std::move(blended));
  passes.erase(std::remove_if(passes.begin() + 1, passes.end(),
                              [](const Pass& pass) { return pass.draws.empty() && !pass.clear.stencil; }),
               passes.end());
  return passes;
}

}  // namespace rastrum
