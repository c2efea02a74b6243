#pragma once

// Perspective-correct interpolation: an attribute over w, and 1 / w, are linear in window space.

#include <rastrum/pipeline/shading/corner_fetch.h>
#include <rastrum/pipeline/shading/fragments.h>
#include <rastrum/pipeline/stages/fragment_processor.h>
#include <rastrum/raster/block_lanes.h>
#include <rastrum/raster/corner_lanes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// A texture unit's coordinates at a batch's fragments, and their change from one pixel to the next.
struct UnitCoordinates {
  FragmentPlanes<4> value, per_x, per_y;
  FragmentPlanes<3> normal;  // For TextureSource::kBox.
};

class Interpolator {
 public:
  // The surface stays unchanged until the last call to interpolate.
  HWY_INLINE void prepare(const Surface& surface) {
    const VertexBatch& vertices = surface.vertices;
    const AttributeLayout& layout = surface.draw.layout;
    const auto& planes = vertices.attributes;
    use_positions(vertices, surface.pass.rules.perspective_correction);
    primitive_keys_ = RowTable::keys_for(surface.corners, kBatchPrimitives, room_for_keys_.data());
    first_plain_ = 2 * layout.uv_sets;
    if (first_plain_ > 0)
      uvs_.assign({&planes[0], &planes[1], &planes[first_plain_ - 2], &planes[first_plain_ - 1]},
                  vertices.count);
    const auto assign = [&](RowTable& table, int first, int end) RASTRUM_INLINE_LAMBDA {
      const auto plane = [&](int k) { return &planes[std::min(first + k, end - 1)]; };
      table.assign({plane(0), plane(1), plane(2), plane(3)}, vertices.count);
    };
    for (int first = first_plain_; first < layout.plain_count; first += 4)
      assign(plain_[(first - first_plain_) / 4], first, layout.plain_count);
    for (size_t index = 0; layout.count > layout.plain_count && index < surface.draw.units().size();
         ++index) {
      const UnitState& unit = surface.draw.units()[index];
      if (unit.size > 0) assign(units_[index][0], unit.plane, unit.plane + unit.size);
      if (unit.unit->source == TextureSource::kBox) assign(units_[index][1], unit.plane + 3, unit.plane + 6);
    }
  }

  // Fills in the fragments' attributes, texture gradients and facing.
  HWY_INLINE void interpolate(const Surface& surface, const TileArea& tile, FragmentBatch& fragments) {
    if (!fragments.one_primitive) find_keys(fragments);
    with_corners(surface, fragments,
                 [&](auto corners) RASTRUM_INLINE_LAMBDA { run(surface, tile, corners, fragments); });
  }

  // The next three follow interpolate. This one comes before any unit's gradients.
  HWY_NOINLINE void find_weight_slopes(const Surface& surface, const TileArea tile,
                                       const FragmentBatch& fragments) {
    const PrimitiveKind kind = surface.draw.kind;
    with_corners(surface, fragments, [&]<class Corners>(Corners corners) RASTRUM_INLINE_LAMBDA {
      const auto set_up = [&](int i) RASTRUM_INLINE_LAMBDA { return project<0>(kind, tile, corners, i); };
      for_each_vector<Corners>(
          fragments.count, set_up, [&](const Projection& p, int i) RASTRUM_INLINE_LAMBDA {
            const Floats w = load(&fragments.w[i]) / p.weights_over_w.scale;
            const auto slopes = [&](const Gradient& over_w, Floats weight, int k) RASTRUM_INLINE_LAMBDA {
              store((over_w.x - weight * p.inv_w_slope.x) * w, &weight_slopes_[k][i]);
              store((over_w.y - weight * p.inv_w_slope.y) * w, &weight_slopes_[2 + k][i]);
            };
            slopes(p.weights_over_w.of_1, load(&weight_1_[i]), 0);
            slopes(p.weights_over_w.of_2, load(&weight_2_[i]), 1);
          });
    });
  }

