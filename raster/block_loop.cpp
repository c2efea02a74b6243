// Triangle coverage by edge functions (Pineda, 1988), a 4x4 block at a time.

#include <algorithm>

#include <rastrum/math/simd/packing.h>
#include <rastrum/raster/candidates.h>
#include <rastrum/raster/loops.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {
namespace {

// One edge of every triangle in a batch. A sample of the tile's pixel (x, y) is on its inner side where
// a * x + b * y + c[sample] >= 0. This is the edge function divided by 256 and rounded down, which keeps its
// sign and lets it fit 32 bits.
struct Edges {
  PerPrimitive<int32_t> a, b;
  PerPrimitive<int32_t> pair;  // a and b as 16 bits each, where they fit.
  std::array<PerPrimitive<int32_t>, SamplePattern::kMaxSamples> c;
};

// An edge this far from the tile is on one side of all of it, and the exact distance no longer matters.
constexpr int32_t kFar = 1 << 30;

class Blocks final : public BlockLoop {
 public:
  int cover(const SnappedPrimitives& triangles, int first, const TileArea& tile,
            CoverageBatch& coverage) override {
    coverage.reset(tile.samples());
    return with_sample_count(tile.samples(), [&](auto samples) {
      if (first == 0) {
        for (int i = 0; i < triangles.count; i += kLanes) set_up(triangles, i, tile, samples);
      }
      int next = first;
      while (next < triangles.count && coverage.count < CoverageBatch::kEnough) {
        if (is_small(next)) {
          next = cover_small(next, triangles.count, samples, coverage);
        } else {
          cover_large(next++, samples, coverage);
        }
      }
      return next;
    });
  }

 private:
  // Added to the block count of a triangle whose coefficients need more than 16 bits.
  static constexpr int kWide = 1 << 16;

  bool is_small(int triangle) const { return boxes_.blocks[triangle] <= Candidates::kSmall; }

  template <class SampleCount>
  HWY_INLINE void set_up(const SnappedPrimitives& triangles, int first, const TileArea& tile,
                         SampleCount samples) {
    const CornerLanes corners = within_tile(load_corners(triangles, first), tile);
    const auto& [x, y] = corners;
    const Floats area = twice_area(corners);
    const Ints flip = hn::BroadcastSignBit(as_ints(area));
    Ints extent = splat(0);
    for (int k = 0; k < 3; ++k) {
      // Negated for counter-clockwise triangles, so that (a, b) points inwards.
      const Ints a = ((y[k] - y[(k + 1) % 3]) ^ flip) - flip;
      const Ints b = ((x[(k + 1) % 3] - x[k]) ^ flip) - flip;
      extent = extent | hn::Abs(a) | hn::Abs(b);
      store(a, &edges_[k].a[first]);
      store(b, &edges_[k].b[first]);
      store((a & splat(0xffff)) | hn::ShiftLeft<16>(b), &edges_[k].pair[first]);

      // Only a left edge (a > 0) or a top edge (a = 0, b > 0) owns the samples on it; the others lose 1.
      const Ints bias = hn::BroadcastSignBit(a + a + hn::BroadcastSignBit(b - splat(1)));
      for (int sample = 0; sample < samples; ++sample) {
        const SubpixelPoint position = tile.pattern->positions[sample];
        store(edge_value(a, b, splat(position.x) - x[k], splat(position.y) - y[k], bias),
              &edges_[k].c[sample][first]);
      }
    }
    BoxLanes box = pixel_bounds(corners, 0, *tile.pattern, {0, 0, tile.width - 1, tile.height - 1});
    box.right = select(area == splat(0.0F), splat(-1), box.right);
    boxes_.assign(first, box);
    const Ints blocks = load(&boxes_.blocks[first]);
    const Mask wide = hn::And(extent > splat(INT16_MAX), blocks > splat(0));
    store(select(wide, blocks + splat(kWide), blocks), &boxes_.blocks[first]);
  }

  // floor((a * dx + b * dy + bias) / 256), or +-kFar where that is larger.
  static HWY_INLINE Ints edge_value(Ints a, Ints b, Ints dx, Ints dy, Ints bias) {
    const auto pixels = [](Ints d) { return hn::ShiftRight<kSubpixelBits>(d + splat(kHalfPixel)); };
    const auto rest = [](Ints d) { return hn::ShiftRight<24>(hn::ShiftLeft<24>(d)); };
    const WideSum whole = sum_of_products(a, pixels(dx), b, pixels(dy));
    const Ints exact = whole.wrapped + hn::ShiftRight<kSubpixelBits>(a * rest(dx) + b * rest(dy) + bias);
    return select(hn::Abs(whole.rough) < splat(float{kFar}), exact,
                  splat(kFar) ^ hn::BroadcastSignBit(as_ints(whole.rough)));
  }

