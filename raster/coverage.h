#pragma once

#include <array>
#include <cstdint>

#include <rastrum/raster/grid.h>
#include <rastrum/raster/primitives.h>

namespace rastrum {

// A pixel of a tile and a primitive of a batch in one word: x in byte 0, the primitive in byte 1, y in
// byte 2.
using Place = int32_t;

constexpr Place place_at(int x, int y, int primitive = 0) { return x | primitive << 8 | y << 16; }
constexpr int x_of(Place place) { return place & 0xff; }
constexpr int y_of(Place place) { return place >> 16; }
constexpr int primitive_of(Place place) { return place >> 8 & 0xff; }

// Bit 4 * y + x stands for pixel (x, y) of a block.
using BlockMask = uint16_t;
inline constexpr BlockMask kWholeBlock = 0xffff;

constexpr BlockMask bit_of_pixel(unsigned x, unsigned y) {
  return 1U << (y % kBlockSide * kBlockSide + x % kBlockSide);
}

// The samples of a tile that primitives cover, as a list of blocks in the order of the primitives. Where the
// picture's edge cuts a block, samples beyond it may be listed too.
struct CoverageBatch {
  // A loop starts no primitive once the list is this long. The rest is room for the largest one.
  static constexpr int kEnough = 512;
  static constexpr int kCapacity = kEnough + kTileBlocks * SamplePattern::kMaxSamples + 2 * kMaxLanes;

  int count = 0;
  int samples = 1;
  std::array<Place, kCapacity> places;                                  // Each block's top left pixel.
  std::array<BlockMask, kCapacity * SamplePattern::kMaxSamples> masks;  // `samples` for each block.

  void reset(int sample_count) {
    count = 0;
    samples = sample_count;
  }
  BlockMask mask(int block, int sample) const { return masks[block * samples + sample]; }
  int64_t covered_samples() const;
};

// A way to find the samples that primitives cover.
class CoverageLoop {
 public:
  virtual ~CoverageLoop() = default;

  // Replaces `coverage` with that of the primitives from `first` on, until it holds enough. Returns the
  // primitive to go on from. A batch starts at 0 and is carried on to its end before the next one.
  virtual int cover(const SnappedPrimitives& primitives, int first, const TileArea& tile,
                    CoverageBatch& coverage) = 0;
};

}  // namespace rastrum
