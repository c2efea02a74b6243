#pragma once

#include <rastrum/math/simd/vector_lanes.h>
#include <rastrum/pipeline/observer/shading_record.h>
#include <rastrum/pipeline/stages/draw_state.h>
#include <rastrum/pipeline/stages/pass_state.h>
#include <rastrum/raster/coverage.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// Colours in fixed point, two channels to a 32-bit lane. 1.0 is kFull, so a channel is its 8-bit value with
// 7 more bits of fraction.
struct ColorLanes {
  static constexpr int16_t kFull = 255 << 7;

  Shorts red_blue, green_alpha;
};

// Fragments packed into full vectors, whatever primitives and blocks they come from. Each shading step is a
// short loop that reads some planes and writes others.
struct FragmentBatch {
  static constexpr int kEnough = 512;
  static constexpr int kStride = kEnough + 2 * kMaxLanes;
  template <class T>
  struct alignas(kVectorBytes) Plane : std::array<T, kStride> {};

  struct Colors {
    Plane<int32_t> red_blue, green_alpha;

    HWY_INLINE ColorLanes get(size_t i) const {
      return {as_shorts(load(&red_blue[i])), as_shorts(load(&green_alpha[i]))};
    }
    HWY_INLINE void set(int i, const ColorLanes& color) {
      store(as_ints(color.red_blue), &red_blue[i]);
      store(as_ints(color.green_alpha), &green_alpha[i]);
    }
  };

  int count = 0;
  bool one_primitive = false;
  Plane<Place> places;
  std::array<Plane<float>, AttributeLayout::kMaxPlain> attributes;
  // For each set of texture coordinates: u, v, du/dx, dv/dx, du/dy and dv/dy, with x and y in pixels.
  std::array<std::array<Plane<float>, 6>, 2> uvs;
  Plane<float> w;       // Clip-space w.
  Plane<float> facing;  // Positive on a front face. Only if the draw shows back faces.
  Colors colors;        // The texel, then the fragment's colour; not premultiplied.

  // Null for AttributeLayout::kAbsent.
  Planes<float> attribute(int first) { return {first >= 0 ? attributes[first].data() : nullptr, kStride}; }
};

template <size_t kCount>
using FragmentPlanes = std::array<FragmentBatch::Plane<float>, kCount>;

template <size_t kCount>
HWY_INLINE Planes<float> planes_of(FragmentPlanes<kCount>& planes) {
  return {planes[0].data(), FragmentBatch::kStride};
}

// Back faces are lit with their normals reversed.
HWY_INLINE void reverse_back_faces(Planes<float> normals, const FragmentBatch& fragments) {
  for (int i = 0, count = fragments.count; i < count; i += kLanes)
    store3(load3(normals, i) * load(&fragments.facing[i]), normals, i);
}

// The greatest 16-bit weight. It is 2^-15 short of 1, which costs a colour at most 1/128 of a level.
inline constexpr float kFullWeight = INT16_MAX;

// Two channels in each lane.
HWY_INLINE Shorts to_fixed(Floats low, Floats high, float full) {
  const auto scaled = [&](Floats channel) {
    return round_to_ints(hn::Min(channel * splat(full), splat(full)));
  };
  return saturated_pairs<true>(scaled(low), scaled(high));
}

HWY_INLINE ColorLanes to_fixed(const Floats3& rgb, Floats alpha, float full) {
  return {to_fixed(rgb.x, rgb.z, full), to_fixed(rgb.y, alpha, full)};
}

HWY_INLINE Floats3 rgb_of(const ColorLanes& color) {
  const Ints red_blue = as_ints(color.red_blue);
  const Floats3 fixed{to_floats(red_blue & splat(0xffff)),
                      to_floats(as_ints(color.green_alpha) & splat(0xffff)),
                      to_floats(hn::ShiftRight<16>(red_blue))};
  return fixed * splat(1.0F / ColorLanes::kFull);
}

HWY_INLINE Floats alpha_of(const ColorLanes& color) {
  return to_floats(hn::ShiftRight<16>(as_ints(color.green_alpha))) / splat(float{ColorLanes::kFull});
}

// For observers.
HWY_INLINE Float4 first_color(const ColorLanes& color) {
  const Float3 rgb = lane_of(rgb_of(color));
  return {rgb[0], rgb[1], rgb[2], lane_of(alpha_of(color))};
}
HWY_INLINE Float4 first_color(const FragmentBatch::Colors& colors) { return first_color(colors.get(0)); }

// A channel as a weight, for which 2^15 - 1 stands for 1.
HWY_INLINE Shorts as_weight(Shorts channels) { return channels + hn::ShiftRight<8>(channels); }

HWY_INLINE Shorts times(Shorts a, Shorts b) { return hn::MulFixedPoint15(a, as_weight(b)); }

// At most 1.
HWY_INLINE Shorts add_channels(Shorts a, Shorts b) {
  return hn::Min(hn::SaturatedAdd(a, b), splat_short(ColorLanes::kFull));
}

// from + (to - from) * weight, where 2^15 is the full weight.
HWY_INLINE Shorts mix(Shorts from, Shorts to, Shorts weight) {
  return from + hn::MulFixedPoint15(to - from, weight);
}

HWY_INLINE ColorLanes mix(const ColorLanes& from, const ColorLanes& to, Shorts weight) {
  return {mix(from.red_blue, to.red_blue, weight), mix(from.green_alpha, to.green_alpha, weight)};
}

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
