#include <algorithm>
#include <bit>
#include <cmath>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/frame/tile_store.h>
#include <rastrum/pipeline/pass.h>

namespace rastrum {

Background::Background(const Float4& rgba) {
  const auto unit = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0; };
  const auto scaled = [&](float factor) {
    const auto byte = [](float value) { return static_cast<uint8_t>(std::lround(value * 255)); };
    return Rgba8{byte(unit(rgba[0]) * factor), byte(unit(rgba[1]) * factor), byte(unit(rgba[2]) * factor),
                 byte(unit(rgba[3]))};
  };
  color = scaled(1);
  premultiplied = std::bit_cast<PackedColor>(scaled(color.a == 255 ? 1 : unit(rgba[3])));
}

TileStore::TileStore(const Pass& pass, int tile_count, Framebuffer& framebuffer)
    : framebuffer_(framebuffer),
      tile_count_(tile_count),
      clears_(pass.background.has_value()),
      keeps_(pass.keep_samples) {
  if (!clears_ && !framebuffer.kept_)
    throw Error("a pass without a background needs the pass before it to keep its samples");
  framebuffer.background_ = pass.background.value_or(framebuffer.background_);
  background_ = Background(framebuffer.background_);
}

void TileStore::begin_wave(bool last) {
  ++wave_;
  last_wave_ = last;
  framebuffer_.kept_ = last && keeps_;
  if (last && !keeps_) return;
  const size_t samples = size_t{kTilePixels} * framebuffer_.samples() * tile_count_;
  framebuffer_.depths_.resize(samples);
  framebuffer_.colors_.resize(samples);
  framebuffer_.owners_.resize(samples);
}

bool TileStore::skip(const TileArea& area, TileResolver& resolver) {
  if (wave_ > 0) return !last_wave_;
  if (!clears_ || keeps_ || !last_wave_) return false;
  resolver.fill(area, background_, framebuffer_.image_);
  return true;
}

void TileStore::load(int index, TileResolver& resolver, Tile& tile) const {
  if (wave_ == 0) resolver.clear(background_, tile);
  if (wave_ == 0 && clears_) return;
  const size_t count = tile.sample_count();
  std::copy_n(&framebuffer_.depths_[index * count], count, tile.depth.data());
  std::copy_n(&framebuffer_.colors_[index * count], count, tile.color.data());
  if (wave_ > 0) std::copy_n(&framebuffer_.owners_[index * count], count, tile.owner.data());
}

void TileStore::store(int index, std::span<const Claimant> slots, TileResolver& resolver, Tile& tile) {
  if (last_wave_) resolver.resolve(tile, background_, framebuffer_.image_);
  if (last_wave_ && !keeps_) return;
  const size_t count = tile.sample_count();
  std::copy_n(tile.depth.data(), count, &framebuffer_.depths_[index * count]);
  std::copy_n(tile.color.data(), count, &framebuffer_.colors_[index * count]);
  std::transform(tile.owner.data(), tile.owner.data() + count, &framebuffer_.owners_[index * count],
                 [&](Owner owner) { return kSettled + static_cast<Owner>(rank_of(owner, slots)); });
}

}  // namespace rastrum
