#pragma once

// Deals the blocks in the bounding boxes of a vector of primitives out to lanes. Testing them there keeps the
// vectors full, whatever the boxes' sizes, and needs no loop per primitive, whose end would be mispredicted.

#include <rastrum/raster/block_lanes.h>
#include <rastrum/raster/corner_lanes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// Bounding boxes in whole blocks of one tile.
struct BlockBoxes {
  Ints first;  // The Place of the top left block.
  Ints columns, blocks;

  // `pixels` is measured from the tile's top left; `primitive` is the number of the one in lane 0.
  HWY_INLINE BlockBoxes(const BoxLanes& pixels, int primitive) {
    const Ints left = pixels.left & splat(-kBlockSide);
    const Ints top = pixels.top & splat(-kBlockSide);
    first = hn::Or3(left, hn::ShiftLeft<8>(lane_numbers() + splat(primitive)), hn::ShiftLeft<16>(top));
    columns = hn::ShiftRight<2>(pixels.right - left) + splat(1);
    blocks = dot_pairs(as_shorts(columns), as_shorts(hn::ShiftRight<2>(pixels.bottom - top) + splat(1)));
  }
};

// A block in each of the lanes that `live` names. All belong to one vector of primitives.
struct Candidates {
  Ints places;
  uint32_t live;
  int vector;

  // Picks each block's own from values that are in the primitives' lanes.
  template <class Lanes>
  HWY_INLINE Lanes own(Lanes values) const {
    return permute(values, hn::ShiftRight<8>(places) & splat(kLanes - 1));
  }
};

inline constexpr int kBatchVectors = kBatchPrimitives / kLanes;

// Boxes are first added, then dealt, then visited, each in a loop of its own: every step is a long chain of
// dependent instructions, and only neighbours in a loop overlap.
class CandidateList {
 public:
  // Takes the boxes in `lanes` of a vector of primitives.
  HWY_INLINE void add(int vector, const BlockBoxes& boxes, uint32_t lanes) {
    const Ints counts = hn::IfThenElseZero(mask_of(lanes), boxes.blocks);
    Ints ends = counts;
    for (int step = 1; step < kLanes; step *= 2) {
      ends += hn::IfThenElseZero(lane_numbers() > splat(step - 1),
                                 permute(ends, (lane_numbers() - splat(step)) & splat(kLanes - 1)));
    }
    Group& group = groups_[vector];
    group.starts = ends - counts;
    group.first = boxes.first;
    group.rows_per_block = splat(1.0F) / to_floats(boxes.columns);
    group.next_row = splat(place_at(0, kBlockSide)) - hn::ShiftLeft<2>(boxes.columns);
    store(ends, group.ends.data());
  }

  int blocks_of(int vector) const { return groups_[vector].ends.back(); }

  // Calls visit(Candidates) for the blocks of the vectors from `begin` up to `end`, which must fit a
  // CoverageBatch.
  template <class Visit>
  HWY_INLINE void for_each(int begin, int end, const Visit& visit) {
    size_t count = 0;
    for (int vector = begin; vector < end; ++vector) {
      const Group& group = groups_[vector];
      for (int done = 0, total = blocks_of(vector); done < total; done += kLanes) {
        list_[count++] = {deal(group, lane_numbers() + splat(done)), first_bits(total - done), vector};
      }
    }
    for (size_t i = 0; i < count; ++i) visit(list_[i]);
  }

 private:
  struct Group {
    Ints starts, first, next_row;
    Floats rows_per_block;
    std::array<int32_t, kLanes> ends;
  };

  // The places of the blocks with these numbers.
  static HWY_INLINE Ints deal(const Group& group, Ints number) {
    // A binary search for the last box that starts no later.
    Ints box = splat(0);
    for (int step = kLanes / 2; step > 0; step /= 2) {
      const Ints probe = box | splat(step);
      box = select(permute(group.starts, probe) > number, box, probe);
    }
    const Ints in_box = number - permute(group.starts, box);
    const Ints row =
        round_to_ints((to_floats(in_box) + splat(0.5F)) * permute(group.rows_per_block, box) - splat(0.5F));
    return permute(group.first, box) + hn::ShiftLeft<2>(in_box) + row * permute(group.next_row, box);
  }

  std::array<Group, kBatchVectors> groups_;
  std::array<Candidates, CoverageBatch::kCapacity / kLanes + kBatchVectors> list_;
};

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
