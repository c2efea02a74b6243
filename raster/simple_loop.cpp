#include <utility>

#include <rastrum/raster/simple_loop.h>

namespace rastrum {

int SimpleTriangleLoop::cover(const SnappedPrimitives& triangles, int first, const TileArea& tile,
                              CoverageBatch& coverage) {
  coverage.reset(tile.samples());
  int next = first;
  for (; next < triangles.count && coverage.count < CoverageBatch::kEnough; ++next) {
    cover_one({triangles.corner(next, 0), triangles.corner(next, 1), triangles.corner(next, 2)}, next, tile,
              coverage);
  }
  return next;
}

void SimpleTriangleLoop::cover_one(Triangle triangle, int index, const TileArea& tile,
                                   CoverageBatch& coverage) {
  auto& [a, b, c] = triangle;
  const int64_t area = int64_t{b.x - a.x} * (c.y - a.y) - int64_t{c.x - a.x} * (b.y - a.y);
  if (area < 0) std::swap(b, c);
  const auto [left, right] = std::minmax({a.x, b.x, c.x});
  const auto [top, bottom] = std::minmax({a.y, b.y, c.y});
  const PixelBox box{std::max((left >> kSubpixelBits) - tile.x, 0),
                     std::max((top >> kSubpixelBits) - tile.y, tile.top),
                     std::min((right >> kSubpixelBits) - tile.x, tile.width - 1),
                     std::min((bottom >> kSubpixelBits) - tile.y, tile.height - 1)};
  if (area == 0 || box.empty()) return;

  const int samples = tile.samples();
  for (int sample = 0; sample < samples; ++sample) {
    Triangle moved = triangle;
    for (SubpixelPoint& corner : moved) corner = tile.seen_from_sample(corner, sample);
    function_(moved, box, PixelSink(blocks_[sample].data()));
  }
  for (int y = box.top & -kBlockSide; y <= box.bottom; y += kBlockSide) {
    for (int x = box.left & -kBlockSide; x <= box.right; x += kBlockSide) {
      unsigned any = 0;
      for (int sample = 0; sample < samples; ++sample) {
        any |= coverage.masks[coverage.count * samples + sample] =
            std::exchange(blocks_[sample][PixelSink::index_of_block(x, y)], 0);
      }
      coverage.places[coverage.count] = place_at(x, y, index);
      coverage.count += static_cast<int>(any != 0);
    }
  }
}

}  // namespace rastrum
