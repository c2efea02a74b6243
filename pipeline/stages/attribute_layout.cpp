// Which attributes a draw's fragments need.

#include <algorithm>
#include <utility>

#include <rastrum/math/transform.h>
#include <rastrum/pipeline/pass.h>
#include <rastrum/pipeline/stages/draw_state.h>

namespace rastrum {
namespace {

bool is_bumpy(const DrawState& draw) {
  const ClusterSet::Planes& has = draw.clusters->planes();
  if (draw.shading != Shading::kPhong || !(draw.material->physical || draw.material->relief)) return false;
  const int uv = draw.normal_map().mapping.set == 1 ? has.second_uv : has.uv;
  return draw.normal_map().texture &&
         (has.tangent != 0 || (uv != 0 && draw.kind == PrimitiveKind::kTriangle));
}

// Calls visit(texture, mapping) for each texture that is read at the mesh's own coordinates.
template <class Visit>
void for_each_texture(const DrawState& draw, const Visit& visit) {
  const Material& material = *draw.material;
  if (material.texture) visit(*material.texture, material.texture_mapping);
  for (const UnitState& state : draw.units()) {
    if (state.size == 0) visit(*state.unit->texture, state.mapping);
  }
  if (is_bumpy(draw)) visit(*draw.normal_map().texture, draw.normal_map().mapping);
  if (!material.physical || material.shading == Shading::kUnlit) return;
  const PhysicalSurface& surface = *material.physical;
  for (const TextureMap* map :
       {&surface.metallic_roughness_map, &surface.occlusion_map, &surface.emissive_map}) {
    if (map->texture) visit(*map->texture, map->mapping);
  }
}

}  // namespace

void DrawState::lay_out(const Pass& pass) {
  layout = {};
  needs_gradients = false;
  if (!colors && !tests_alpha) return;
  const auto add = [&](bool wanted, int planes) {
    return wanted ? std::exchange(layout.count, layout.count + planes) : AttributeLayout::kAbsent;
  };
  const bool stepped = static_cast<bool>(material->fragment_step);
  const bool colored = clusters->planes().color != 0;
  const bool at_vertices = shading == Shading::kGouraud;
  const bool at_fragments = shading == Shading::kPhong || shading == Shading::kFlat;
  layout.uv_sets = stepped ? 1 : 0;
  for_each_texture(*this, [&](const Texture& texture, const UvMapping& mapping) {
    layout.uv_sets = std::max<int8_t>(layout.uv_sets, mapping.set == 1 ? 2 : 1);
    needs_gradients |= texture.sampling().needs_gradients();
  });
  if (sprite && layout.uv_sets == 1) layout.uv_sets = 0;
  add(true, 2 * layout.uv_sets);
  const bool bumpy = is_bumpy(*this);
  const bool on_ray = shading == Shading::kPhong && kind == PrimitiveKind::kTriangle &&
                      is_perspective(pass.projection) && pass.rules.perspective_correction &&
                      !(bumpy && clusters->planes().tangent == 0);
  layout.position = add(at_fragments && !on_ray, 3);
  layout.normal = add(at_fragments, 3);
  layout.tangent = add(bumpy, 4);
  layout.color = add(colored && (at_fragments || material->physical), 3);
  layout.lit = add(at_vertices || (colored && layout.color < 0), 3);
  layout.shine = add(at_vertices && shiny, 3);
  layout.back_lit = add(at_vertices && shows_back, 3);
  layout.back_shine = add(at_vertices && shows_back && shiny, 3);
  layout.alpha = add(colored && (material->is_blended() || tests_alpha || stepped), 1);
  layout.eye_z = add(pass.fog.has_value(), 1);
  layout.own_position = add((stepped || shadowed) && shading != Shading::kPhong, 3);
  layout.own_normal = add(stepped && !at_fragments && clusters->planes().normal != 0, 3);
  layout.plain_count = layout.count;
  if (!rare) return;
  for (UnitState& state : rare->units)
    state.plane =
        static_cast<uint8_t>(add(true, state.size + (state.unit->source == TextureSource::kBox ? 3 : 0)));
}

}  // namespace rastrum
