#pragma once

// How much of a light its shadow map lets by.

#include <rastrum/math/prefetch.h>
#include <rastrum/math/simd/lookup.h>
#include <rastrum/pipeline/shading/cube_lookup.h>
#include <rastrum/pipeline/stages/pass_state.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

struct ShadowTest {
  Floats lit;
  Floats depth, stored;  // The point's, and that of the texel that it lies in.
};

// The map is larger than the cache. In a whole block each four lanes are a row of pixels, and the blocks to
// come lie further along those rows; elsewhere this guess is merely useless.
HWY_INLINE void prefetch_ahead(const EyeShadow& shadow, const LaneValues& faces, Ints offsets) {
  const Ints along_row = offsets - permute(offsets, lane_numbers() & splat(-kBlockSide));
  const LaneValues ahead(
      hn::Clamp(offsets + hn::ShiftLeft<2>(along_row), splat(0), splat(shadow.stride * (shadow.side - 4))));
  for (int lane = kBlockSide - 1; lane < kLanes; lane += kBlockSide) {
    for (int row = 0; row < 4; ++row) prefetch(shadow.faces[faces[lane]] + ahead[lane] + row * shadow.stride);
  }
}

// `normal` and `towards`, the way to the light, have unit length.
HWY_INLINE ShadowTest test_shadow(const EyeShadow& shadow, const Floats3& position, const Floats3& normal,
                                  const Floats3& towards) {
  const Floats one = splat(1.0F);
  // All taps are compared with one depth, so the surface's slope across the map says how far to step off it.
  // Texels grow with w, and so does that step.
  const Floats3 unmoved = times_point(shadow.to_light, position),
                out = times_direction(shadow.to_light, normal);
  Floats texel = times_point(shadow.to_map[3], unmoved);
  Floats cosine = out.z;
  if (shadow.all_around) {
    const CubeLookup cube(unmoved);
    texel = cube.in_face(unmoved).z;
    cosine = cube.in_face(out).z;
  }
  const Floats sine = hn::Sqrt(at_least(one - cosine * cosine, 0));
  const Floats3 step = out * (sine * splat(shadow.normal_offset)) +
                       times_direction(shadow.to_light, towards) * splat(shadow.light_offset);
  Floats3 point = unmoved + step * texel;
  Ints face = splat(0);
  if (shadow.all_around) {
    const CubeLookup cube(point);
    face = cube.face();
    point = cube.in_face(point);
    point = {hn::Neg(point.x), point.y, hn::Neg(point.z)};
  }

  const Floats w = times_point(shadow.to_map[3], point);
  const Floats3 mapped = times_point(shadow.to_map, point) * (one / w);
  const auto side = static_cast<float>(shadow.side);
  const Floats3 bounded{clamp(mapped.x, 0, side), clamp(mapped.y, 0, side), clamp(mapped.z, 0, 1)};
  const Mask inside = where(hn::And(hn::And(bounded.x == mapped.x, bounded.y == mapped.y), w > splat(0.0F)));

  if (bits_of(inside) == 0) return {one, bounded.z, one};

  // A square of 3x3 texels lies over 4x4, and covers the outer ones in part.
  struct Span {
    Ints first;
    Floats fraction;
  };
  const auto span = [&](Floats coordinate) RASTRUM_INLINE_LAMBDA {
    const Floats start = clamp(coordinate - splat(1.5F), 0, side - 3);
    const Floats first = hn::Min(hn::Floor(start), splat(side - 4));
    return Span{round_to_ints(first), start - first};
  };
  const Span x = span(bounded.x), y = span(bounded.y);
  const LaneValues offsets(y.first * splat(shadow.stride) + x.first), faces(face);
  std::array<const float*, kLanes> corners;
  for (int lane = 0; lane < kLanes; ++lane) corners[lane] = shadow.faces[faces[lane]] + offsets[lane];

  prefetch_ahead(shadow, faces, offsets.lanes());

  const Floats depth = bounded.z;
  const auto row = [&](int k) RASTRUM_INLINE_LAMBDA {
    return load_rows([&, start = ptrdiff_t{k} * shadow.stride](int lane) { return corners[lane] + start; });
  };
  const auto lit_in = [&](const Columns& texels) RASTRUM_INLINE_LAMBDA {
    const auto lit = [&](int k, Floats weight)
                         RASTRUM_INLINE_LAMBDA { return only(where(depth <= texels[k]), weight); };
    return (lit(0, one - x.fraction) + lit(3, x.fraction)) + (lit(1, one) + lit(2, one));
  };
  const Columns upper = row(1), lower = row(2);
  const auto nearest_in = [&](const Columns& texels) RASTRUM_INLINE_LAMBDA {
    return select(x.fraction < splat(0.5F), texels[1], texels[2]);
  };
  const Floats stored = select(y.fraction < splat(0.5F), nearest_in(upper), nearest_in(lower));
  Floats lit = only(where(depth <= stored), one);
  if (shadow.filtered) {
    lit = ((lit_in(row(0)) * (one - y.fraction) + lit_in(row(3)) * y.fraction) +
           (lit_in(upper) + lit_in(lower))) *
          splat(1.0F / 9);
  }
  return {select(inside, lit, one), depth, stored};
}

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