  HWY_NOINLINE void interpolate_unit(const Surface& surface, size_t index, bool gradients,
                                     const FragmentBatch& fragments, UnitCoordinates& out) {
    const UnitState& unit = surface.draw.units()[index];
    with_corners(surface, fragments, [&]<class Corners>(Corners corners) RASTRUM_INLINE_LAMBDA {
      const auto set_up = [&](int i) RASTRUM_INLINE_LAMBDA {
        return spreads_of<4>(corners.fetch(units_[index][0], i));
      };
      for_each_vector<Corners>(
          fragments.count, set_up, [&, size = unit.size](const auto& spreads, int i) RASTRUM_INLINE_LAMBDA {
            for (int k = 0; k < 4 && k < size; ++k) {
              store(spreads[k].at_0 + spreads[k].rise(load(&weight_1_[i]), load(&weight_2_[i])),
                    &out.value[k][i]);
              if (!gradients) continue;
              store(spreads[k].rise(load(&weight_slopes_[0][i]), load(&weight_slopes_[1][i])),
                    &out.per_x[k][i]);
              store(spreads[k].rise(load(&weight_slopes_[2][i]), load(&weight_slopes_[3][i])),
                    &out.per_y[k][i]);
            }
          });
      if (unit.unit->source == TextureSource::kBox)
        blend_corners<3>(units_[index][1], corners, fragments.count, planes_of(out.normal));
    });
  }

  // For a mesh without tangents: those of the faces, from their positions and texture coordinates.
  HWY_NOINLINE void find_face_tangents(const Surface& surface, FragmentBatch& fragments) {
    const DrawState& draw = surface.draw;
    const int u = draw.normal_map().mapping.set == 1 ? 2 : 0;
    const Planes<float> tangents = fragments.attribute(draw.layout.tangent);
    with_corners(surface, fragments, [&]<class Corners>(Corners corners) RASTRUM_INLINE_LAMBDA {
      const auto set_up = [&](int i) RASTRUM_INLINE_LAMBDA {
        const auto [x, y, z] = spreads_of<3>(corners.fetch(plain_[0], i));
        const Rows uvs = corners.fetch(uvs_, i);
        const Spread s = Spread::of(uvs, u), t = Spread::of(uvs, u + 1);
        const Floats3 side_1{x.to_1, y.to_1, z.to_1}, side_2{x.to_2, y.to_2, z.to_2};
        const Floats sign = hn::CopySign(splat(1.0F), s.to_1 * t.to_2 - s.to_2 * t.to_1);
        return std::array{normalized(side_1 * t.to_2 - side_2 * t.to_1) * sign,
                          normalized(side_2 * s.to_1 - side_1 * s.to_2) * sign};
      };
      for_each_vector<Corners>(fragments.count, set_up, [&](const auto& frame, int i) RASTRUM_INLINE_LAMBDA {
        store3(frame[0], tangents, i);
        store(dot(cross(load3(fragments.attribute(draw.layout.normal), i), frame[0]), frame[1]),
              tangents[3] + i);
      });
    });
  }

  // Fills in WindowOffsets, for points and lines.
  HWY_NOINLINE void find_offsets(const Surface& surface, const TileArea tile, const FragmentBatch& fragments,
                                 FragmentPlanes<4>& out) {
    if (surface.draw.layout.count == 0 || fragments.one_primitive) find_keys(fragments);
    const bool lines = surface.draw.kind == PrimitiveKind::kLine;
    for (int i = 0, count = fragments.count; i < count; i += kLanes) {
      const Ints places = load(&fragments.places[i]);
      const Columns from = positions_.fetch<0>(&keys_[i]);
      store(to_floats(x_of(places)) + offset_to(tile.x, {as_ints(from[0])}), &out[0][i]);
      store(to_floats(y_of(places)) + offset_to(tile.y, {as_ints(from[1])}), &out[1][i]);
      if (!lines) continue;
      const Columns to = positions_.fetch<1>(&keys_[i]);
      for (int k = 0; k < 2; ++k)
        store(to_floats(as_ints(to[k]) - as_ints(from[k])) * splat(1.0F / kSubpixels), &out[2 + k][i]);
    }
  }

  // For observers: the first fragment's weights as they would be without perspective correction, and as they
  // are.
  HWY_NOINLINE void note_weights(const Surface& surface, const TileArea& tile, FragmentBatch& fragments) {
    const auto weights = [&](bool corrected) {
      use_positions(surface.vertices, corrected);
      find_weights<0>(surface, true, tile, OnePrimitive{surface.corners[primitive_of(fragments.places[0])]},
                      fragments);
      return Float3{1 - weight_1_[0] - weight_2_[0], weight_1_[0], weight_2_[0]};
    };
    surface.record->window_weights = weights(false);
    surface.record->weights = weights(surface.pass.rules.perspective_correction);
    surface.record->w = fragments.w[0];
  }

