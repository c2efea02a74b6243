// Turns the pixels of lines into blocks of coverage.

#include <rastrum/raster/line.h>
#include <rastrum/raster/loops.h>

namespace rastrum {
namespace {

template <class Stepper>
class LineLoop final : public CoverageLoop {
 public:
  int cover(const SnappedPrimitives& lines, int first, const TileArea& tile,
            CoverageBatch& coverage) override {
    coverage.reset(tile.samples());
    int next = first;
    for (; next < lines.count && coverage.count < CoverageBatch::kEnough; ++next) {
      for (int sample = 0; sample < tile.samples(); ++sample)
        cover_sample(lines, next, tile, sample, coverage);
    }
    return next;
  }

 private:
  // Each sample has its own grid of diamonds.
  static void cover_sample(const SnappedPrimitives& lines, int line, const TileArea& tile, int sample,
                           CoverageBatch& coverage) {
    const auto end_point = [&](int index) {
      return tile.seen_from_sample(lines.corner(line, index), sample);
    };
    const int samples = tile.samples();
    int last = coverage.count - 1;
    Place last_block = -1;
    uint32_t mask = 0;
    walk_line<Stepper>(end_point(0), end_point(1), {0, 0, tile.width - 1, tile.height - 1},
                       [&](int x, int y) {
                         const Place block = place_at(x & -kBlockSide, y & -kBlockSide, line);
                         const int fresh = static_cast<int>(block != last_block);
                         last += fresh;
                         mask = (mask & (fresh - 1)) | bit_of_pixel(x, y);
                         coverage.places[last] = last_block = block;
                         if (samples > 1)
                           std::fill_n(&coverage.masks[last * samples], SamplePattern::kMaxSamples, 0);
                         coverage.masks[last * samples + sample] = mask;
                       });
    coverage.count = last + 1;
  }
};

}  // namespace

std::unique_ptr<CoverageLoop> make_line_loop(LineAlgorithm algorithm) {
  if (algorithm == LineAlgorithm::kDda) return std::make_unique<LineLoop<Dda>>();
  return std::make_unique<LineLoop<Bresenham>>();
}

}  // namespace rastrum
