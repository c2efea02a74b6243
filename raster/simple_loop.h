#pragma once

// The frame for a triangle loop that finds one triangle's pixels at a time. It deals with batches, tiles,
// samples and winding, so that the loop itself is as a textbook has it.

#include <algorithm>
#include <array>
#include <cstdint>

#include <rastrum/raster/coverage.h>

namespace rastrum {

// Clockwise as seen, with an area. The pixels to test are sampled at their centres.
using Triangle = std::array<SubpixelPoint, 3>;

// Takes the pixels that a loop finds. They must lie in the box that it was given.
class PixelSink {
 public:
  explicit PixelSink(BlockMask* blocks) : blocks_(blocks) {}

  void add(int x, int y) const { block(x, y) |= bit_of_pixel(x, y); }

  // The pixels of row y from `left` to `right`, both included.
  void add_span(int left, int right, int y) const {
    for (int x = left & -kBlockSide; x <= right; x += kBlockSide) {
      const unsigned row = (0xfU << std::max(left - x, 0)) & (0xfU >> std::max(x + 3 - right, 0));
      block(x, y) |= row * bit_of_pixel(0, y);
    }
  }

  static int index_of_block(unsigned x, unsigned y) {
    return y / kBlockSide * (kTileWidth / kBlockSide) + x / kBlockSide;
  }

 private:
  BlockMask& block(int x, int y) const { return blocks_[index_of_block(x, y)]; }

  BlockMask* blocks_;
};

class SimpleTriangleLoop final : public CoverageLoop {
 public:
  // Gives `sink` the pixels of `box` whose centres `triangle` covers. The box is not empty.
  using Function = void (*)(const Triangle& triangle, const PixelBox& box, PixelSink sink);

  explicit SimpleTriangleLoop(Function function) : function_(function) {}

  int cover(const SnappedPrimitives& triangles, int first, const TileArea& tile,
            CoverageBatch& coverage) override;

 private:
  void cover_one(Triangle triangle, int index, const TileArea& tile, CoverageBatch& coverage);

  Function function_;
  std::array<std::array<BlockMask, kTileBlocks>, SamplePattern::kMaxSamples> blocks_{};
};

}  // namespace rastrum
