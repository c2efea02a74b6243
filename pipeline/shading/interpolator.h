#pragma once

// Perspective-correct interpolation: an attribute over w, and 1 / w, are linear in window space.

#include <rastrum/math/simd/lookup.h>
#include <rastrum/pipeline/shading/fragments.h>
#include <rastrum/pipeline/stages/fragment_processor.h>
#include <rastrum/raster/block_lanes.h>
#include <rastrum/raster/corner_lanes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

class Interpolator {
 public:
  // The surface stays unchanged until the last call to interpolate.
  HWY_INLINE void prepare(const Surface& surface) {
    const VertexBatch& vertices = surface.vertices;
    const AttributeLayout& layout = surface.draw.layout;
    const auto& planes = vertices.attributes;
    positions_.assign({&vertices.x, &vertices.y, &vertices.inv_w, &vertices.inv_w}, vertices.count);
    RowTable::make_keys(surface.corners, kBatchPrimitives, primitive_keys_.data());
    first_plain_ = 2 * layout.uv_sets;
    if (first_plain_ > 0)
      uvs_.assign({&planes[0], &planes[1], &planes[first_plain_ - 2], &planes[first_plain_ - 1]},
                  vertices.count);
    for (int first = first_plain_; first < layout.count; first += 4) {
      const auto plane = [&](int k) { return &planes[std::min(first + k, layout.count - 1)]; };
      plain_[(first - first_plain_) / 4].assign({plane(0), plane(1), plane(2), plane(3)}, vertices.count);
    }
  }

  // Fills in the fragments' attributes, texture gradients and facing.
  HWY_INLINE void interpolate(const Surface& surface, const TileArea& tile, FragmentBatch& fragments) {
    if (fragments.one_primitive) {
      run(surface, tile, OnePrimitive{surface.corners[primitive_of(fragments.places[0])]}, fragments);
    } else {
      for (int i = 0; i < fragments.count; i += kLanes)
        look_up_128<1>(primitive_keys_.data(), &fragments.places[i], &keys_[i]);
      run(surface, tile, ManyPrimitives{keys_.data()}, fragments);
    }
  }

 private:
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
  static HWY_INLINE void for_each_vector(int count, const SetUp& set_up, const Step& step) {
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
    HWY_INLINE Floats rise(Floats weight_1, Floats weight_2) const {
      return weight_1 * to_1 + weight_2 * to_2;
    }
  };

  // The planes of a primitive in window space, from corner 0. All have the same arbitrary scale.
  struct Projection {
    Floats offset_x, offset_y, inv_w;
    Gradient inv_w_slope;
    WeightGradients weights_over_w;
    std::array<Spread, 4> uv;
    std::array<Gradient, 4> uv_over_w;
  };

  template <class Corners>
  HWY_INLINE void run(const Surface& surface, const TileArea& tile, const Corners corners,
                      FragmentBatch& fragments) {
    const DrawState& draw = surface.draw;
    if (draw.layout.uv_sets == 0) find_weights<0>(draw, tile, corners, fragments);
    if (draw.layout.uv_sets == 1) find_weights<2>(draw, tile, corners, fragments);
    if (draw.layout.uv_sets == 2) find_weights<4>(draw, tile, corners, fragments);
    for (int first = first_plain_; first < draw.layout.count; first += 4) {
      switch (draw.layout.count - first) {
        case 1:
          blend_corners<1>(first, corners, fragments);
          break;
        case 2:
          blend_corners<2>(first, corners, fragments);
          break;
        case 3:
          blend_corners<3>(first, corners, fragments);
          break;
        default:
          blend_corners<4>(first, corners, fragments);
      }
    }
    if (draw.shading == Shading::kFlat) flatten(draw, corners, fragments);
  }

