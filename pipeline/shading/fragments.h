#pragma once

#include <rastrum/math/simd/vector_lanes.h>
#include <rastrum/pipeline/stages/state.h>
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
  static constexpr int kEnough = kLanes == kMaxLanes ? 384 : 256;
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
  std::array<Plane<float>, AttributeLayout::kMaxPlanes> attributes;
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
