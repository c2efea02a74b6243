#pragma once

// Brings the values at each fragment's three corners into its lane.

#include <rastrum/math/simd/lookup.h>
#include <rastrum/pipeline/mesh/clusters.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

using Rows = std::array<Columns, 3>;  // For each corner.

// Two ways to fetch corners. The arithmetic is the same, but for one primitive most of it leaves the loops.
struct OnePrimitive {
  static constexpr bool kSameForAll = true;
  CornerWord word;

  HWY_INLINE Rows fetch(const RowTable& table, int /*fragment*/) const {
    return {table.repeat(vertex_at(word, 0)), table.repeat(vertex_at(word, 1)),
            table.repeat(vertex_at(word, 2))};
  }
};

struct ManyPrimitives {
  static constexpr bool kSameForAll = false;
  const int32_t* keys;

  HWY_INLINE Rows fetch(const RowTable& table, int fragment) const {
    return {table.fetch<0>(keys + fragment), table.fetch<1>(keys + fragment),
            table.fetch<2>(keys + fragment)};
  }
};

// Calls step(set_up(i), i) for each vector of fragments.
template <class Corners, class SetUp, class Step>
HWY_INLINE void for_each_vector(int count, const SetUp& set_up, const Step& step) {
  if constexpr (Corners::kSameForAll) {
    const auto constants = set_up(0);
    for (int i = 0; i < count; i += kLanes) step(constants, i);
  } else {
    for (int i = 0; i < count; i += kLanes) step(set_up(i), i);
  }
}

// A value at corner 0, and how much more it is at the other two.
struct Spread {
  Floats at_0, to_1, to_2;

  static HWY_INLINE Spread of(const Rows& rows, int column) {
    return {rows[0][column], rows[1][column] - rows[0][column], rows[2][column] - rows[0][column]};
  }
  HWY_INLINE Floats rise(Floats weight_1, Floats weight_2) const { return weight_1 * to_1 + weight_2 * to_2; }
};

template <int kPlanes>
HWY_INLINE std::array<Spread, kPlanes> spreads_of(const Rows& rows) {
  std::array<Spread, kPlanes> spreads;
  for (int k = 0; k < kPlanes; ++k) spreads[k] = Spread::of(rows, k);
  return spreads;
}

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
