#pragma once

#include <span>
#include <vector>

#include <rastrum/pipeline/frame/bins.h>

namespace rastrum {

// Some rows of a tile, for one thread to draw.
struct TileJob {
  int tile;
  int top, bottom;  // From `top` up to, but without, `bottom`.
};

// Plans the tiles so that the threads finish together: costly tiles come first, and one that would hold up
// the rest is cut into bands. Neither changes a pixel.
class TileQueue {
 public:
  std::span<const TileJob> plan(const PassState& pass, std::span<const Bins* const> bins);

 private:
  std::vector<uint64_t> costs_;
  std::vector<TileJob> jobs_;
};

}  // namespace rastrum
