#include <algorithm>

#include <rastrum/pipeline/shading/block_transfer.h>
#include <rastrum/pipeline/shading/claims.h>
#include <rastrum/pipeline/shading/general_blending.h>
#include <rastrum/pipeline/shading/kept_claims.h>
#include <rastrum/pipeline/shading/layer_blending.h>
#include <rastrum/pipeline/shading/shader.h>
#include <rastrum/pipeline/stages/fragment_processor.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {
namespace {

AlphaThresholds alpha_thresholds(const Material& material, int samples) {
  // One step lower, for the rounding of alpha's product.
  const float cutoff =
      material.alpha_cutoff > 0 ? std::min(material.alpha_cutoff, 1.001F) * ColorLanes::kFull : 0;
  AlphaThresholds thresholds{{}, !material.alpha_to_coverage};
  for (int sample = 0; sample < samples; ++sample) {
    const int share = material.alpha_to_coverage ? ColorLanes::kFull * (2 * sample + 1) / (2 * samples) : 0;
    thresholds.least[sample] = std::max(static_cast<int>(cutoff) - 1, share + 1);
  }
  return thresholds;
}

class Fragments final : public FragmentProcessor {
 public:
  bool hides(const Tile& tile, const TileShare& share) override { return z_buffer::hides(tile, share); }

  void test_depth(const DepthPlanes& depths, DepthTest test, bool write, CoverageBatch& coverage,
                  Tile& tile) override {
    if (test == DepthTest::kLess && !write && z_buffer::all_in_front(depths, tile)) return;
    z_buffer::NoStencil none;
    with_sample_count(coverage.samples, [&](auto samples) {
      z_buffer::test(depths, test, write, none, samples, coverage, tile);
    });
  }

  void test_stencil_and_depth(const StencilInput& input, const DepthPlanes& depths, DepthTest test,
                              bool write, CoverageBatch& coverage, Tile& tile) override {
    z_buffer::StencilTest stencil{{StencilUnit(input.state.front), StencilUnit(input.state.back)},
                                  input.areas,
                                  input.front_sign,
                                  tile.stencil.data(),
                                  nullptr};
    if (input.passed != nullptr) {
      input.passed->reset(coverage.samples);
      std::copy_n(coverage.places.begin(), input.passed->count = coverage.count,
                  input.passed->places.begin());
      stencil.passed = input.passed->masks.data();
    }
    with_sample_count(coverage.samples, [&](auto samples) {
      z_buffer::test(depths, test, write, stencil, samples, coverage, tile);
    });
  }

  FragmentProbe probe(const Surface& given, const DepthPlanes& depths, Place place,
                      const Tile& tile) override {
    FragmentProbe result;
    const int samples = tile.area.samples(), x = x_of(place), y = y_of(place);
    const int pixel = y % kBlockSide * kBlockSide + x % kBlockSide;
    const Place block = place_at(x & -kBlockSide, y & -kBlockSide);
    const z_buffer::DepthReader reader(depths, *tile.area.pattern, samples);
    for (int sample = 0; sample < samples; ++sample)
      result.depths[sample] = depth_of(reader, primitive_of(place), block, sample, pixel);
    if (!given.draw.colors && !given.draw.tests_alpha) return result;

    Surface surface = given;
    surface.record = &result.shading.emplace();
    store(splat(place), fragments_.places.data());
    fragments_.count = 1;
    fragments_.one_primitive = true;
    shader_.prepare(surface);
    shader_.note_weights(surface, tile.area, fragments_);
    shader_.find_color(surface, tile.area, fragments_);
    surface.record->color = first_color(fragments_.colors);
    for (int sample = 0; surface.draw.material->blending && sample < samples; ++sample) {
      const ColorLanes under = from_packed(splat(tile.color[Tile::index_of(x, y, sample, samples)]));
      const auto [source, destination] =
          GeneralBlender(surface.draw).factors(fragments_.colors.get(0), under);
      result.blend_factors.push_back({first_color(source), first_color(destination)});
    }
    return result;
  }