  // Also interpolates the texture coordinates, whose gradients need the same planes.
  template <int kUvPlanes, class Corners>
  HWY_NOINLINE void find_weights(const DrawState& draw, const TileArea tile, const Corners corners,
                                 FragmentBatch& fragments) {
    const PrimitiveKind kind = draw.clusters->kind();
    const bool gradients = draw.needs_gradients;
    const bool plain = draw.layout.count > first_plain_;
    const bool facing = draw.shows_back;
    const float front_sign = draw.front_sign;

    const auto set_up = [&](int i) RASTRUM_INLINE_LAMBDA {
      const Rows rows = corners.fetch(positions_, i);
      const auto coordinate = [&](int column) {
        return std::array{as_ints(rows[0][column]), as_ints(rows[1][column]), as_ints(rows[2][column])};
      };
      const CornerLanes window{coordinate(0), coordinate(1)};
      const Spread inv_w = Spread::of(rows, 2);
      const WeightGradients weights = weight_gradients(kind, window);
      Projection p;
      p.offset_x = offset_to(tile.x, window.x);
      p.offset_y = offset_to(tile.y, window.y);
      p.inv_w = inv_w.at_0 * weights.scale;
      p.inv_w_slope = weights.of(inv_w.to_1, inv_w.to_2);
      p.weights_over_w = {{weights.of_1.x * rows[1][2], weights.of_1.y * rows[1][2]},
                          {weights.of_2.x * rows[2][2], weights.of_2.y * rows[2][2]},
                          weights.scale};
      if constexpr (kUvPlanes > 0) {
        const Rows uvs = corners.fetch(uvs_, i);
        for (int k = 0; k < kUvPlanes; ++k) {
          p.uv[k] = Spread::of(uvs, k);
          p.uv_over_w[k] = p.weights_over_w.of(p.uv[k].to_1, p.uv[k].to_2);
        }
      }
      return p;
    };

    for_each_vector<Corners>(fragments.count, set_up, [&](const Projection& p, int i) RASTRUM_INLINE_LAMBDA {
      const Ints places = load(&fragments.places[i]);
      const Floats x = to_floats(x_of(places)) + p.offset_x;
      const Floats y = to_floats(y_of(places)) + p.offset_y;
      const auto along = [&](const Gradient& slope) { return slope.x * x + slope.y * y; };
      const Floats w = splat(1.0F) / (p.inv_w + along(p.inv_w_slope));
      if (plain) {
        Floats weight_1 = along(p.weights_over_w.of_1) * w;
        // A line's first pixel may lie before its start.
        if (kind == PrimitiveKind::kLine) weight_1 = clamp(weight_1, 0, 1);
        store(w * p.weights_over_w.scale, &fragments.w[i]);
        store(weight_1, &weight_1_[i]);
        store(along(p.weights_over_w.of_2) * w, &weight_2_[i]);
      }
      if (facing) store((p.inv_w & splat(-0.0F)) ^ splat(front_sign), &fragments.facing[i]);
      for (int k = 0; k < kUvPlanes; ++k) {
        auto& out = fragments.uvs[k / 2];
        const Floats rise = along(p.uv_over_w[k]) * w;
        store(p.uv[k].at_0 + rise, &out[k % 2][i]);
        if (!gradients) continue;
        // The quotient rule.
        store((p.uv_over_w[k].x - rise * p.inv_w_slope.x) * w, &out[2 + k % 2][i]);
        store((p.uv_over_w[k].y - rise * p.inv_w_slope.y) * w, &out[4 + k % 2][i]);
      }
    });
  }

  template <int kPlanes, class Corners>
  HWY_NOINLINE void blend_corners(int first, const Corners corners, FragmentBatch& fragments) {
    const RowTable& table = plain_[(first - first_plain_) / 4];
    const Planes<float> out = fragments.attribute(first);
    const auto set_up = [&](int i) RASTRUM_INLINE_LAMBDA {
      const Rows rows = corners.fetch(table, i);
      std::array<Spread, kPlanes> spreads;
      for (int k = 0; k < kPlanes; ++k) spreads[k] = Spread::of(rows, k);
      return spreads;
    };
    for_each_vector<Corners>(fragments.count, set_up, [&](const auto& spreads, int i) RASTRUM_INLINE_LAMBDA {
      const Floats weight_1 = load(&weight_1_[i]);
      const Floats weight_2 = load(&weight_2_[i]);
      for (int k = 0; k < kPlanes; ++k)
        store(spreads[k].at_0 + spreads[k].rise(weight_1, weight_2), out[k] + i);
    });
  }

  // Gives every fragment its face's centroid and normal. The position is the first plain attribute.
  template <class Corners>
  HWY_NOINLINE void flatten(const DrawState& draw, const Corners corners, FragmentBatch& fragments) {
    const auto set_up = [&](int i) RASTRUM_INLINE_LAMBDA {
      const Rows rows = corners.fetch(plain_[0], i);
      const auto corner = [&](int k) { return Floats3{rows[k][0], rows[k][1], rows[k][2]}; };
      const Floats3 normal = cross(normalized(corner(1) - corner(0)), normalized(corner(2) - corner(0)));
      return std::array{(corner(0) + corner(1) + corner(2)) * splat(1.0F / 3),
                        normal * splat(-draw.front_sign)};
    };
    for_each_vector<Corners>(fragments.count, set_up, [&](const auto& face, int i) RASTRUM_INLINE_LAMBDA {
      store3(face[0], fragments.attribute(draw.layout.position), i);
      store3(face[1], fragments.attribute(draw.layout.normal), i);
    });
  }

  RowTable positions_, uvs_;
  std::array<RowTable, AttributeLayout::kMaxPlanes / 4> plain_;  // The other attributes, four planes each.
  int first_plain_ = 0;
  PerPrimitive<int32_t> primitive_keys_;  // To the rows of each primitive's corners,
  FragmentBatch::Plane<int32_t> keys_;    // and each fragment's.
  FragmentBatch::Plane<float> weight_1_, weight_2_;
};

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
