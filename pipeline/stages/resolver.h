#pragma once

#include <rastrum/math/tuples.h>
#include <rastrum/pipeline/image/image.h>
#include <rastrum/pipeline/stages/tile.h>

namespace rastrum {

// What a pass starts from.
struct Background {
  Rgba8 color{};
  PackedColor premultiplied = 0;

  Background() = default;
  explicit Background(const Float4& rgba);
};

// The Framebuffer's kernels: they begin a tile, and turn its samples into rows of the picture.
class TileResolver {
 public:
  virtual ~TileResolver() = default;

  // Gives every sample the background's colour, the far plane's depth and no owner.
  virtual void clear(const Background& background, Tile& tile) = 0;

  // Writes each pixel as the mean of its samples, no longer premultiplied.
  virtual void resolve(const Tile& tile, const Background& background, Image& image) = 0;

  // The same as clear and resolve, for a tile with nothing in it.
  virtual void fill(const TileArea& area, const Background& background, Image& image) = 0;

  // Writes bypass the cache. This makes them visible to other threads.
  virtual void finish() = 0;
};

}  // namespace rastrum
