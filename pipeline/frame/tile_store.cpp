#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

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
  const size_t samples = start_of(tile_count_);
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
  const auto copy = [&](const auto& from, auto& to) {
    std::copy(from.data() + start_of(index) + tile.first_sample(),
              from.data() + start_of(index) + tile.end_sample(), &to[tile.first_sample()]);
  };
  tile.nearest = 0;
  copy(framebuffer_.depths_, tile.depth);
  copy(framebuffer_.colors_, tile.color);
  if (wave_ > 0) copy(framebuffer_.owners_, tile.owner);
}

void TileStore::store(int index, std::span<const Claimant> slots, TileResolver& resolver, Tile& tile) {
  if (last_wave_) resolver.resolve(tile, background_, framebuffer_.image_);
  if (last_wave_ && !keeps_) return;
  const auto copy = [&](const auto& from, auto& to, const auto& convert) {
    std::transform(&from[tile.first_sample()], &from[tile.end_sample()],
                   &to[start_of(index) + tile.first_sample()], convert);
  };
  copy(tile.depth, framebuffer_.depths_, std::identity());
  copy(tile.color, framebuffer_.colors_, std::identity());
  copy(tile.owner, framebuffer_.owners_,
       [&](Owner owner) { return kSettled + static_cast<Owner>(rank_of(owner, slots)); });
}

}  // namespace rastrum