 private:
  HWY_INLINE void use_positions(const VertexBatch& vertices, bool corrected) {
    static constexpr auto kOnes = [] {
      PerVertex<float> ones{};
      ones.fill(1);
      return ones;
    }();
    const PerVertex<float>* inv_w = corrected ? &vertices.inv_w : &kOnes;
    positions_.assign({&vertices.x, &vertices.y, inv_w, inv_w}, vertices.count);
  }

  HWY_INLINE void find_keys(const FragmentBatch& fragments) {
    for (int i = 0; i < fragments.count; i += kLanes)
      look_up_128<1>(primitive_keys_, &fragments.places[i], &keys_[i]);
  }

  template <class Body>
  HWY_INLINE void with_corners(const Surface& surface, const FragmentBatch& fragments, const Body& body) {
    if (fragments.one_primitive) {
      body(OnePrimitive{surface.corners[primitive_of(fragments.places[0])]});
    } else {
      body(ManyPrimitives{keys_.data()});
    }
  }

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
    const bool plain = draw.layout.count > first_plain_;
    if (draw.layout.uv_sets == 0) find_weights<0>(surface, plain, tile, corners, fragments);
    if (draw.layout.uv_sets == 1) find_weights<2>(surface, plain, tile, corners, fragments);
    if (draw.layout.uv_sets == 2) find_weights<4>(surface, plain, tile, corners, fragments);
    for (int first = first_plain_; first < draw.layout.plain_count; first += 4) {
      const RowTable& table = plain_[(first - first_plain_) / 4];
      const Planes<float> out = fragments.attribute(first);
      const int planes = draw.layout.plain_count - first;
      if (planes == 1) blend_corners<1>(table, corners, fragments.count, out);
      if (planes == 2) blend_corners<2>(table, corners, fragments.count, out);
      if (planes == 3) blend_corners<3>(table, corners, fragments.count, out);
      if (planes >= 4) blend_corners<4>(table, corners, fragments.count, out);
    }
    if (draw.shading == Shading::kFlat) flatten(draw, corners, fragments);
  }

  template <int kUvPlanes, class Corners>
  HWY_INLINE Projection project(PrimitiveKind kind, const TileArea& tile, const Corners& corners,
                                int i) const {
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
  }

  // Also interpolates the texture coordinates, whose gradients need the same planes. The weights themselves
  // are kept only for `plain` attributes.
  template <int kUvPlanes, class Corners>
  HWY_NOINLINE void find_weights(const Surface& surface, bool plain, const TileArea tile,
                                 const Corners corners, FragmentBatch& fragments) {
    const DrawState& draw = surface.draw;
    const PrimitiveKind kind = draw.kind;
    const bool gradients = draw.needs_gradients;
    const bool facing = draw.shows_back;
    const float front_sign = surface.front_sign;
    const auto set_up = [&](int i)
                            RASTRUM_INLINE_LAMBDA { return project<kUvPlanes>(kind, tile, corners, i); };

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
  HWY_NOINLINE void blend_corners(const RowTable& table, const Corners corners, int count,
                                  const Planes<float> out) {
    const auto set_up = [&](int i)
                            RASTRUM_INLINE_LAMBDA { return spreads_of<kPlanes>(corners.fetch(table, i)); };
    for_each_vector<Corners>(count, set_up, [&](const auto& spreads, int i) RASTRUM_INLINE_LAMBDA {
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
  std::array<RowTable, AttributeLayout::kMaxPlain / 4> plain_;  // The other attributes, four planes each.
  int first_plain_ = 0;
  PerPrimitive<int32_t> room_for_keys_;
  const int32_t* primitive_keys_ = nullptr;  // To the rows of each primitive's corners,
  FragmentBatch::Plane<int32_t> keys_;       // and each fragment's.
  FragmentBatch::Plane<float> weight_1_, weight_2_;
  FragmentPlanes<4> weight_slopes_;                                        // Of both along x, then along y.
  std::array<std::array<RowTable, 2>, Material::kMaxTextureUnits> units_;  // Coordinates and normal.
};

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
