#pragma once

// The metallic-roughness model of glTF 2.0 (appendix B): Lambert's diffuse term, and the Cook-Torrance
// highlight with the GGX distribution, Smith's height-correlated visibility and Schlick's Fresnel term. It
// works in linear light.

#include <rastrum/pipeline/shading/combiner.h>
#include <rastrum/pipeline/shading/lighting.h>
#include <rastrum/pipeline/shading/sampler.h>
#include <rastrum/pipeline/stages/fragment_processor.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// The transfer function of IEC 61966-2-1, and its inverse.
HWY_INLINE Floats from_srgb(Floats code) {
  const Floats base = (code + splat(0.055F)) * splat(1 / 1.055F);
  return select(code < splat(0.04045F), code * splat(1 / 12.92F), base * base * pow(base, 0.4F));
}

HWY_INLINE Floats to_srgb(Floats unbounded) {
  const Floats light = clamp(unbounded, 0, 1);
  return select(light < splat(0.0031308F), light * splat(12.92F),
                pow(light, 1 / 2.4F) * splat(1.055F) - splat(0.055F));
}

HWY_INLINE Floats3 from_srgb(const Floats3& code) {
  return {from_srgb(code.x), from_srgb(code.y), from_srgb(code.z)};
}

class PhysicalShader {
 public:
  // Turns the fragments' base texels into their colours.
  HWY_NOINLINE void shade(const Surface& surface, const SurfacePoints& points, Sampler& sampler,
                          FragmentBatch& fragments) {
    const DrawState& draw = surface.draw;
    const LightProbe probe{surface.record};
    const Planes<float> base = planes_of(base_), sum = planes_of(sum_);
    const bool textured = draw.material->texture != nullptr;
    for (int i = 0; i < points.count; i += kLanes) {
      Floats3 color = splat(draw.material->diffuse);
      if (textured) color = color * from_srgb(rgb_of(fragments.colors.get(i)));
      store3(points.color.first != nullptr ? color * load3(points.color, i) : color, base, i);
    }
    combine(draw, {}, false, fragments);

    // Points and lines without normals are not lit, but still glow.
    const bool glows = draw.material->shading != Shading::kUnlit;
    if (draw.shading != Shading::kUnlit) {
      read_maps(draw, points, sampler, fragments);
      start_with_emission(draw, sampler, fragments);
      add_ambient(surface.pass.ambient, points);
      probe.note_start(points, sum);
      for (const EyeLight& light : surface.pass.lights) add_light(light, draw.shadowed, points, probe);
    } else if (glows) {
      start_with_emission(draw, sampler, fragments);
      for (int i = 0; i < points.count; i += kLanes) store3(load3(sum, i) + load3(base, i), sum, i);
    }
    if (surface.record != nullptr) surface.record->lit = lane_of(load3(glows ? sum : base, 0));
    for (int i = 0; i < points.count; i += kLanes) {
      const Floats3 light = load3(glows ? sum : base, i);
      const ColorLanes color =
          to_fixed({to_srgb(light.x), to_srgb(light.y), to_srgb(light.z)}, splat(0.0F), ColorLanes::kFull);
      fragments.colors.set(
          i, {color.red_blue, hn::OddEven(fragments.colors.get(i).green_alpha, color.green_alpha)});
    }
  }

 private:
  // Calls use(i, texel) for each vector. A missing map is white.
  template <class Use>
  HWY_INLINE void read(std::string_view role, const TextureMap& map, Sampler& sampler,
                       const FragmentBatch& fragments, const Use& use) {
    if (map.texture) sampler.sample(role, *map.texture, map.mapping, fragments, texels_);
    for (int i = 0, count = fragments.count; i < count; i += kLanes)
      use(i, map.texture ? rgb_of(texels_.get(i)) : splat(Float3{1, 1, 1}));
  }

  // Fills in all that the lights need but the base colour.
  HWY_INLINE void read_maps(const DrawState& draw, const SurfacePoints& points, Sampler& sampler,
                            FragmentBatch& fragments) {
    const PhysicalSurface& surface = *draw.material->physical;
    read("metallic_roughness", surface.metallic_roughness_map, sampler, fragments,
         [&](int i, const Floats3& texel) RASTRUM_INLINE_LAMBDA {
           store(clamp(texel.z * splat(surface.metallic), 0, 1), &metallic_[i]);
           // A perfect mirror would show a point light in no pixel at all.
           store(clamp(texel.y * splat(surface.roughness), 0.04F, 1), &roughness_[i]);
           store3(normalized(load3(points.normal, i)), points.normal, i);
           store3(normalized(load3(points.position, i)) * splat(-1.0F), planes_of(view_), i);
         });
    read("occlusion", surface.occlusion_map, sampler, fragments,
         [&](int i, const Floats3& texel) RASTRUM_INLINE_LAMBDA {
           store(splat(1.0F) + (texel.x - splat(1.0F)) * splat(surface.occlusion_strength), &open_[i]);
         });
    if (draw.shows_back) reverse_back_faces(points.normal, fragments);
  }

