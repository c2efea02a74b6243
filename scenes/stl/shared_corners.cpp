#include <algorithm>
#include <bit>
#include <utility>

#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/stl/shared_corners.h>

namespace rastrum {
namespace {

constexpr size_t kPerTask = 1 << 16, kPerCall = 1 << 11;  // In triangles. The calls are to the source.

std::vector<Float3> share_block(size_t first, size_t end, const CornerSource& source, uint32_t* indices) {
  constexpr int kTableBits = 15;
  std::vector<uint32_t> recent(size_t{1} << kTableBits, 0);
  std::vector<Float3> positions;
  positions.reserve(end - first);
  std::vector<Float3> batch;
  for (; first < end; first += kPerCall) {
    batch.resize(3 * std::min(kPerCall, end - first));
    source(first, batch);
    if (positions.empty()) positions.push_back(batch[0]);  // Where the table's entries point at first.
    for (const Float3& corner : batch) {
      const Key key = std::bit_cast<Key>(corner);
      uint32_t& entry = recent[hash_of(key) >> (64 - kTableBits)];
      if (!same_key(std::bit_cast<Key>(positions[entry]), key)) {
        entry = positions.size();
        positions.push_back(corner);
      }
      *indices++ = entry;
    }
  }
  return positions;
}

void remove_repeats(std::vector<Float3>& positions, std::vector<uint32_t>& indices) {
  Welding places = weld_positions(positions);
  std::vector<Float3> distinct = number_distinct(positions, places);
  for (uint32_t& index : indices) index = places[index];
  positions = std::move(distinct);
}

}  // namespace

std::vector<Float3> share_corners(size_t triangles, const CornerSource& source,
                                  std::vector<uint32_t>& indices) {
  const auto block_end = [&](size_t block) { return std::min((block + 1) * kPerTask, triangles); };
  resize_large(indices, 3 * triangles);
  std::vector<std::vector<Float3>> blocks(divide_up(triangles, kPerTask));
  run_jobs(blocks.size(), [&](size_t block) {
    blocks[block] = share_block(block * kPerTask, block_end(block), source, &indices[3 * block * kPerTask]);
  });

  std::vector<size_t> starts{0};
  for (const auto& block : blocks) starts.push_back(starts.back() + block.size());
  std::vector<Float3> positions;
  resize_large(positions, starts.back());
  run_jobs(blocks.size(), [&](size_t block) {
    std::ranges::copy(std::exchange(blocks[block], {}), &positions[starts[block]]);
    const auto start = static_cast<uint32_t>(starts[block]);
    for (size_t i = 3 * block * kPerTask, end = 3 * block_end(block); i < end; ++i) indices[i] += start;
  });
  // A surface has about half as many positions as triangles. Many more mean that these come in no order.
  if (positions.size() > 3 * triangles / 2) remove_repeats(positions, indices);
  return positions;
}

}  // namespace rastrum
