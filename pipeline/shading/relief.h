#pragma once

// Normal maps and parallax.

#include <rastrum/pipeline/shading/lighting.h>
#include <rastrum/pipeline/shading/sampler.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

class ReliefMapper {
 public:
  // The normals before the last call to apply, on the side that is seen.
  HWY_INLINE Planes<float> untilted() { return planes_of(untilted_); }

  // Tilts the normals, and with parallax first moves the texture coordinates.
  HWY_NOINLINE void apply(const DrawState& draw, const SurfacePoints& points, Sampler& sampler,
                          FragmentBatch& fragments) {
    const Material& material = *draw.material;
    const TextureMap& map = draw.normal_map();
    const Planes<float> tangents = fragments.attribute(draw.layout.tangent),
                        bitangents = planes_of(bitangents_);
    for (int i = 0; i < points.count; i += kLanes) {
      const Floats3 normal = normalized(load3(points.normal, i));
      const Floats3 tangent = normalized(load3(tangents, i) - normal * dot(normal, load3(tangents, i)));
      store3(normal, points.normal, i);
      store3(tangent, tangents, i);
      store3(draw.shows_back ? normal * load(&fragments.facing[i]) : normal, untilted(), i);
      store3(cross(normal, tangent) * hn::CopySign(splat(1.0F), load(tangents[3] + i)), bitangents, i);
    }
    if (!material.physical && material.relief->depth > 0 && map.mapping.set != 1)
      find_parallax(*material.relief, points, tangents, sampler, fragments);

    sampler.sample("normal", *map.texture, map.mapping, fragments, texels_);
    const Floats scale =
        splat(material.physical ? material.physical->normal_scale : material.relief->normal_scale);
    for (int i = 0; i < points.count; i += kLanes) {
      const Floats3 local = rgb_of(texels_.get(i)) * splat(2.0F) - splat(Float3{1, 1, 1});
      const Floats3 tilt = (load3(tangents, i) * local.x + load3(bitangents, i) * local.y) * scale;
      store3(tilt + load3(points.normal, i) * local.z, points.normal, i);
    }
  }

 private:
  // Parallax occlusion mapping (Tatarchuk, 2006): steps down the line of sight until it is under the height
  // field, and takes the crossing between the last two steps.
  HWY_INLINE void find_parallax(const Relief& relief, const SurfacePoints& points, Planes<float> tangents,
                                Sampler& sampler, FragmentBatch& fragments) {
    const int steps = std::clamp(relief.steps, 1, 64);
    const float drop = 1.0F / static_cast<float>(steps);
    auto& uvs = fragments.uvs[0];
    for (int i = 0; i < points.count; i += kLanes) {
      const Floats3 sight = normalized(load3(points.position, i));
      // At a grazing angle the way would have no end.
      const Floats reach =
          splat(relief.depth) / at_least(hn::Abs(dot(sight, load3(points.normal, i))), 0.125F);
      store(dot(sight, load3(tangents, i)) * reach, &way_[0][i]);
      store(dot(sight, load3(planes_of(bitangents_), i)) * reach, &way_[1][i]);
      for (int k = 0; k < 2; ++k) store(load(&uvs[k][i]), &start_[k][i]);
      store(splat(1.0F), &gap_[i]);
    }
    bool searching = true;
    for (int step = 0; step <= steps && searching; ++step) {
      sampler.sample({}, *relief.map.texture, relief.map.mapping, fragments, texels_);
      searching = false;
      const float gone = step == steps ? 1 : static_cast<float>(step) * drop;
      for (int i = 0; i < points.count; i += kLanes) {
        const Floats before = load(&gap_[i]);
        const Floats gap = splat(1 - gone) - alpha_of(texels_.get(i));
        const Mask was_above = where(before > splat(0.0F)), is_above = where(gap > splat(0.0F));
        const Floats crossing = at_least(splat(gone) + gap / at_least(before - gap, 1e-9F) * splat(drop), 0);
        const Floats next = select(is_above, splat(gone + drop), crossing);
        for (int k = 0; k < 2; ++k)
          store(select(was_above, load(&start_[k][i]) + load(&way_[k][i]) * next, load(&uvs[k][i])),
                &uvs[k][i]);
        store(only(was_above, gap), &gap_[i]);
        searching |= bits_of(hn::And(was_above, is_above)) != 0;
      }
    }
  }

  FragmentPlanes<3> bitangents_, untilted_;
  FragmentPlanes<2> start_, way_;
  // From the line of sight down to the height field. Not positive once they have met.
  FragmentBatch::Plane<float> gap_;
  FragmentBatch::Colors texels_;
};

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
