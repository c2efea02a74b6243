// Point coverage: a square around each position.

#include <rastrum/raster/candidates.h>
#include <rastrum/raster/loops.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {
namespace {

class Squares final : public PointLoop {
 public:
  int cover(const SnappedPrimitives& points, int first, const TileArea& tile,
            CoverageBatch& coverage) override {
    coverage.reset(tile.samples());
    if (first == 0) {
      for (int i = 0; i < points.count; i += kLanes) set_up(points, i, tile);
    }
    int next = first;
    int count = 0;
    for (; next < points.count && count < CoverageBatch::kEnough; ++next) {
      count = candidates_.add(count, boxes_.first[next], boxes_.columns[next], boxes_.blocks[next]);
    }
    with_sample_count(tile.samples(), [&](auto samples) {
      keep_covered(candidates_.data(), count, samples, coverage, [&](int, Place block, int sample) {
        const Shorts low = as_shorts(splat(top_left_[sample][primitive_of(block)]));
        const Shorts high = as_shorts(splat(bottom_right_[sample][primitive_of(block)]));
        uint32_t outside = 0;
        for (int lane = 0; lane < kBlockPixels; lane += kLanes) {
          const Shorts pixel = pixel_pairs(block, lane);
          const Ints margins = as_ints((pixel - low) | (high - pixel));
          outside |= negative_bits(margins | hn::ShiftLeft<16>(margins)) << lane;
        }
        return ~outside;
      });
    });
    return next;
  }

 private:
  HWY_INLINE void set_up(const SnappedPrimitives& points, int first, const TileArea& tile) {
    const CornerLanes centres = within_tile(load_corners(points, first), tile);
    const int radius = points.point_radius;
    boxes_.assign(first,
                  pixel_bounds(centres, radius, *tile.pattern, {0, 0, tile.width - 1, tile.height - 1}));
    for (int sample = 0; sample < tile.samples(); ++sample) {
      const SubpixelPoint position = tile.pattern->positions[sample];
      const auto pixel_at = [&](int offset) {
        const Ints x = hn::ShiftRight<kSubpixelBits>(centres.x[0] + splat(offset - position.x));
        const Ints y = hn::ShiftRight<kSubpixelBits>(centres.y[0] + splat(offset - position.y));
        return (x & splat(0xffff)) | hn::ShiftLeft<16>(y);
      };
      store(pixel_at(kSubpixels - 1 - radius), &top_left_[sample][first]);
      store(pixel_at(radius - 1), &bottom_right_[sample][first]);
    }
  }

  // The first and last pixel whose sample each square covers, as 16-bit pairs (x, y).
  std::array<PerPrimitive<int32_t>, SamplePattern::kMaxSamples> top_left_, bottom_right_;
  BlockBoxes boxes_;
  Candidates candidates_;
};

}  // namespace
}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

RASTRUM_IMPLEMENT(PointLoop, Squares);
