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
constexpr uint8_t x_of(Place place) { return static_cast<uint8_t>(place); }
constexpr uint16_t y_of(Place place) { return static_cast<uint16_t>(place >> 16); }
constexpr uint8_t primitive_of(Place place) { return static_cast<uint8_t>(place >> 8); }

// Bit 4 * y + x stands for pixel (x, y) of a block.
using BlockMask = uint16_t;
inline constexpr BlockMask kWholeBlock = 0xffff;

constexpr BlockMask bit_of_pixel(unsigned x, unsigned y) {
  return 1U << (y % kBlockSide * kBlockSide + x % kBlockSide);
}

// The samples of a tile that primitives cover, as a list of blocks in no particular order. Where the
// picture's edge cuts a block, samples beyond it may be listed too.
struct CoverageBatch {
  // A loop starts no more primitives once the list is this long. The rest is room for those under way.
  static constexpr int kEnough = 1024;
  static constexpr int kCapacity = kEnough + kMaxLanes * (kTileBlocks + 1);

  int count = 0;
  int samples = 1;
  bool large = false;                                                   // A hint that most blocks are whole.
  std::array<Place, kCapacity> places;                                  // Each block's top left pixel.
  std::array<BlockMask, kCapacity * SamplePattern::kMaxSamples> masks;  // `samples` for each block.

  void reset(int sample_count) {
    count = 0;
    samples = sample_count;
    large = false;
  }
  BlockMask mask(int block, int sample) const { return masks[block * samples + sample]; }
  int64_t covered_samples() const;

  // Puts the blocks in the order of their primitives. `spare` is overwritten.
  void sort(CoverageBatch& spare);
};

// A way to find the samples that primitives cover.
class CoverageLoop {
 public:
  virtual ~CoverageLoop() = default;

  // Replaces `coverage` with that of the primitives from `first` on, until it holds enough. Returns the
  // primitive to go on from. `first` is 0 or what the last call returned.
  virtual int cover(const SnappedPrimitives& primitives, int first, const TileArea& tile,
                    CoverageBatch& coverage) = 0;
};

}  // namespace rastrum
