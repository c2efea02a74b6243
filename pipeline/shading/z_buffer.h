#pragma once

// The FragmentProcessor's depth steps, a block at a time.

#include <utility>

#include <rastrum/pipeline/shading/stencil.h>
#include <rastrum/pipeline/stages/depth_planes.h>
#include <rastrum/pipeline/stages/tile.h>
#include <rastrum/raster/block_lanes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE::z_buffer {

// The x of the pixels of a block at x, from entry 4 * x on; and likewise y.
struct alignas(kVectorBytes) PixelCoordinates {
  std::array<float, kTileWidth * kBlockSide> x;
  std::array<float, kTileHeight * kBlockSide> y;
};

inline constexpr PixelCoordinates kPixels = [] {
  PixelCoordinates pixels{};
  for (size_t i = 0; i < pixels.x.size(); ++i)
    pixels.x[i] = static_cast<int>(i / kBlockPixels * kBlockSide + i % kBlockSide);
  for (size_t i = 0; i < pixels.y.size(); ++i) pixels.y[i] = static_cast<int>(i / kBlockSide);
  return pixels;
}();

// Evaluates depth planes at a tile's samples.
template <class SampleCount>
class DepthReader {
 public:
  HWY_INLINE DepthReader(const DepthPlanes& planes, const SamplePattern& pattern, SampleCount samples)
      : planes_(planes), samples_(samples) {
    for (int sample = 0; sample < samples; ++sample) {
      const auto [x, y] = pattern.positions[sample];
      offsets_[sample] = {static_cast<float>(x - kHalfPixel) / kSubpixels,
                          static_cast<float>(y - kHalfPixel) / kSubpixels};
    }
  }

  struct Plane {
    Floats origin, per_x, per_y, nearest;
  };

  struct Block {
    size_t start;  // Where its samples begin in a Tile.
    const float *x, *y;
  };

  HWY_INLINE Plane plane(size_t primitive) const {
    return {splat(planes_.origin[primitive]), splat(planes_.per_x[primitive]),
            splat(planes_.per_y[primitive]), splat(planes_.nearest[primitive])};
  }

  HWY_INLINE Block block(const Place& place) const {
    // Loading the bytes takes fewer instructions than shifting them out.
    const auto* bytes = reinterpret_cast<const uint8_t*>(&place);
    const size_t x = bytes[0], y = bytes[2];
    return {Tile::block_start(x, y, samples_), &kPixels.x[x * kBlockSide], &kPixels.y[y * kBlockSide]};
  }

  HWY_INLINE Floats at(const Plane& plane, const Block& block, int sample, int lane) const {
    Floats x = load(block.x);
    Floats y = load(block.y + lane);
    if (samples_ > 1) {
      x += splat(offsets_[sample][0]);
      y += splat(offsets_[sample][1]);
    }
    return hn::Max(plane.origin + (plane.per_x * x + plane.per_y * y), plane.nearest);
  }

  // A polygon offset can push a plane past the far plane. Claims need not mind: there they lose either way.
  HWY_INLINE Floats bounded_at(const Plane& plane, const Block& block, int sample, int lane) const {
    return hn::Min(at(plane, block, sample, lane), splat(1.0F));
  }

 private:
  const DepthPlanes& planes_;
  SampleCount samples_;
  std::array<Float2, SamplePattern::kMaxSamples> offsets_;
};

HWY_INLINE bool hides(const Tile& tile, const TileShare& share) {
  const int samples = tile.area.samples();
  const int left = share.left & -kBlockSide;
  const int length = (share.right + kBlockSide - left) / kBlockSide * kBlockPixels * samples;
  for (int y = share.top & -kBlockSide; y <= share.bottom; y += kBlockSide) {
    const float* row = &tile.depth[Tile::block_start(left, y, samples)];
    Floats farthest = splat(0.0F);
    for (int block = 0; block < length; block += kBlockPixels) {
      Floats of_block = load(row + block);
      for (int lane = kLanes; lane < kBlockPixels; lane += kLanes)
        of_block = hn::Max(of_block, load(row + block + lane));
      farthest = hn::Max(farthest, of_block);
    }
    if (bits_of(farthest >= splat(share.nearest)) != 0) return false;
  }
  return true;
}

