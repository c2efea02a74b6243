#include <algorithm>
#include <cmath>

#include <rastrum/math/simd/packing.h>
#include <rastrum/pipeline/shading/blending.h>
#include <rastrum/pipeline/shading/combiner.h>
#include <rastrum/pipeline/shading/interpolator.h>
#include <rastrum/pipeline/shading/lighting.h>
#include <rastrum/pipeline/shading/sampler.h>
#include <rastrum/pipeline/shading/z_buffer.h>
#include <rastrum/pipeline/stages/fragment_processor.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {
namespace {

// The pixels of a listed block with any sample covered.
template <class SampleCount>
HWY_INLINE uint32_t pixels_of(const CoverageBatch& coverage, size_t block, SampleCount samples) {
  uint32_t pixels = 0;
  for (int sample = 0; sample < samples; ++sample) pixels |= coverage.masks[block * samples + sample];
  return pixels;
}

class Fragments final : public FragmentProcessor {
 public:
  bool hides(const Tile& tile, const TileShare& share) override { return z_buffer::hides(tile, share); }

  void test_depth(const DepthPlanes& depths, DepthTest test, bool write, CoverageBatch& coverage,
                  Tile& tile) override {
    with_sample_count(coverage.samples,
                      [&](auto samples) { z_buffer::test(depths, test, write, samples, coverage, tile); });
  }

  bool claim(const PrimitiveBatch& primitives, const DepthPlanes& depths, const CoverageBatch& coverage,
             std::span<const Claimant> slots, Tile& tile) override {
    return with_sample_count(coverage.samples, [&](auto samples) {
      return z_buffer::claim(primitives, depths, coverage, slots, samples, tile);
    });
  }

  void find_claimed(const Tile& tile, int slot, const PixelBox& box, CoverageBatch& out) override {
    with_sample_count(tile.area.samples(),
                      [&](auto samples) { z_buffer::find_claimed(tile, slot, box, samples, out); });
  }

  void find_owned(const Tile& tile, Owner owner, const PixelBox& box, CoverageBatch& out) override {
    with_sample_count(tile.area.samples(),
                      [&](auto samples) { z_buffer::find_owned(tile, owner, box, samples, out); });
  }

  void test_alpha(const Surface& surface, const TileArea& tile, CoverageBatch& coverage) override {
    // One step lower, for the rounding of alpha's product.
    const float cutoff = std::min(surface.draw.material->alpha_cutoff, 1.001F) * ColorLanes::kFull;
    const int least = std::max(static_cast<int>(cutoff) - 1, 1);
    interpolator_.prepare(surface);
    const int count = coverage.count;
    int kept = 0;
    for (int begin = 0, end = 0; begin < count; begin = end) {
      end = gather(coverage, begin, nullptr);
      find_texels(surface, tile);
      combine(surface.draw, {}, fragments_);
      kept = discard(coverage, begin, end, kept, least);
    }
    coverage.count = kept;
  }

  void shade(const Surface& surface, const CoverageBatch& coverage, Tile& tile) override {
    shade_blocks(surface, coverage, nullptr, tile);
  }

  void shade_claimed(const Surface& surface, const CoverageBatch& claimed, Tile& tile) override {
    shade_blocks(surface, claimed, tile.owner.data(), tile);
  }

 private:
  void shade_blocks(const Surface& surface, const CoverageBatch& coverage, const Owner* owners, Tile& tile) {
    const DrawState& draw = surface.draw;
    interpolator_.prepare(surface);
    for (int begin = 0, end = 0; begin < coverage.count; begin = end) {
      end = gather(coverage, begin, owners);
      find_texels(surface, tile.area);
      combine(draw, find_light(surface, tile.area), fragments_);
      if (surface.pass.fog)
        add_fog(*surface.pass.fog, fragments_.attribute(draw.layout.eye_z)[0], fragments_);
      switch (draw.material->blend) {
        case Blend::kNone:
          write<Blend::kNone>(coverage, begin, end, tile);
          break;
        case Blend::kAlpha:
          write<Blend::kAlpha>(coverage, begin, end, tile);
          break;
        case Blend::kAdd:
          write<Blend::kAdd>(coverage, begin, end, tile);
          break;
      }
    }
  }