  HWY_NOINLINE void start_with_emission(const DrawState& draw, Sampler& sampler,
                                        const FragmentBatch& fragments) {
    const TextureMap& map = draw.material->physical->emissive_map;
    read("emissive", map, sampler, fragments, [&](int i, const Floats3& texel) RASTRUM_INLINE_LAMBDA {
      store3(splat(draw.material->emissive) * (map.texture ? from_srgb(texel) : texel), planes_of(sum_), i);
    });
  }

  // The surface's diffuse colour, and its reflectance seen head-on.
  struct Colors {
    Floats3 diffuse, head_on;
  };

  HWY_INLINE Colors colors_at(int i) {
    const Floats3 base = load3(planes_of(base_), i);
    const Floats metallic = load(&metallic_[i]);
    const Floats dielectric = splat(1.0F) - metallic;
    return {base * dielectric, base * metallic + splat(Float3{0.04F, 0.04F, 0.04F}) * dielectric};
  }

  static HWY_INLINE Floats3 fresnel(const Floats3& head_on, Floats cosine, Floats strength) {
    const Floats k = at_least(splat(1.0F) - cosine, 1e-4F);
    return head_on + (splat(Float3{1, 1, 1}) - head_on) * (k * k * (k * k) * k * strength);
  }

  // The ambient light is mirrored as a sky that is brighter towards the top of the picture, or a polished
  // metal would be one flat colour.
  HWY_INLINE void add_ambient(const Color& ambient, const SurfacePoints& points) {
    const Planes<float> sum = planes_of(sum_);
    for (int i = 0; i < points.count; i += kLanes) {
      const auto [diffuse, head_on] = colors_at(i);
      const Floats3 normal = load3(points.normal, i);
      const Floats3 view = load3(planes_of(view_), i);
      const Floats cosine = dot(normal, view);
      const Floats polish = splat(1.0F) - load(&roughness_[i]);
      const Floats sky = splat(1.0F) + (normal.y * (cosine + cosine) - view.y) * polish * splat(0.8F);
      const Floats3 reflected = diffuse + fresnel(head_on, hn::Abs(cosine), polish) * sky;
      store3(load3(sum, i) + splat(ambient) * reflected * load(&open_[i]), sum, i);
    }
  }

  HWY_INLINE void add_light(const EyeLight light, bool shadowed, const SurfacePoints& points,
                            const LightProbe probe) {
    const Planes<float> sum = planes_of(sum_);
    const Floats one = splat(1.0F);
    for (int i = 0; i < points.count; i += kLanes) {
      const Incidence ray = any_incidence(light, shadowed, points, i, probe);
      const Floats3 normal = load3(points.normal, i);
      const Floats3 view = load3(planes_of(view_), i);
      const Floats3 half = normalized(ray.towards + view);
      const Floats n_l = at_least(dot(normal, ray.towards), 0);
      const Floats n_v = at_least(hn::Abs(dot(normal, view)), 1e-4F);

      const Floats alpha = load(&roughness_[i]) * load(&roughness_[i]);
      const Floats alpha_2 = alpha * alpha;
      // 1 - (n.h)^2 from the cross product, which keeps its precision at the peak of a sharp highlight.
      const Floats3 off_peak = cross(normal, half);
      const Floats spread = alpha_2 + (one - alpha_2) * dot(off_peak, off_peak);
      const auto slant = [&](Floats cosine) { return hn::Sqrt(alpha_2 + (one - alpha_2) * cosine * cosine); };
      // Pi times distribution times visibility; a light's colour stands for pi times its irradiance.
      const Floats highlight =
          alpha_2 * splat(0.5F) / (spread * spread * (n_l * slant(n_v) + n_v * slant(n_l)));

      const auto [diffuse, head_on] = colors_at(i);
      const Floats v_h = hn::Abs(dot(view, half));
      const Floats kept = one - fresnel(splat(Float3{0.04F, 0.04F, 0.04F}), v_h, one).x;
      const Floats3 scattered = diffuse * kept, mirrored = fresnel(head_on, v_h, one) * highlight;
      const Floats arriving = only(ray.arrives, n_l * ray.share);
      store3(load3(sum, i) + splat(light.color) * (scattered + mirrored) * arriving, sum, i);
      probe.note(i, &LightRecord::alignment, dot(normal, half));
      probe.note(i, &LightRecord::diffuse, splat(light.color) * scattered * arriving);
      probe.note(i, &LightRecord::specular, splat(light.color) * mirrored * arriving);
    }
  }

  FragmentBatch::Colors texels_;
  FragmentPlanes<3> base_, view_, sum_;
  FragmentBatch::Plane<float> metallic_, roughness_, open_;
};

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
