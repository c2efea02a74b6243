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
};

HWY_INLINE Incidence incidence(const EyeLight& light, const Floats3& position) {
  const Floats3 offset = splat(light.position) - position;
  const Floats square = dot(offset, offset);
  const Floats inverse = inverse_sqrt(square);
  const auto [a, b, c] = light.attenuation;
  Incidence result{offset * inverse, splat(1.0F) / (splat(a) + square * (splat(c) + splat(b) * inverse))};
  if (light.spot) {
    const Floats cosine = dot(result.towards, splat(light.towards));
    const auto in_cone = cosine >= splat(light.cutoff_cosine);
    result.share = hn::IfThenElseZero(in_cone, result.share);
    if (bits_of(in_cone) != 0) result.share *= pow(cosine, light.exponent);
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
  const Floats3 diffuse = splat(light.color) * splat(draw.material->diffuse);
  const Floats3 specular = splat(light.color) * splat(draw.material->specular);
  const float shininess = draw.material->shininess;
  // As x^s <= 2^(-s * (1 - x) / ln 2), a highlight is below 2^-10 where r.v is below this, and counts as 0.
  const float faint = shininess > 0 ? 1 - (10 + light.strength) * 0.6932F / shininess : -2;
  for (int i = 0; i < points.count; i += kLanes) {
    Incidence ray{splat(light.towards), splat(1.0F)};
    if constexpr (!kDirectional) ray = incidence(light, load3(points.position, i));
    const auto arriving = [&](const Floats3& color, Floats amount) {
      return color * (kDirectional ? amount : amount * ray.share);
    };
    const auto add = [&](Planes<float> sum, const Floats3& term) { store3(load3(sum, i) + term, sum, i); };
    const Floats facing = dot(load3(points.normal, i), ray.towards);
    add(sums, arriving(diffuse, at_least(facing, 0)));
    if (!shiny) continue;
    const Floats alignment = dot(load3(points.mirrored, i), ray.towards);
    const auto gleams = hn::And(facing > splat(0.0F), alignment > splat(faint));
    if (bits_of(gleams) == 0) continue;
    // Masked last, or an infinite light would spoil a lane only when a neighbour gleams.
    const Floats3 shine = arriving(specular, pow(alignment, shininess));
    const auto masked = [&](Floats channel) { return hn::IfThenElseZero(gleams, channel); };
    add(sums.from(3), {masked(shine.x), masked(shine.y), masked(shine.z)});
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
    const Floats3 sight = normalized(load3(points.position, i));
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
      const Floats3 sum = load3(out.from(plane), i);
      store3({clamp(sum.x, 0, 1), clamp(sum.y, 0, 1), clamp(sum.z, 0, 1)}, out.from(plane), i);
    }
  }
}

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
