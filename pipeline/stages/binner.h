#pragma once

// The Rasterizer's first step: which primitives of a batch can cover a sample, and in which tiles.

#include <algorithm>
#include <bit>

#include <rastrum/pipeline/image/image.h>
#include <rastrum/pipeline/stages/depth_planes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

class Binner {
 public:
  // Returns the primitives that may cover a sample. Facing is decided here, by the snapped area.
  HWY_INLINE PrimitiveMask find_bounds(const PassState& pass, const DrawState& draw,
                                       const PrimitiveBatch& primitives) {
    const bool triangles = primitives.window.kind == PrimitiveKind::kTriangle;
    const int reach = primitives.window.reach();
    const SamplePattern pattern = *pass.pattern;
    const PixelBox picture = pass.drawn;
    const uint32_t keeps_clockwise = draw.kept_sign >= 0 ? kAllLanes : 0;
    const uint32_t keeps_others = draw.kept_sign <= 0 ? kAllLanes : 0;
    count_ = primitives.count();
    large_ = {};
    return mask_from([&](int i) RASTRUM_INLINE_LAMBDA {
      const CornerLanes corners = load_corners(primitives.window, i);
      const BoxLanes box = pixel_bounds(corners, reach, pattern, picture);
      uint32_t bits = kAllLanes & ~empty_bits(box);
      if (triangles) {
        const bool all_short = (bits & bits_of(longer_side(corners) > splat(kShortSpan))) == 0;
        const Ints area = area_sign(corners, all_short);
        bits &= (keeps_clockwise & bits_of(area > splat(0))) | (keeps_others & negative_bits(area));
        if (!all_short && draw.order == PrimitiveOrder::kFree) large_.add(i, bits_of(is_large(corners)));
      }
      store(as_ints(short_pairs(box.left, box.top)), &top_left_[i]);
      store(as_ints(short_pairs(box.right, box.bottom)), &bottom_right_[i]);
      store(as_ints(nearest_depth(primitives, i)), &nearest_[i]);
      return bits;
    });
  }

  // Follows find_bounds. A tile's share is what reaches into both its column and its row.
  HWY_INLINE void share_out(const PassState& pass, const PrimitiveBatch& primitives,
                            const PrimitiveMask& live, BinBatch& out) {
    const Extent whole = extent_of(live);
    const PixelBox tiles{whole.box.left / kTileWidth, whole.box.top / kTileHeight,
                         whole.box.right / kTileWidth, whole.box.bottom / kTileHeight};
    for (int column = tiles.left; column <= tiles.right; ++column)
      in_column_[column] = tiles.left == tiles.right ? live : live & overlapping<0>(column, kTileWidth);
    for (int row = tiles.top; row <= tiles.bottom; ++row) {
      const PrimitiveMask in_row = tiles.top == tiles.bottom ? live : overlapping<1>(row, kTileHeight);
      for (int column = tiles.left; column <= tiles.right; ++column) {
        const Spot tile{row * pass.tile_columns() + column, {column * kTileWidth, row * kTileHeight}};
        PrimitiveMask share = in_row & in_column_[column];
        if ((share & large_).any()) share = single_out(primitives, share, tile, out);
        if (share.any()) out.push_back(share_of(share, share == live ? whole : extent_of(share), tile));
      }
    }
  }

 private:
  struct Extent {
    PixelBox box;
    float nearest;
  };

  struct Spot {
    int number;
    TileArea area;
  };

  // Gathers bits_at(i) for each vector of primitives.
  template <class BitsAt>
  HWY_INLINE PrimitiveMask mask_from(const BitsAt& bits_at) const {
    PrimitiveMask mask;
    for (int i = 0, count = count_; i < count; i += kLanes) mask.add(i, bits_at(i));
    return mask;
  }

  // About as long as a tile, and at its widest at least as wide as a tile is high.
  static HWY_INLINE Mask is_large(const CornerLanes& corners) {
    const Ints length = longer_side(corners);
    const Floats least_area = to_floats(length) * splat(float{kTileHeight * kSubpixels});
    return hn::And(length > splat(kShortSpan), where(hn::Abs(twice_area(corners)) > least_area));
  }