  bool claim(const PrimitiveBatch& primitives, const DepthPlanes& depths, const CoverageBatch& coverage,
             std::span<const Claimant> slots, Tile& tile) override {
    return with_sample_count(coverage.samples, [&](auto samples) {
      return z_buffer::Claim(primitives, depths, coverage, slots, samples, tile).take();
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
    const AlphaThresholds least = alpha_thresholds(*surface.draw.material, coverage.samples);
    int kept = 0;
    for_each_batch(surface, coverage, nullptr, [&](int begin, int end) {
      shader_.find_alpha(surface, tile, fragments_);
      kept = discard(fragments_, coverage, begin, end, kept, least);
    });
    coverage.count = kept;
  }

  void shade(const Surface& surface, const CoverageBatch& coverage, Tile& tile) override {
    if (!surface.draw.general_write) return shade_blocks(surface, coverage, nullptr, tile);
    if (coverage.count > 0) shade_generally(surface, coverage, tile);
  }

  void shade_claimed(const Surface& surface, const CoverageBatch& claimed, Tile& tile) override {
    shade_blocks(surface, claimed, tile.owner.data(), tile);
  }

  void shade_layers(const Surface& surface, const DepthPlanes& depths, const CoverageBatch& coverage,
                    const TileArea& tile, Layers& layers) override {
    for_each_batch(surface, coverage, nullptr, [&](int begin, int end) {
      find_colors(surface, tile);
      with_sample_count(coverage.samples, [&](auto samples) {
        add_layers(fragments_, surface.draw.blend, depths, tile, coverage, begin, end, samples, layers);
      });
    });
  }

  void blend_layers(Layers& layers, Tile& tile) override { HWY_NAMESPACE::blend_layers(layers, tile); }

 private:
  static HWY_NOINLINE float depth_of(const z_buffer::DepthReader<int>& reader, int primitive, Place block,
                                     int sample, int pixel) {
    return lane_of(reader.bounded_at(reader.plane(primitive), reader.block(block), sample, pixel & -kLanes),
                   pixel % kLanes);
  }

  // Calls visit(begin, end) with the fragments of those blocks in fragments_.
  template <class Visit>
  HWY_INLINE void for_each_batch(const Surface& surface, const CoverageBatch& coverage, const Owner* owners,
                                 const Visit& visit) {
    if (coverage.count > 0) shader_.prepare(surface);
    for (int begin = 0, end = 0; begin < coverage.count; begin = end) {
      end = with_sample_count(coverage.samples, [&](auto samples) {
        return owners != nullptr ? gather<true>(coverage, begin, samples, owners, fragments_)
                                 : gather<false>(coverage, begin, samples, owners, fragments_);
      });
      visit(begin, end);
    }
  }

  void shade_blocks(const Surface& surface, const CoverageBatch& coverage, const Owner* owners, Tile& tile) {
    for_each_batch(surface, coverage, owners, [&](int begin, int end) {
      find_colors(surface, tile.area);
      const Blend blend = surface.draw.blend;
      if (blend == Blend::kNone) write(SimpleBlender<Blend::kNone>(), fragments_, coverage, begin, end, tile);
      if (blend == Blend::kAlpha)
        write(SimpleBlender<Blend::kAlpha>(), fragments_, coverage, begin, end, tile);
      if (blend == Blend::kAdd) write(SimpleBlender<Blend::kAdd>(), fragments_, coverage, begin, end, tile);
    });
  }

  HWY_NOINLINE void shade_generally(const Surface& surface, const CoverageBatch& coverage, Tile& tile) {
    const GeneralBlender blender(surface.draw);
    for_each_batch(surface, coverage, nullptr, [&](int begin, int end) {
      find_colors(surface, tile.area);
      write(blender, fragments_, coverage, begin, end, tile);
    });
  }

  HWY_INLINE void find_colors(const Surface& surface, const TileArea& tile) {
    shader_.find_color(surface, tile, fragments_);
    for (int i = 0; surface.shown != nullptr && i < fragments_.count; i += kLanes) {
      const LaneValues colors(to_packed(fragments_.colors.get(i)));
      for (int lane = 0; lane < std::min(kLanes, fragments_.count - i); ++lane) {
        const Place place = fragments_.places[i + lane];
        surface.shown[y_of(place) * kTileWidth + x_of(place)] = std::bit_cast<Rgba8>(colors[lane]);
      }
    }
  }

  FragmentBatch fragments_;
  Shader shader_;
};

}  // namespace
}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

RASTRUM_IMPLEMENT(FragmentProcessor, Fragments);