  // Tests every block in the boxes of a run of small triangles. Returns the triangle after the run.
  template <class SampleCount>
  HWY_INLINE int cover_small(int next, int end, SampleCount samples, CoverageBatch& coverage) {
    int count = 0;
    for (; next < end && is_small(next) && count < CoverageBatch::kEnough; ++next) {
      count = candidates_.add_small(count, boxes_.first[next], boxes_.columns[next], boxes_.blocks[next]);
    }
    keep_covered(candidates_.data(), count, samples, coverage, [&](int, Place block, int sample) {
      const int triangle = primitive_of(block);
      uint32_t outside = 0;
      for (int lane = 0; lane < kBlockPixels; lane += kLanes) {
        const auto value = [&](const Edges& edges) {
          return dot_pairs(as_shorts(splat(edges.pair[triangle])), pixel_pairs(block, lane)) +
                 splat(edges.c[sample][triangle]);
        };
        outside |= negative_bits(hn::Or3(value(edges_[0]), value(edges_[1]), value(edges_[2]))) << lane;
      }
      return ~outside;
    });
    return next;
  }

  // Accepts or rejects whole blocks by their corners, a row at a time, and tests pixels only on the outline.
  template <class SampleCount>
  HWY_INLINE void cover_large(int triangle, SampleCount samples, CoverageBatch& coverage) {
    const Place first = boxes_.first[triangle];
    const int columns = boxes_.columns[triangle];
    const int rows = boxes_.blocks[triangle] % kWide / columns;

    // The least and the greatest value of each edge in the tile's first block.
    std::array<int32_t, 3> a, b, least, greatest;
    for (int k = 0; k < 3; ++k) {
      a[k] = edges_[k].a[triangle];
      b[k] = edges_[k].b[triangle];
      least[k] = greatest[k] = edges_[k].c[0][triangle];
      for (int sample = 1; sample < samples; ++sample) {
        least[k] = std::min(least[k], edges_[k].c[sample][triangle]);
        greatest[k] = std::max(greatest[k], edges_[k].c[sample][triangle]);
      }
      least[k] += (kBlockSide - 1) * (std::min(a[k], 0) + std::min(b[k], 0));
      greatest[k] += (kBlockSide - 1) * (std::max(a[k], 0) + std::max(b[k], 0));
      const int last_x = x_of(first) + (a[k] > 0 ? (columns - 1) * kBlockSide : 0);
      const int last_y = y_of(first) + (b[k] > 0 ? (rows - 1) * kBlockSide : 0);
      if (greatest[k] + a[k] * last_x + b[k] * last_y < 0) return;
    }

    int whole_count = coverage.count;
    int outline_count = 0;
    for (int column = 0; column < columns; column += kLanes) {
      const uint32_t in_box = first_bits(columns - column);
      Ints places = splat(first) + hn::ShiftLeft<2>(lane_numbers() + splat(column));
      std::array<Ints, 3> low, high;
      for (int k = 0; k < 3; ++k) {
        const Ints offset = splat(a[k]) * x_of(places) + splat(b[k] * y_of(first));
        low[k] = offset + splat(least[k]);
        high[k] = offset + splat(greatest[k]);
      }
      for (int row = 0; row < rows; ++row) {
        const uint32_t touched = in_box & ~negative_bits(hn::Or3(high[0], high[1], high[2]));
        const uint32_t cut = negative_bits(hn::Or3(low[0], low[1], low[2]));
        whole_count += pack(places, touched & ~cut, &coverage.places[whole_count]);
        outline_count += pack(places, touched & cut, candidates_.data() + outline_count);
        places += splat(place_at(0, kBlockSide));
        for (int k = 0; k < 3; ++k) {
          low[k] += splat(b[k] * kBlockSide);
          high[k] += splat(b[k] * kBlockSide);
        }
      }
    }
    std::fill(&coverage.masks[coverage.count * samples], &coverage.masks[whole_count * samples], kWholeBlock);
    coverage.count = whole_count;

    std::array<std::array<Ints, 3>, kBlockPixels / kLanes> in_block;
    for (int lane = 0; lane < kBlockPixels; lane += kLanes) {
      const Ints places = places_in_block(lane);
      for (int k = 0; k < 3; ++k)
        in_block[lane / kLanes][k] = splat(a[k]) * x_of(places) + splat(b[k]) * y_of(places);
    }
    keep_covered(candidates_.data(), outline_count, samples, coverage, [&](int, Place block, int sample) {
      uint32_t outside = 0;
      for (int lane = 0; lane < kBlockPixels; lane += kLanes) {
        const auto value = [&](int k) {
          return in_block[lane / kLanes][k] +
                 splat(a[k] * x_of(block) + b[k] * y_of(block) + edges_[k].c[sample][triangle]);
        };
        outside |= negative_bits(hn::Or3(value(0), value(1), value(2))) << lane;
      }
      return ~outside;
    });
  }

  std::array<Edges, 3> edges_;
  BlockBoxes boxes_;
  Candidates candidates_;
};

}  // namespace
}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

RASTRUM_IMPLEMENT(BlockLoop, Blocks);
