#include <algorithm>

#include <rastrum/pipeline/shading/block_transfer.h>
#include <rastrum/pipeline/shading/claims.h>
#include <rastrum/pipeline/shading/layer_blending.h>
#include <rastrum/pipeline/shading/shader.h>
#include <rastrum/pipeline/stages/fragment_processor.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {
namespace {

class Fragments final : public FragmentProcessor {
 public:
  bool hides(const Tile& tile, const TileShare& share) override { return z_buffer::hides(tile, share); }

  void test_depth(const DepthPlanes& depths, DepthTest test, bool write, CoverageBatch& coverage,
                  Tile& tile) override {
    if (test == DepthTest::kLess && !write && z_buffer::all_in_front(depths, tile)) return;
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
    int kept = 0;
    for_each_batch(surface, coverage, nullptr, [&](int begin, int end) {
      shader_.find_alpha(surface, tile, fragments_);
      kept = discard(fragments_, coverage, begin, end, kept, least);
    });
    coverage.count = kept;
  }

  void shade(const Surface& surface, const CoverageBatch& coverage, Tile& tile) override {
    shade_blocks(surface, coverage, nullptr, tile);
  }

  void shade_claimed(const Surface& surface, const CoverageBatch& claimed, Tile& tile) override {
    shade_blocks(surface, claimed, tile.owner.data(), tile);
  }

  void shade_layers(const Surface& surface, const DepthPlanes& depths, const CoverageBatch& coverage,
                    const TileArea& tile, Layers& layers) override {
    for_each_batch(surface, coverage, nullptr, [&](int begin, int end) {
      shader_.find_color(surface, tile, fragments_);
      with_sample_count(coverage.samples, [&](auto samples) {
        const z_buffer::DepthReader reader(depths, *tile.pattern, samples);
        add_layers(fragments_, surface.draw.material->blend, reader, coverage, begin, end, samples, layers);
      });
    });
  }

  void blend_layers(Layers& layers, Tile& tile) override { HWY_NAMESPACE::blend_layers(layers, tile); }

 private:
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
      shader_.find_color(surface, tile.area, fragments_);
      const Blend blend = surface.draw.material->blend;
      if (blend == Blend::kNone) write<Blend::kNone>(fragments_, coverage, begin, end, tile);
      if (blend == Blend::kAlpha) write<Blend::kAlpha>(fragments_, coverage, begin, end, tile);
      if (blend == Blend::kAdd) write<Blend::kAdd>(fragments_, coverage, begin, end, tile);
    });
  }

  FragmentBatch fragments_;
  Shader shader_;
};

}  // namespace
}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

RASTRUM_IMPLEMENT(FragmentProcessor, Fragments);
