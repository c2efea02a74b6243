#pragma once

#include <rastrum/pipeline/framebuffer.h>
#include <rastrum/pipeline/stages/resolver.h>

namespace rastrum {

struct Pass;

// Moves tiles between a framebuffer and the cache, by one pass's load and store rules.
//
// A pass whose bins overflow draws in several waves. Between them, the samples rest in the framebuffer.
class TileStore {
 public:
  // Throws Error if the pass has no background and no samples to draw over.
  TileStore(const Pass& pass, int tile_count, Framebuffer& framebuffer);

  void begin_wave(bool last);
  bool in_last_wave() const { return last_wave_; }

  // Whether a tile with nothing to draw in this wave was dealt with, without loading it.
  bool skip(const TileArea& area, TileResolver& resolver);

  // These take a tile whose area is set. `slots` are the batches that it has drawn since it was loaded.
  void load(int index, TileResolver& resolver, Tile& tile) const;
  void store(int index, std::span<const Claimant> slots, TileResolver& resolver, Tile& tile);

 private:
  size_t start_of(int tile) const { return size_t{kTilePixels} * framebuffer_.samples() * tile; }
  Framebuffer& framebuffer_;
  Background background_;
  int tile_count_;
  bool clears_, keeps_;
  int wave_ = -1;
  bool last_wave_ = false;
};

}  // namespace rastrum
