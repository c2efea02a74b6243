#include <bit>

#include <hwy/cache_control.h>

#include <rastrum/math/simd/lookup.h>
#include <rastrum/pipeline/stages/resolver.h>
#include <rastrum/raster/block_lanes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {
namespace {

// Rounded to the nearest, halves up.
template <class SampleCount>
HWY_INLINE Ints mean_of_samples(const PackedColor* colors, SampleCount samples) {
  const Shorts byte = splat_short(0xff);
  Shorts red_blue = splat_short(samples / 2);
  Shorts green_alpha = red_blue;
  for (int sample = 0; sample < samples; ++sample) {
    const Shorts color = as_shorts(load(colors + sample * kBlockPixels));
    red_blue += color & byte;
    green_alpha += hn::ShiftRight<8>(color) & byte;
  }
  const int shift = std::countr_zero(static_cast<unsigned>(samples));
  return as_ints(hn::ShiftRightSame(red_blue, shift) |
                 hn::ShiftLeft<8>(hn::ShiftRightSame(green_alpha, shift)));
}

HWY_INLINE Ints unpremultiplied(Ints color, const Background& background) {
  const Ints alpha = color & splat(kOpaque);
  if (hn::AllTrue(kInt, alpha == splat(kOpaque))) return color;
  const Floats scale = splat(255.0F) / at_least(to_floats(hn::ShiftRight<24>(color) & splat(0xff)), 1);
  Ints result = alpha;
  for (int shift = 0; shift < 24; shift += 8) {
    const Floats channel = to_floats(hn::ShiftRightSame(color, shift) & splat(0xff));
    result = result | hn::ShiftLeftSame(round_to_ints(hn::Min(channel * scale, splat(255.0F))), shift);
  }
  // Premultiplying rounded the background; it comes out as it was given.
  return select(color == splat(background.premultiplied), splat(std::bit_cast<int32_t>(background.color)),
                result);
}

// Writes the tile's part of the picture, a vector of pixels_at(x, y) at a time. Rows are padded to whole
// vectors.
template <class PixelsAt>
HWY_INLINE void write_rows(const TileArea area, void* rows, size_t stride, const PixelsAt& pixels_at) {
  int32_t* row = static_cast<int32_t*>(rows) + (area.y + area.top) * stride + area.x;
  for (int y = area.top; y < area.height; ++y, row += stride) {
    for (int x = 0; x < area.width; x += kLanes) hn::Stream(pixels_at(x, y), kInt, row + x);
  }
}

// A vector of a row's values, from a tile with one for each pixel.
template <class T>
HWY_INLINE Ints row_at(const T* blocks, int x, int y) {
  const T* first = blocks + Tile::block_start(x, y & -kBlockSide, 1) + (y & (kBlockSide - 1)) * kBlockSide;
  return as_ints(load_pieces([&](int block) { return first + block * kBlockPixels; }));
}

class Resolver final : public TileResolver {
 public:
  void clear(const Background& background, Tile& tile) override {
    tile.nearest = 1;
    const Ints color = splat(background.premultiplied);
    for (int i = tile.first_sample(), end = tile.end_sample(); i < end; i += kLanes) {
      store(splat(1.0F), &tile.depth[i]);
      store(splat(kSettled), &tile.owner[i]);
      store(color, &tile.color[i]);
    }
  }

  void resolve(const Tile& tile, const Background& background, Image& image) override {
    const PackedColor* pixels = tile.color.data();
    if (tile.area.samples() > 1) {
      with_sample_count(tile.area.samples(), [&](auto samples) {
        for (int i = tile.first_sample() / samples, end = tile.end_sample() / samples; i < end; i += kLanes) {
          store(mean_of_samples(pixels + (i & -kBlockPixels) * samples + i % kBlockPixels, samples),
                &means_[i]);
        }
      });
      pixels = means_.data();
    }
    const auto write = [&](const auto& finish) RASTRUM_INLINE_LAMBDA {
      write_rows(tile.area, &image.at(0, 0), image.stride(),
                 [&](int x, int y) RASTRUM_INLINE_LAMBDA { return finish(row_at(pixels, x, y)); });
    };
    if (background.color.a == 255) return write([](Ints color) { return color | splat(kOpaque); });
    write([&](Ints color) RASTRUM_INLINE_LAMBDA { return unpremultiplied(color, background); });
  }

  void resolve_depth(const Tile* tile, const TileArea& area, float* rows, size_t stride) override {
    write_rows(area, rows, stride, [&](int x, int y) RASTRUM_INLINE_LAMBDA {
      return tile != nullptr ? row_at(tile->depth.data(), x, y) : as_ints(splat(1.0F));
    });
  }

  void fill(const TileArea& area, const Background& background, Image& image) override {
    const Ints color = splat(std::bit_cast<int32_t>(background.color));
    write_rows(area, &image.at(0, 0), image.stride(), [&](int, int) { return color; });
  }

  // A vector has few different owners, so each is looked up once.
  void settle(std::span<const Claimant> slots, Tile& tile) override {
    for (int i = tile.first_sample(), end = tile.end_sample(); i < end; i += kLanes) {
      const Ints claims = load(&tile.owner[i]);
      Ints settled = claims;
      for (uint32_t left = kAllLanes & ~negative_bits(claims); left != 0;) {
        const Owner owner = tile.owner[i + std::countr_zero(left)];
        const Mask same = claims == splat(owner);
        settled = select(same, splat(kSettled + static_cast<Owner>(rank_of(owner, slots))), settled);
        left &= ~bits_of(same);
      }
      store(settled, &tile.owner[i]);
    }
  }

  void finish() override { hwy::FlushStream(); }

 private:
  alignas(kVectorBytes) std::array<PackedColor, kTilePixels> means_;
};

}  // namespace
}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

RASTRUM_IMPLEMENT(TileResolver, Resolver);
