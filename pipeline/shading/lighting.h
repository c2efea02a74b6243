#pragma once

// The lighting equation, for vertices and fragments alike. With base = diffuse * vertex colour, and
// k = light colour * spot factor / attenuation:
//
//   lit   = min(emissive + ambient * base + sum of k * base * max(n.l, 0), 1)
//   shine = min(sum of k * specular * max(r.v, 0)^shininess where n.l > 0, 1)
//
// Blinn-Phong has n.h in place of r.v. It runs in eye space, so v points at the origin.

#include <rastrum/math/simd/exponential.h>
#include <rastrum/math/simd/vector_lanes.h>
#include <rastrum/pipeline/shading/fragments.h>
#include <rastrum/pipeline/shading/shadow_lookup.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

struct SurfacePoints {
  int count;
  Planes<float> position, normal;
  Planes<const float> color;  // Null if the mesh has none.
  // Room for v mirrored about n, whose product with l is r.v; for Blinn-Phong, v itself.
  Planes<float> mirrored;
  // For shadows. With flat shading `position` is the face's, and under relief `normal` is tilted.
  Planes<float> own_position{}, own_normal{};
};

// Copies one point's values to a record, if it has one.
struct LightProbe {
  ShadingRecord* record = nullptr;
  int point = 0;

  HWY_INLINE bool watches(int i) const { return record != nullptr && i == point - point % kLanes; }

  HWY_INLINE void note_start(const SurfacePoints& points, Planes<float> sums) const {
    if (record == nullptr) return;
    const auto at = [&](auto planes) { return Float3{planes[0][point], planes[1][point], planes[2][point]}; };
    record->position = at(points.position);
    record->normal = at(points.normal);
    record->ambient = at(sums);
    if (points.color.first != nullptr) record->vertex_color = at(points.color);
  }

  // For the last light. `lanes` are those of the points from i on.
  template <class Member, class Lanes>
  HWY_INLINE void note(int i, Member LightRecord::*member, const Lanes& lanes) const {
    if (watches(i)) record->lights.back().*member = lane_of(lanes, point - i);
  }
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

// For a light of any kind, with its shadow.
HWY_INLINE Incidence any_incidence(const EyeLight& light, bool shadowed, const SurfacePoints& points, int i,
                                   const LightProbe& probe) {
  Incidence ray{splat(light.towards), splat(1.0F)};
  if (!light.directional) ray = incidence(light, load3(points.position, i));
  const Floats3 normal = load3(points.normal, i);
  if (probe.watches(i)) probe.record->lights.emplace_back();
  probe.note(i, &LightRecord::towards, ray.towards);
  probe.note(i, &LightRecord::share, only(ray.arrives, ray.share));
  probe.note(i, &LightRecord::facing, dot(normal, ray.towards));
  if (!shadowed || light.shadow == nullptr ||
      bits_of(hn::And(ray.arrives, where(dot(normal, ray.towards) > splat(0.0F)))) == 0)
    return ray;
  const ShadowTest test =
      test_shadow(*light.shadow, load3(points.own_position, i), load3(points.own_normal, i), ray.towards);
  ray.share *= test.lit;
  probe.note(i, &LightRecord::shadow, test.lit);
  if (probe.watches(i))
    probe.record->lights.back().shadow_depths = {lane_of(test.depth), lane_of(test.stored)};
  return ray;
}

// The usual lights have loops without what they do not need. All give the same values.
enum class LightLoop { kDirectional, kPositional, kAny };

// Adds one light's terms to the six planes of `sums`, without the vertex colours.
template <LightLoop kLoop>
HWY_INLINE void add_light(const EyeLight light, const DrawState& draw, const SurfacePoints points,
                          Planes<float> sums, const LightProbe given_probe = {}) {
  constexpr bool kDirectional = kLoop == LightLoop::kDirectional;
  const LightProbe probe = kLoop == LightLoop::kAny ? given_probe : LightProbe();
  const bool halfway = kLoop == LightLoop::kAny && draw.material->highlight == Highlight::kBlinnPhong;
  const bool shiny = draw.shiny;
  const Floats3 diffuse = clamp(splat(light.color) * splat(draw.material->diffuse), -1e30F, 1e30F);
  const Floats3 specular = clamp(splat(light.color) * splat(draw.material->specular), -1e30F, 1e30F);
  const float shininess = draw.material->shininess;
  // As x^s <= 2^(-s * (1 - x) / ln 2), a highlight is below 2^-10 where r.v is below this, and counts as 0.
  const float faint = shininess > 0 ? 1 - (10 + light.strength) * 0.6932F / shininess : -2;
  for (int i = 0; i < points.count; i += kLanes) {
    Incidence ray{splat(light.towards), splat(1.0F)};
    if constexpr (kLoop == LightLoop::kPositional) ray = incidence(light, load3(points.position, i));
    if constexpr (kLoop == LightLoop::kAny) ray = any_incidence(light, draw.shadowed, points, i, probe);
    if (!kDirectional && bits_of(ray.arrives) == 0) continue;
    // Lanes that get nothing add exactly 0, so it does not matter whether their vector is skipped.
    const auto add = [&](Planes<float> sum, const Floats3& color, Mask lanes, Floats amount)
                         RASTRUM_INLINE_LAMBDA {
                           const Floats arriving = only(lanes, kDirectional ? amount : amount * ray.share);
                           store3(load3(sum, i) + color * arriving, sum, i);
                           return color * arriving;
                         };
    const Floats facing = dot(load3(points.normal, i), ray.towards);
    Mask lit = where(facing > splat(0.0F));
    if constexpr (!kDirectional) lit = hn::And(lit, ray.arrives);
    probe.note(i, &LightRecord::diffuse, add(sums, diffuse, lit, facing));
    if (!shiny) continue;
    const Floats3 mirrored = load3(points.mirrored, i);
    const Floats alignment = halfway ? dot(load3(points.normal, i), normalized(mirrored + ray.towards))
                                     : dot(mirrored, ray.towards);
    probe.note(i, &LightRecord::alignment, alignment);
    const Mask gleams = hn::And(lit, where(alignment > splat(faint)));
    if (bits_of(gleams) != 0)
      probe.note(i, &LightRecord::specular, add(sums.from(3), specular, gleams, pow(alignment, shininess)));
  }
}

HWY_NOINLINE inline void add_any_light(const EyeLight& light, const DrawState& draw,
                                       const SurfacePoints points, Planes<float> sums,
                                       const LightProbe probe) {
  add_light<LightLoop::kAny>(light, draw, points, sums, probe);
}

// Fills three planes of `out` with `lit` and, if the draw is shiny, three more with `shine`. At fragments, it
// first brings the interpolated normals back to unit length, and leaves the limit of 1 to the combiner.
template <bool kAtFragments>
HWY_INLINE void light(const PassState& pass, const DrawState& draw, const SurfacePoints points,
                      Planes<float> out, const LightProbe probe = {}) {
  const bool shiny = draw.shiny;
  const bool halfway = shiny && draw.material->highlight == Highlight::kBlinnPhong;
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
    store3(halfway ? zero - sight : sight - normal * (along + along), points.mirrored, i);
    store3(zero, out.from(3), i);
  }

  probe.note_start(points, out);
  for (const EyeLight& source : pass.lights) {
    if (halfway || probe.record != nullptr || (draw.shadowed && source.shadow != nullptr)) {
      add_any_light(source, draw, points, out, probe);
    } else if (source.directional) {
      add_light<LightLoop::kDirectional>(source, draw, points, out);
    } else {
      add_light<LightLoop::kPositional>(source, draw, points, out);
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