  // A large triangle misses many tiles in its box, and in most of the others it is much deeper than its
  // nearest corner. With a share of its own it takes its true place in the order from near to far, and is
  // skipped where it is hidden. Returns the primitives that stay together.
  HWY_NOINLINE PrimitiveMask single_out(const PrimitiveBatch& primitives, const PrimitiveMask& share,
                                        const Spot& tile, BinBatch& out) const {
    constexpr int kMostSingles = 4;  // This keeps the bins of a batch within a few times their usual size.
    const PrimitiveMask large = share & large_;
    PerPrimitive<float> nearest;
    const PrimitiveMask missed = mask_from([&](int i) RASTRUM_INLINE_LAMBDA {
      if ((large.from(i) & kAllLanes) == 0) return 0U;
      const CornerLanes corners = load_corners(primitives.window, i);
      const WeightGradients weights = weight_gradients(PrimitiveKind::kTriangle, corners);
      const Floats in_tile = planes_in(tile.area, primitives, i, corners, weights).least();
      store(hn::Max(in_tile, nearest_depth(primitives, i)), &nearest[i]);
      return large.from(i) & misses(corners, weights.scale, tile.area);
    });
    const PrimitiveMask singles = large.without(missed);
    if (singles.count() > kMostSingles) return share.without(missed);
    singles.for_each([&](int i) {
      out.push_back(
          share_of(PrimitiveMask::only(i), {box_of(top_left_[i], bottom_right_[i]), nearest[i]}, tile));
    });
    return share.without(large);
  }

  // The triangles that have the tile outside one edge. A pixel's margin outweighs all rounding.
  static HWY_INLINE uint32_t misses(const CornerLanes& corners, Floats area, const TileArea& tile) {
    const auto [x, y] = moved(corners, {-(tile.x * kSubpixels + kTileWidth * kHalfPixel),
                                        -(tile.y * kSubpixels + kTileHeight * kHalfPixel)});
    uint32_t outside = 0;
    for (int k = 0; k < 3; ++k) {
      const Floats a = to_floats(y[k] - y[(k + 1) % 3]), b = to_floats(x[(k + 1) % 3] - x[k]);
      const Floats beyond = (a * to_floats(x[k]) + b * to_floats(y[k])) * hn::CopySign(splat(1.0F), area);
      outside |= bits_of(beyond > hn::Abs(a) * splat(float{(kTileWidth + 2) * kHalfPixel}) +
                                      hn::Abs(b) * splat(float{(kTileHeight + 2) * kHalfPixel}));
    }
    return outside;
  }

  // The primitives that reach into a column (axis 0) or row (axis 1) of tiles.
  template <int kAxis>
  HWY_INLINE PrimitiveMask overlapping(int tile, int side) const {
    const Shorts first = splat_short(tile * side);
    const Shorts last = splat_short(tile * side + side - 1);
    return mask_from([&](int i) RASTRUM_INLINE_LAMBDA {
      const Ints gaps =
          as_ints((as_shorts(load(&bottom_right_[i])) - first) | (last - as_shorts(load(&top_left_[i]))));
      return kAllLanes & ~negative_bits(hn::ShiftLeft<16 - 16 * kAxis>(gaps));
    });
  }

  HWY_INLINE Extent extent_of(const PrimitiveMask& chosen) const {
    const auto lesser = [](Ints a, Ints b) { return as_ints(hn::Min(as_shorts(a), as_shorts(b))); };
    const auto greater = [](Ints a, Ints b) { return as_ints(hn::Max(as_shorts(a), as_shorts(b))); };
    Ints low = as_ints(splat_short(INT16_MAX));
    Ints high = splat(0);
    Ints nearest = splat(INT32_MAX);
    for (int i = 0; i < count_; i += kLanes) {
      const Mask mask = mask_of(chosen.from(i));
      low = lesser(low, select(mask, load(&top_left_[i]), as_ints(splat_short(INT16_MAX))));
      high = greater(high, hn::IfThenElseZero(mask, load(&bottom_right_[i])));
      nearest = select(mask, hn::Min(nearest, load(&nearest_[i])), nearest);
    }
    return {box_of(reduce(low, lesser), reduce(high, greater)), std::bit_cast<float>(lowest(nearest))};
  }

  static HWY_INLINE PixelBox box_of(int32_t top_left, int32_t bottom_right) {
    return {top_left & 0xffff, top_left >> 16, bottom_right & 0xffff, bottom_right >> 16};
  }

  static HWY_INLINE TileShare share_of(const PrimitiveMask& chosen, const Extent& extent, const Spot& tile) {
    const auto [left, top, right, bottom] = tile.area.local(extent.box) & tile.area.box();
    const auto byte = [](int pixel) { return static_cast<uint8_t>(pixel); };
    return {chosen, tile.number, extent.nearest, byte(left), byte(top), byte(right), byte(bottom)};
  }

  // Each primitive's pixels as 16-bit pairs (x, y), and its least depth, whose bits order as the float does.
  int count_ = 0;
  PerPrimitive<int32_t> top_left_, bottom_right_, nearest_;
  PrimitiveMask large_;
  std::array<PrimitiveMask, Image::kMaxSide / kTileWidth> in_column_;
};

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
