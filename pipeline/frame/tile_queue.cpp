#include <algorithm>
#include <bit>
#include <numeric>

#include <rastrum/pipeline/frame/tile_queue.h>

namespace rastrum {

std::span<const TileJob> TileQueue::plan(const PassState& pass, std::span<const Bins* const> bins) {
  constexpr uint64_t kMaxBands = kTileHeight / kBlockSide;
  const int tiles = pass.tile_count();
  costs_.assign(tiles, kTilePixels / 8);
  for (const Bins* of_thread : bins) {
    for (int tile = 0; tile < tiles; ++tile) costs_[tile] += of_thread->cost(tile);
  }
  const uint64_t total = std::accumulate(costs_.begin(), costs_.end(), uint64_t{0});
  const uint64_t share = total / bins.size();

  jobs_.clear();
  jobs_.reserve(tiles + 8 * bins.size());
  const auto add = [&](int tile) {
    const uint64_t bands =
        bins.size() > 1 ? std::clamp<uint64_t>(std::bit_floor(4 * costs_[tile] / (share + 1)), 1, kMaxBands)
                        : 1;
    const int rows = kTileHeight / static_cast<int>(bands);
    const int height = pass.tile_area(tile).height;
    for (int top = 0; top < height; top += rows) jobs_.push_back({tile, top, std::min(top + rows, height)});
  };
  // The others stay in the picture's order, in which neighbours find each other's clusters and texels in the
  // cache.
  const auto costly = [&](int tile) { return costs_[tile] > share / 32; };
  for (int tile = 0; tile < tiles; ++tile) {
    if (costly(tile)) add(tile);
  }
  const auto cost_of = [&](const TileJob& job) { return costs_[job.tile] * (job.bottom - job.top); };
  std::sort(jobs_.begin(), jobs_.end(),
            [&](const TileJob& a, const TileJob& b) { return cost_of(a) > cost_of(b); });
  for (int tile = 0; tile < tiles; ++tile) {
    if (!costly(tile)) add(tile);
  }
  return jobs_;
}

}  // namespace rastrum