  // Packs the fragments of blocks from `block` on until there are enough, and returns the block to go on
  // from. With `owners`, those name the primitives.
  int gather(const CoverageBatch& coverage, int block, const Owner* owners) {
    return with_sample_count(coverage.samples, [&](auto samples) {
      return owners != nullptr ? gather<true>(coverage, block, samples, owners)
                               : gather<false>(coverage, block, samples, owners);
    });
  }

  template <bool kFromOwners, class SampleCount>
  HWY_NOINLINE int gather(const CoverageBatch& coverage, size_t block, SampleCount samples,
                          const Owner* owners) {
    const auto owners_at = [&](Place place) {
      return owners + Tile::block_start(place, samples) + primitive_of(place) * kBlockPixels;
    };
    const int pixel = std::countr_zero(pixels_of(coverage, block, samples));
    Place first = coverage.places[block] + place_at(pixel % kBlockSide, pixel / kBlockSide);
    if constexpr (kFromOwners)
      first = place_at(x_of(first), y_of(first), owners_at(coverage.places[block])[pixel] % kBatchPrimitives);

    const Ints primitive = splat(place_at(0, 0, 0xff));
    Ints others = splat(0);  // Has a primitive's bits once a fragment differs from the first.
    const bool large = coverage.large;
    size_t count = 0;
    for (const size_t end = coverage.count; block < end && count < FragmentBatch::kEnough; ++block) {
      const Place place = coverage.places[block];
      // A batch of one primitive is the cheaper to interpolate.
      if (!kFromOwners && large && primitive_of(place) != primitive_of(first)) break;
      for_each_part(pixels_of(coverage, block, samples), large,
                    [&](int lane, auto part) RASTRUM_INLINE_LAMBDA {
                      Ints places = splat(place) + places_in_block(lane);
                      if constexpr (kFromOwners) {
                        const Ints owner = hn::ShiftLeft<8>(load(owners_at(place) + lane));
                        places = hn::OrAnd(samples == 1 ? places : hn::AndNot(primitive, places),
                                           splat(place_at(0, 0, kBatchPrimitives - 1)), owner);
                      }
                      if constexpr (kFromOwners)
                        others = others | part.select(places ^ splat(first), splat(0));
                      count += part.pack(places, &fragments_.places[count]);
                    });
    }
    // Spare lanes repeat a real fragment, so that every step can treat them as one.
    store(splat(first), &fragments_.places[count]);
    fragments_.count = static_cast<int>(count);
    fragments_.one_primitive = kFromOwners ? hn::AllTrue(kInt, (others & primitive) == splat(0)) : large;
    return static_cast<int>(block);
  }

  HWY_NOINLINE void find_texels(const Surface& surface, const TileArea& tile) {
    if (surface.draw.layout.count > 0) interpolator_.interpolate(surface, tile, fragments_);
    if (const Texture* texture = surface.draw.material->texture.get()) sampler_.sample(*texture, fragments_);
  }

