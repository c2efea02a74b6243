#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <rastrum/raster/grid.h>
#include <rastrum/raster/primitives.h>
#include <rastrum/raster/probes.h>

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

// The pixels of the block at `block` that lie in a box.
BlockMask pixels_in(const PixelBox& box, Place block);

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
  // `each` is `samples`, as a constant where the caller has one.
  bool is_whole(size_t block, int each) const {
    BlockMask all = kWholeBlock;
    for (int sample = 0; sample < each; ++sample) all &= masks[block * each + sample];
    return all == kWholeBlock;
  }
  int64_t covered_samples() const;

  // Keeps only the pixels that kept_of(place) names for each block, and the blocks with any left.
  template <class KeptOf>
  void keep(const KeptOf& kept_of) {
    const int listed = count, each = samples;
    int end = 0;
    for (int i = 0; i < listed; ++i) {
      const unsigned kept = kept_of(places[end] = places[i]);
      unsigned any = 0;
      for (int sample = 0; sample < each; ++sample)
        any |= masks[end * each + sample] = masks[i * each + sample] & kept;
      end += static_cast<int>(any != 0);
    }
    count = end;
  }

  // Keeps only the pixels in a box of the tile.
  void cut_to(const PixelBox& box);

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

  // For observers, from the loops that have such things. The first is for a primitive of the last call to
  // cover, at a pixel of the tile. The second adds a line's steps within the tile.
  virtual std::optional<std::array<EdgeValues, 3>> edges_at(Place /*place*/) const { return std::nullopt; }
  virtual void retrace(const SnappedPrimitives& /*lines*/, int /*line*/, const TileArea& /*tile*/,
                       LineWalk& /*walk*/) const {}
};

}  // namespace rastrum
