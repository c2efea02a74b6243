#pragma once

// The blocks that small primitives might cover, as one flat list. Testing them in a single loop avoids the
// mispredicted branches of a loop over each bounding box.

#include <rastrum/raster/block_lanes.h>
#include <rastrum/raster/corner_lanes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// The bounding boxes of a batch's primitives, in whole blocks of one tile.
struct BlockBoxes {
  PerPrimitive<Place> first;
  PerPrimitive<int32_t> columns;
  PerPrimitive<int32_t> blocks;  // 0 if the box is empty.

  // `pixels` is measured from the tile's top left.
  HWY_INLINE void assign(int primitive, const BoxLanes& pixels) {
    const Ints whole = splat(-kBlockSide);
    const Ints left = pixels.left & whole;
    const Ints top = pixels.top & whole;
    const Ints width = hn::ShiftRight<2>(pixels.right - left) + splat(1);
    const Ints height = hn::ShiftRight<2>(pixels.bottom - top) + splat(1);
    const Mask empty = mask_of(empty_bits(pixels));
    store(left | hn::ShiftLeft<8>(lane_numbers() + splat(primitive)) | hn::ShiftLeft<16>(top),
          &first[primitive]);
    store(hn::IfThenZeroElse(empty, width), &columns[primitive]);
    store(hn::IfThenZeroElse(empty, dot_pairs(as_shorts(width), as_shorts(height))), &blocks[primitive]);
  }
};

class Candidates {
 public:
  // The most blocks in a box that add_small takes.
  static constexpr int kSmall = 32;

  // These write after the list's first `count` places, and return its new length.
  HWY_INLINE int add_small(int count, Place first, int columns, int blocks) {
    const Place* offsets = kOffsets[columns].data();
    const auto add = [&](int from, int to) {
      for (int i = from; i < to; i += kLanes) store(splat(first) + load(offsets + i), &places_[count + i]);
    };
    add(0, kSmall / 2);
    if (blocks > kSmall / 2) add(kSmall / 2, kSmall);
    return count + blocks;
  }

  HWY_INLINE int add(int count, Place first, int columns, int blocks) {
    if (blocks <= kSmall) return add_small(count, first, columns, blocks);
    for (int done = 0; done < blocks; done += columns, first += place_at(0, kBlockSide)) {
      count = add_small(count, first, columns, columns);
    }
    return count;
  }

  Place* data() { return places_.data(); }

 private:
  static_assert(kTileWidth / kBlockSide <= kSmall);

  // For each width of box, its blocks row by row.
  alignas(kVectorBytes) static constexpr auto kOffsets = [] {
    std::array<std::array<Place, kSmall>, kTileWidth / kBlockSide + 1> offsets{};
    for (int columns = 1; columns < std::ssize(offsets); ++columns) {
      for (int i = 0; i < kSmall; ++i) {
        offsets[columns][i] = place_at(i % columns * kBlockSide, i / columns * kBlockSide);
      }
    }
    return offsets;
  }();

  std::array<Place, CoverageBatch::kEnough + kTileBlocks + kSmall> places_;
};

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