  // Returns the planes of lit and shine, or null if the colour is the material's own.
  HWY_NOINLINE Planes<float> find_light(const Surface& surface, const TileArea& tile) {
    const DrawState& draw = surface.draw;
    const AttributeLayout& layout = draw.layout;
    const int count = fragments_.count;
    if (layout.lit >= 0) {
      const Planes<float> lit = fragments_.attribute(layout.lit);
      for (int plane = 0; plane < layout.back_lit - layout.lit; ++plane) {
        const float* back = fragments_.attribute(layout.back_lit)[plane];
        for (int i = 0; i < count; i += kLanes) {
          store(select(load(&fragments_.facing[i]) > splat(0.0F), load(lit[plane] + i), load(back + i)),
                lit[plane] + i);
        }
      }
      return lit;
    }
    if (layout.normal < 0) return {};

    const Planes<float> normal = fragments_.attribute(layout.normal);
    for (int i = 0; draw.shows_back && i < count; i += kLanes)
      store3(load3(normal, i) * load(&fragments_.facing[i]), normal, i);
    const Planes<const float> color{layout.color >= 0 ? fragments_.attribute(layout.color)[0] : nullptr,
                                    FragmentBatch::kStride};
    const Planes<float> out{light_[0].data(), FragmentBatch::kStride};
    const Planes<float> position = layout.position >= 0 ? fragments_.attribute(layout.position) : out.from(9);
    if (layout.position < 0) unproject(*surface.pass.rays, tile, position);
    light<true>(surface.pass, draw, {count, position, normal, color, out.from(6)}, out);
    return out;
  }

  HWY_INLINE void unproject(const PassState::Rays rays, const TileArea& tile, Planes<float> position) const {
    const Floats x_start = splat(rays.x_start + rays.x_slope * static_cast<float>(tile.x));
    const Floats y_start = splat(rays.y_start + rays.y_slope * static_cast<float>(tile.y));
    for (int i = 0, count = fragments_.count; i < count; i += kLanes) {
      const Ints places = load(&fragments_.places[i]);
      const Floats w = load(&fragments_.w[i]);
      store3({(to_floats(x_of(places)) * splat(rays.x_slope) + x_start) * w,
              (to_floats(y_of(places)) * splat(rays.y_slope) + y_start) * w, hn::Neg(w)},
             position, i);
    }
  }

  // Moves the blocks from `begin` to `end` down to `kept`, without the fragments whose alpha is below
  // `least`.
  int discard(CoverageBatch& coverage, int begin, int end, int kept, int least) {
    const int samples = coverage.samples;
    const int32_t* next = fragments_.colors.green_alpha.data();
    for (int block = begin; block < end; ++block) {
      const uint32_t pixels = pixels_of(coverage, block, samples);
      uint32_t solid = 0;
      for (int lane = 0; lane < kBlockPixels; lane += kLanes) {
        const uint32_t bits = pixels >> lane & kAllLanes;
        solid |= (bits & bits_of(hn::ShiftRight<16>(expand(load(next), bits)) > splat(least - 1))) << lane;
        next += std::popcount(bits);
      }
      coverage.places[kept] = coverage.places[block];
      for (int sample = 0; sample < samples; ++sample)
        coverage.masks[kept * samples + sample] = coverage.mask(block, sample) & solid;
      kept += static_cast<int>(solid != 0);
    }
    return kept;
  }

  template <Blend kBlend>
  HWY_NOINLINE void write(const CoverageBatch& coverage, int begin, int end, Tile& tile) const {
    with_sample_count(coverage.samples, [&](auto samples) {
      const FragmentBatch::Colors& colors = fragments_.colors;
      const bool large = coverage.large;
      size_t next = 0;
      for (size_t block = begin; block < static_cast<size_t>(end); ++block) {
        PackedColor* stored = &tile.color[Tile::block_start(coverage.places[block], samples)];
        for_each_part(
            pixels_of(coverage, block, samples), large, [&](int lane, auto part) RASTRUM_INLINE_LAMBDA {
              const Blender<kBlend> blender(colors.get(next), part);
              next += part.count();
              for (int sample = 0; sample < samples; ++sample) {
                PackedColor* at = stored + sample * kBlockPixels + lane;
                const Ints under = load(at);
                const Ints color = blender.over(under);
                store(samples == 1
                          ? part.select(color, under)
                          : select(mask_of(coverage.masks[block * samples + sample] >> lane), color, under),
                      at);
              }
            });
      }
    });
  }

  FragmentBatch fragments_;
  std::array<FragmentBatch::Plane<float>, 12> light_;
  Interpolator interpolator_;
  Sampler sampler_;
};

}  // namespace
}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

RASTRUM_IMPLEMENT(FragmentProcessor, Fragments);
