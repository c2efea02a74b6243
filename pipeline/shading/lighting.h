#pragma once

// The lighting equation, for vertices and fragments alike. With base = diffuse * vertex colour, and
// k = light colour * spot factor / attenuation:
//
//   lit   = min(emissive + ambient * base + sum of k * base * max(n.l, 0), 1)
//   shine = min(sum of k * specular * max(r.v, 0)^shininess where n.l > 0, 1)
//
// It runs in eye space, so v points at the origin.

#include <rastrum/math/simd/exponential.h>
#include <rastrum/math/simd/vector_lanes.h>
#include <rastrum/pipeline/stages/state.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

struct SurfacePoints {
  int count;
  Planes<float> position, normal;
  Planes<const float> color;  // Null if the mesh has none.
  Planes<float> mirrored;     // Room for v mirrored about n. Its product with l is r.v.
};

// The unit vector to a light, and the share of its colour that arrives.
struct Incidence {
  Floats3 towards;
  Floats share;
  Mask arrives = mask_of(kAllLanes);  // Elsewhere, `share` means nothing.
};

HWY_INLINE Incidence incidence(const EyeLight& light, const Floats3& position) {
  const Floats3 offset = splat(light.position) - position;
  const Floats square = dot(offset, offset);
  const Floats inverse = inverse_sqrt(square);
  const auto [a, b, c] = light.attenuation;
  Incidence result{offset * inverse, splat(1.0F) / (splat(a) + square * (splat(c) + splat(b) * inverse))};
  if (light.spot) {
    const Floats cosine = dot(result.towards, splat(light.towards));
    result.arrives = where(cosine >= splat(light.cutoff_cosine));
    if (bits_of(result.arrives) == 0) return result;
    result.share *= pow(cosine, light.exponent);
    if (light.rim > 0) {
      const Floats fade = clamp((cosine - splat(light.cutoff_cosine)) * splat(1 / light.rim), 0, 1);
      result.share *= fade * fade;
    }
  }
  if (light.range > 0) {
    const Floats used = square * splat(1 / (light.range * light.range));
    result.share *= clamp(splat(1.0F) - used * used, 0, 1);
  }
  return result;
}

// Adds one light's terms to the six planes of `sums`, without the vertex colours.
template <bool kDirectional>
HWY_INLINE void add_light(const EyeLight light, const DrawState& draw, const SurfacePoints points,
                          Planes<float> sums) {
  const bool shiny = draw.shiny;
  const Floats3 diffuse = clamp(splat(light.color) * splat(draw.material->diffuse), -1e30F, 1e30F);
  const Floats3 specular = clamp(splat(light.color) * splat(draw.material->specular), -1e30F, 1e30F);
  const float shininess = draw.material->shininess;
  // As x^s <= 2^(-s * (1 - x) / ln 2), a highlight is below 2^-10 where r.v is below this, and counts as 0.
  const float faint = shininess > 0 ? 1 - (10 + light.strength) * 0.6932F / shininess : -2;
  for (int i = 0; i < points.count; i += kLanes) {
    Incidence ray{splat(light.towards), splat(1.0F)};
    if constexpr (!kDirectional) {
      ray = incidence(light, load3(points.position, i));
      if (bits_of(ray.arrives) == 0) continue;
    }
    // Lanes that get nothing add exactly 0, so it does not matter whether their vector is skipped.
    const auto add = [&](Planes<float> sum, const Floats3& color, Mask lanes, Floats amount)
                         RASTRUM_INLINE_LAMBDA {
                           const Floats arriving = only(lanes, kDirectional ? amount : amount * ray.share);
                           store3(load3(sum, i) + color * arriving, sum, i);
                         };
    const Floats facing = dot(load3(points.normal, i), ray.towards);
    Mask lit = where(facing > splat(0.0F));
    if constexpr (!kDirectional) lit = hn::And(lit, ray.arrives);
    add(sums, diffuse, lit, facing);
    if (!shiny) continue;
    const Floats alignment = dot(load3(points.mirrored, i), ray.towards);
    const Mask gleams = hn::And(lit, where(alignment > splat(faint)));
    if (bits_of(gleams) != 0) add(sums.from(3), specular, gleams, pow(alignment, shininess));
  }
}

// Fills three planes of `out` with `lit` and, if the draw is shiny, three more with `shine`. At fragments, it
// first brings the interpolated normals back to unit length, and leaves the limit of 1 to the combiner.
template <bool kAtFragments>
HWY_INLINE void light(const PassState& pass, const DrawState& draw, const SurfacePoints points,
                      Planes<float> out) {
  const bool shiny = draw.shiny;
  const Material& material = *draw.material;
  const bool colored = points.color.first != nullptr;
  const Floats3 zero = splat(Float3{});
  const Floats3 emissive = splat(material.emissive);
  const Floats3 ambient = splat(pass.ambient) * splat(material.ambient.value_or(material.diffuse));
  const Floats3 start = colored ? ambient : ambient + emissive;
  for (int i = 0; i < points.count; i += kLanes) {
    Floats3 normal = load3(points.normal, i);
    if constexpr (kAtFragments) store3(normal = normalized(normal), points.normal, i);
    store3(start, out, i);
    if (!shiny) continue;
    // The divider would be idle here, and the multipliers are not.
    const Floats3 position = load3(points.position, i);
    const Floats3 sight = position * (splat(1.0F) / hn::Sqrt(at_least(dot(position, position), 1e-37F)));
    const Floats along = dot(normal, sight);
    store3(sight - normal * (along + along), points.mirrored, i);
    store3(zero, out.from(3), i);
  }

  for (const EyeLight& source : pass.lights) {
    if (source.directional) {
      add_light<true>(source, draw, points, out);
    } else {
      add_light<false>(source, draw, points, out);
    }
  }

  for (int i = 0; colored && i < points.count; i += kLanes)
    store3(emissive + load3(out, i) * load3(points.color, i), out, i);
  for (int plane = 0; !kAtFragments && plane < (shiny ? 6 : 3); plane += 3) {
    for (int i = 0; i < points.count; i += kLanes) {
      store3(clamp(load3(out.from(plane), i), 0, 1), out.from(plane), i);
    }
  }
}

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
