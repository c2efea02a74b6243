#include <algorithm>
#include <bit>
#include <cmath>

#include <rastrum/math/elementary.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/frame/tile_store.h>
#include <rastrum/pipeline/pass.h>

namespace rastrum {
namespace {

// Sets the samples of the pixels in a box of the tile.
template <class Samples, class T>
void fill_box(const TileArea& area, const PixelBox& box, T value, Samples& samples) {
  for (int y = box.top & -kBlockSide; y <= box.bottom; y += kBlockSide) {
    for (int x = box.left & -kBlockSide; x <= box.right; x += kBlockSide) {
      const BlockMask pixels = pixels_in(box, place_at(x, y));
      T* block = &samples[Tile::block_start(x, y, area.samples())];
      for (int sample = 0; sample < area.samples(); ++sample, block += kBlockPixels) {
        if (pixels == kWholeBlock) std::fill_n(block, kBlockPixels, value);
        for (int i = 0; pixels != kWholeBlock && i < kBlockPixels; ++i)
          block[i] = (pixels >> i & 1) != 0 ? value : block[i];
      }
    }
  }
}

}  // namespace

Background::Background(const Float4& rgba) {
  const auto scaled = [&](float factor) {
    const auto byte = [](float value) { return static_cast<uint8_t>(std::lround(value * 255)); };
    return Rgba8{byte(within_unit(rgba[0]) * factor), byte(within_unit(rgba[1]) * factor),
                 byte(within_unit(rgba[2]) * factor), byte(within_unit(rgba[3]))};
  };
  color = scaled(1);
  premultiplied = std::bit_cast<PackedColor>(scaled(color.a == 255 ? 1 : within_unit(rgba[3])));
}

TileStore::TileStore(const Pass& pass, const PassState& state, bool uses_stencil, Framebuffer& framebuffer)
    : framebuffer_(framebuffer),
      clear_(pass.clear),
      scissor_(state.in_scissor),
      tile_count_(state.tile_count()),
      starts_afresh_(pass.background.has_value()),
      keeps_(pass.keep_samples),
      has_stencil_(uses_stencil || pass.clear.stencil) {
  if (!starts_afresh_ && !framebuffer.kept_)
    throw Error("a pass without a background needs the pass before it to keep its samples");
  framebuffer.background_ = pass.background.value_or(framebuffer.background_);
  background_ = Background(framebuffer.background_);
  if (starts_afresh_) framebuffer.stencils_.clear();
  if (has_stencil_ && !starts_afresh_ && framebuffer.stencils_.empty()) {
    framebuffer.stencils_.resize(start_of(tile_count_));
    std::ranges::fill(framebuffer.stencils_, 0);
  }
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
  if (has_stencil_) framebuffer_.stencils_.resize(samples);
}

PixelBox TileStore::cleared_in(const TileArea& area) const {
  if (!clear_.color && !clear_.depth && !clear_.stencil) return {0, 0, -1, -1};
  return area.local(scissor_) & area.box();
}

bool TileStore::skip(int index, const Tile& tile, TileResolver& resolver) {
  if (wave_ > 0) return !last_wave_;
  if (!last_wave_ || !cleared_in(tile.area).empty()) return false;
  if (starts_afresh_) {
    if (!keeps_) resolve(nullptr, tile.area, resolver);
    return !keeps_;
  }
  // The samples and the picture stay as the last pass left them.
  if (keeps_)
    std::fill_n(&framebuffer_.owners_[start_of(index) + tile.first_sample()],
                tile.end_sample() - tile.first_sample(), kSettled);
  return true;
}

void TileStore::load(int index, TileResolver& resolver, Tile& tile) const {
  const int first = tile.first_sample(), count = tile.end_sample() - first;
  if (wave_ == 0 && starts_afresh_) {
    resolver.clear(background_, tile);
    if (has_stencil_) std::fill_n(&tile.stencil[first], count, 0);
  } else {
    const auto copy = [&](const auto& from, auto& to) {
      std::copy_n(&from[start_of(index) + first], count, &to[first]);
    };
    tile.nearest = 0;
    copy(framebuffer_.depths_, tile.depth);
    copy(framebuffer_.colors_, tile.color);
    if (has_stencil_) copy(framebuffer_.stencils_, tile.stencil);
    if (wave_ > 0) return copy(framebuffer_.owners_, tile.owner);
    std::fill_n(&tile.owner[first], count, kSettled);
  }
  const PixelBox box = cleared_in(tile.area);
  if (box.empty()) return;
  if (clear_.color) fill_box(tile.area, box, Background(*clear_.color).premultiplied, tile.color);
  if (clear_.stencil) fill_box(tile.area, box, *clear_.stencil, tile.stencil);
  if (!clear_.depth) return;
  fill_box(tile.area, box, within_unit(*clear_.depth), tile.depth);
  tile.nearest = std::min(tile.nearest, within_unit(*clear_.depth));
}

void TileStore::store(int index, std::span<const Claimant> slots, TileResolver& resolver, Tile& tile) {
  if (last_wave_) resolve(&tile, tile.area, resolver);
  if (last_wave_ && !keeps_) return;
  const int first = tile.first_sample(), count = tile.end_sample() - first;
  const auto copy = [&](const auto& from, auto& to) {
    std::copy_n(&from[first], count, &to[start_of(index) + first]);
  };
  copy(tile.depth, framebuffer_.depths_);
  copy(tile.color, framebuffer_.colors_);
  if (has_stencil_) copy(tile.stencil, framebuffer_.stencils_);
  if (!slots.empty()) resolver.settle(slots, tile);
  copy(tile.owner, framebuffer_.owners_);
}

void TileStore::resolve(const Tile* tile, const TileArea& area, TileResolver& resolver) {
  Image& image = framebuffer_.image_;
  if (!framebuffer_.depth_rows_.empty()) {
    resolver.resolve_depth(tile, area, framebuffer_.depth_rows_.data(), image.stride());
  } else if (tile != nullptr) {
    resolver.resolve(*tile, background_, image);
  } else {
    resolver.fill(area, background_, image);
  }
}

}  // namespace rastrum
