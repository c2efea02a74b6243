#pragma once

#include <array>
#include <optional>
#include <vector>

#include <rastrum/raster/coverage.h>

namespace rastrum {

// The blended fragments of a tile that wait to be sorted: Carpenter's A-buffer (1984), with 16 samples to an
// entry.
struct Layers {
  // At most one fragment for each pixel of a block, at one sample. Where there is none, all is 0.
  struct alignas(kVectorBytes) Layer {
    std::array<float, kBlockPixels> depth;
    std::array<int32_t, kBlockPixels> arrival;  // Breaks depth ties. Odd for Blend::kAdd.
    std::array<int32_t, kBlockPixels> red_blue, green_alpha;
  };

  // The layers of one block and sample.
  struct Stack {
    int32_t top = -1;
    uint32_t taken = kWholeBlock;  // The pixels of the top layer that have a fragment.
  };

  // A layer's place in its stack.
  struct Link {
    int32_t below;  // The next layer, or -1.
    float depth;    // Of its first primitive, at the block's top left pixel.
  };

  // For observers: one fragment's turn at a sample. Colours are packed as in a Tile.
  struct Turn {
    int sample;
    int32_t arrival, before, after;
  };

  int32_t count = 0;  // These two have room for more.
  AlignedVector<Layer> layers;
  AlignedVector<Link> links;
  std::array<Stack, kTileBlocks * SamplePattern::kMaxSamples> stacks;  // In the order of a Tile's blocks.
  std::vector<Layer*> sorting;
  int32_t arrivals = 0;
  // Blending lists the turns at this pixel of the tile.
  std::optional<Place> watched;
  std::vector<Turn> turns;
};

}  // namespace rastrum
