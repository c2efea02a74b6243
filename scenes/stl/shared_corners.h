#pragma once

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include <rastrum/pipeline/mesh/first_equal.h>

namespace rastrum {

// STL repeats a position for every triangle that meets there. This fills `indices` and returns the positions
// with most repeats removed: those that a small table of recent ones catches, without leaving the cache.
// Making normals welds the rest.
template <class CornerOf>
AlignedVector<Float3> share_corners(size_t triangles, const CornerOf& corner_of,
                                    std::vector<uint32_t>& indices) {
  constexpr size_t kBlock = 1 << 15;  // Triangles per task.
  constexpr int kTableBits = 15;
  const auto block_end = [&](size_t block) { return std::min((block + 1) * kBlock, triangles); };
  resize_large(indices, 3 * triangles);
  std::vector<std::vector<Float3>> blocks(divide_up(triangles, kBlock));
  tbb::parallel_for(size_t{0}, blocks.size(), [&](size_t block) {
    std::vector<uint32_t> recent(size_t{1} << kTableBits, 0);
    AlignedVector<Float3> seen(3 * kBlock + 1);
    seen[0] = corner_of(block * kBlock, 0);
    uint32_t count = 1;
    for (size_t triangle = block * kBlock; triangle < block_end(block); ++triangle) {
      for (size_t corner = 0; corner < 3; ++corner) {
        const Key key = std::bit_cast<Key>(seen[count] = corner_of(triangle, corner));
        uint32_t& entry = recent[hash_of(key) >> (64 - kTableBits)];
        if (!same_key(std::bit_cast<Key>(seen[entry]), key)) entry = count++;
        indices[3 * triangle + corner] = entry;
      }
    }
    blocks[block].assign(seen.begin(), seen.begin() + count);
  });

  std::vector<size_t> starts{0};
  for (const auto& block : blocks) starts.push_back(starts.back() + block.size());
  AlignedVector<Float3> positions(starts.back());
  tbb::parallel_for(size_t{0}, blocks.size(), [&](size_t block) {
    std::ranges::copy(std::exchange(blocks[block], {}), &positions[starts[block]]);
    for (size_t i = 3 * block * kBlock; i < 3 * block_end(block); ++i) indices[i] += starts[block];
  });
  return positions;
}

}  // namespace rastrum