// Whether the planes are nearer than every sample, anywhere in the tile.
HWY_INLINE bool all_in_front(const DepthPlanes& planes, const Tile& tile) {
  for (int i = 0; i < planes.count; i += kLanes) {
    const Floats farthest =
        PlaneLanes{load(&planes.origin[i]), {load(&planes.per_x[i]), load(&planes.per_y[i])}}.greatest();
    const Floats limit = splat(tile.nearest);
    if ((first_bits(planes.count - i) &
         ~bits_of(hn::And(farthest < limit, load(&planes.nearest[i]) < limit))) != 0)
      return false;
  }
  return true;
}

// A depth function as one comparison. Depths are not negative, so their bits order as they do, and each
// function passes one range of the difference of those bits, counted round the 32-bit circle.
class DepthComparison {
 public:
  explicit HWY_INLINE DepthComparison(DepthTest function) {
    constexpr int32_t kMin = INT32_MIN;
    // For each function, a shift that moves its range to start at kMin, and where the range then ends.
    constexpr std::array<std::array<int32_t, 2>, 8> kRanges{{{0, kMin},
                                                             {0, 0},
                                                             {kMin, kMin + 1},
                                                             {0, 1},
                                                             {INT32_MAX, -1},
                                                             {INT32_MAX, INT32_MAX},
                                                             {kMin, 0},
                                                             {0, INT32_MAX}}};
    shift_ = splat(kRanges[static_cast<size_t>(function)][0]);
    end_ = splat(kRanges[static_cast<size_t>(function)][1]);
  }

  HWY_INLINE Mask passes(Floats depth, Floats old) const {
    return as_ints(depth) + (shift_ - as_ints(old)) < end_;
  }

 private:
  Ints shift_, end_;
};

// In place of a StencilTest.
struct NoStencil {
  template <class PassesDepth>
  static HWY_INLINE uint32_t test(Place /*block*/, size_t /*first_sample*/, uint32_t covered,
                                  const PassesDepth& passes_depth) {
    return passes_depth(covered);
  }
};

// Goes around the depth test, since its operations depend on both results.
struct StencilTest {
  std::array<StencilUnit, 2> sides;  // The front's and the back's.
  const PerPrimitive<float>& areas;
  float front_sign;
  uint8_t* stored;
  BlockMask* passed;  // Null, or where to list what passes.

  template <class PassesDepth>
  HWY_INLINE uint32_t test(Place block, size_t first_sample, uint32_t covered,
                           const PassesDepth& passes_depth) {
    const StencilUnit& unit = sides[areas[primitive_of(block)] * front_sign > 0 ? 0 : 1];
    const uint32_t past_stencil = covered & unit.test(stored + first_sample);
    const uint32_t past_depth = passes_depth(past_stencil);
    unit.update(covered, past_stencil, past_depth, stored + first_sample);
    if (passed != nullptr) *passed++ = past_stencil;
    return past_depth;
  }
};

template <class SampleCount, class Stencil>
HWY_INLINE void test(const DepthPlanes& planes, DepthTest function, bool write, Stencil& stencil,
                     SampleCount samples, CoverageBatch& coverage, Tile& tile) {
  const DepthReader reader(planes, *tile.area.pattern, samples);
  const DepthComparison comparison(function);
  size_t kept = 0;
  for (size_t i = 0, count = coverage.count; i < count; ++i) {
    const auto plane = reader.plane(primitive_of(coverage.places[i]));
    const auto block = reader.block(coverage.places[i]);
    const Place place = coverage.places[kept] = coverage.places[i];
    uint32_t any = 0;
    for (int sample = 0; sample < samples; ++sample) {
      const size_t first = block.start + sample * kBlockPixels;
      float* stored = &tile.depth[first];
      const uint32_t passed = stencil.test(
          place, first, coverage.masks[i * samples + sample], [&](uint32_t covered) RASTRUM_INLINE_LAMBDA {
            return covered & pixels_where([&](int lane) RASTRUM_INLINE_LAMBDA {
                     const Floats depth = reader.bounded_at(plane, block, sample, lane);
                     const Floats old = load(stored + lane);
                     const Mask passes = comparison.passes(depth, old);
                     if (write)
                       store(select(hn::And(passes, mask_of(covered, lane)), depth, old), stored + lane);
                     return passes;
                   });
          });
      coverage.masks[kept * samples + sample] = passed;
      any |= passed;
    }

    kept += static_cast<size_t>(any != 0);
  }
  coverage.count = static_cast<int>(kept);
}

}  // namespace rastrum::HWY_NAMESPACE::z_buffer
HWY_AFTER_NAMESPACE();
