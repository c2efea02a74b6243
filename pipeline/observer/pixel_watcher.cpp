#include <algorithm>
#include <bit>
#include <map>

#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/framebuffer.h>
#include <rastrum/pipeline/observer/copies.h>
#include <rastrum/pipeline/observer/watchers.h>
#include <rastrum/pipeline/stages/fragment_processor.h>
#include <rastrum/pipeline/stages/primitive_assembler.h>
#include <rastrum/pipeline/stages/rasterizer.h>

namespace rastrum {
namespace {

class PixelWatcher final : public Observer {
 public:
  PixelWatcher(int x, int y, PixelRecord& record)
      : record_(record), place_(place_at(x & (kTileWidth - 1), y & (kTileHeight - 1))) {
    record.x = x;
    record.y = y;
  }

  void begin_pass(const Context& context) override {
    const PassState& state = context.state;
    if (!PixelBox{0, 0, state.width - 1, state.height - 1}.has(record_.x, record_.y)) {
      throw Error(fmt::format("a picture of {}x{} has no pixel {},{}", state.width, state.height, record_.x,
                              record_.y));
    }
    context_.emplace(context);
    tile_ = record_.y / kTileHeight * state.tile_columns() + record_.x / kTileWidth;
    record_.passes.push_back({without_draws(context.pass)});
    draws_.clear();
    cut_ranks_.clear();
    turns_.assign(state.pattern->count, 0);
  }

  // The rasterizer drops most near misses here, so each is put through its coverage step alone.
  void set_up(const BatchSource& source, const VertexBatch& vertices, const PrimitiveBatch& primitives,
              const PrimitiveMask& chosen) override {
    if (source.draw->kind != PrimitiveKind::kTriangle) return;
    chosen.for_each([&](int i) {
      const auto reaches = [&](const auto& coordinates, int pixel) {
        const auto [low, high] = std::minmax({coordinates[0][i], coordinates[1][i], coordinates[2][i]});
        return low >> kSubpixelBits <= pixel && high >> kSubpixelBits >= pixel;
      };
      if (!reaches(primitives.window.x, record_.x) || !reaches(primitives.window.y, record_.y)) return;

      context_->assembler.assemble(*source.draw, vertices, source.primitives(), PrimitiveMask::only(i),
                                   single_);
      context_->rasterizer.cover(context_->state, single_, 0, context_->state.tile_area(tile_), coverage_,
                                 depths_);
      context_->rasterizer.find_areas(single_, areas_);
      if (areas_[0] == 0 || areas_[0] * source.draw->kept_sign < 0 || samples_in(coverage_) != 0) return;
      pass().misses.push_back(begin_fragment(source, vertices, single_));
    });
  }

  Rgba8* begin_tile(const Tile& tile) override {
    in_tile_ = tile.area.local({record_.x, record_.y, record_.x, record_.y}) ==
               PixelBox{x_of(place_), y_of(place_), x_of(place_), y_of(place_)};
    context_->layers.watched = in_tile_ ? std::optional(place_) : std::nullopt;
    if (in_tile_) pass().before = states_in(tile);
    return nullptr;
  }

  bool wants_singly(const BinEntry& entry) override {
    return singly_ = in_tile_ && entry.share.box().has(x_of(place_), y_of(place_));
  }

  void reached(Boundary boundary, const Fragments& fragments) override {
    if (!singly_) return;
    const unsigned left = samples_in(fragments.coverage);
    if (boundary == Boundary::kCovered && (following_ = left != 0)) add_fragment(fragments, left);
    if (!following_) return;
    FragmentRecord& fragment = pass().fragments.back();
    if (boundary == Boundary::kWritten) return end_fragment(fragments, fragment);
    if (boundary <= Boundary::kStippled && left == 0) fragment.shading.reset();
    // Each boundary has the number of the fate of the samples that do not get past it.
    for (size_t sample = 0; sample < fragment.samples.size(); ++sample) {
      SampleFate& fate = fragment.samples[sample].fate;
      if (fate == SampleFate::kPassed && (left >> sample & 1) == 0) fate = static_cast<SampleFate>(boundary);
    }
    first_arrival_ = context_->layers.arrivals + 1;
  }

  void blended_layers() override {
    for (const Layers::Turn& turn : std::exchange(context_->layers.turns, {})) {
      if (turn.arrival == 0) continue;
      SampleRecord& sample =
          pass().fragments[std::prev(waiting_.upper_bound(turn.arrival))->second].samples[turn.sample];
      sample.before.color = std::bit_cast<Rgba8>(turn.before);
      sample.after.color = std::bit_cast<Rgba8>(turn.after);
      sample.turn = turns_[turn.sample]++;
    }
    waiting_.clear();
  }

  void end_tile(const Tile& tile) override {
    if (in_tile_) pass().after = states_in(tile);
    context_->layers.watched.reset();
  }

  void end_pass(const Framebuffer& framebuffer) override {
    if (framebuffer.depth_rows() == nullptr) pass().resolved = framebuffer.image().at(record_.x, record_.y);
  }

 private:
  PixelPass& pass() { return record_.passes.back(); }

  // A bit for each sample of the pixel that one primitive's coverage has.
  unsigned samples_in(const CoverageBatch& coverage) const {
    const Place block = place_at(x_of(place_) & -kBlockSide, y_of(place_) & -kBlockSide);
    unsigned samples = 0;
    for (int i = 0; i < coverage.count; ++i) {
      for (int sample = 0; coverage.places[i] == block && sample < coverage.samples; ++sample)
        samples |=
            (coverage.mask(i, sample) & bit_of_pixel(x_of(place_), y_of(place_))) != 0 ? 1U << sample : 0;
    }
    return samples;
  }

  std::vector<SampleState> states_in(const Tile& tile) const {
    std::vector<SampleState> states;
    for (int sample = 0; sample < tile.area.samples(); ++sample) {
      const size_t i = Tile::index_of(x_of(place_), y_of(place_), sample, tile.area.samples());
      states.push_back({std::bit_cast<Rgba8>(tile.color[i]), tile.depth[i], tile.stencil[i]});
    }
    return states;
  }

  // For a batch of one primitive that the rasterizer has just covered.
  FragmentRecord begin_fragment(const BatchSource& source, const VertexBatch& vertices,
                                const PrimitiveBatch& one) {
    const DrawState& draw = *source.draw;
    const auto [entry, is_new] = draws_.try_emplace(&draw, pass().draws.size());
    if (is_new) pass().draws.push_back(record_of(*context_, draw));
    context_->rasterizer.find_areas(one, areas_);
    // Whole primitives go along with cut ones, and keep their corners.
    const uint32_t original = source.primitives().originals[number_of(one.corners[0])];
    return {.draw = entry->second,
            .primitive = original,
            .kind = draw.kind,
            .piece = source.clipped != nullptr &&
                     std::ranges::binary_search(cut_ranks_, draw.first_rank + original),
            .back = areas_[0] * one.front_sign < 0,
            .sorted = draw.sorted,
            .corners = corners_of(vertices, one.corners[0]),
            .edges = context_->rasterizer.loop_for(context_->state, one).edges_at(place_),
            .depth_test = draw.depth_test,
            .samples = std::vector<SampleRecord>(turns_.size())};
  }

  void cut(const BatchSource& cluster, const VertexBatch& /*vertices*/, const PrimitiveMask& crossing,
           const ClippedBatch& /*pieces*/) override {
    crossing.for_each([&](int i) {
      const uint32_t rank = cluster.draw->first_rank + cluster.primitives().originals[i];
      if (cut_ranks_.empty() || rank > cut_ranks_.back()) cut_ranks_.push_back(rank);
    });
  }

  void add_fragment(const Fragments& fragments, unsigned covered) {
    const DrawState& draw = *fragments.source.draw;
    FragmentRecord fragment =
        begin_fragment(fragments.source, fragments.surface.vertices, fragments.primitives);
    FragmentProbe probe =
        context_->fragment_processor.probe(fragments.surface, fragments.depths, place_, fragments.tile);
    fragment.shading = std::move(probe.shading);
    if (fragment.shading)
      fragment.shading->corner_lights = corner_lights(*context_, draw, fragment.primitive);
    if (draw.stippled) {
      LineExtents extents;
      context_->rasterizer.find_extents(fragments.primitives, extents);
      const int count = stipple_count(extents, 0, context_->stipple_starts[0],
                                      extents.steep[0] != 0 ? record_.y : record_.x);
      fragment.stipple_bit = count / draw.stipple_factor() % 16;
    }
    const std::vector<SampleState> now = states_in(fragments.tile);
    for (size_t i = 0; i < fragment.samples.size(); ++i) {
      const SampleFate fate = (covered >> i & 1) != 0 ? SampleFate::kPassed : SampleFate::kUncovered;
      fragment.samples[i] = {.fate = fate, .depth = probe.depths[i], .before = now[i]};
      if (!probe.blend_factors.empty()) fragment.samples[i].blend_factors = probe.blend_factors[i];
    }
    pass().fragments.push_back(std::move(fragment));
  }

  void end_fragment(const Fragments& fragments, FragmentRecord& fragment) {
    const std::optional<Stencil>& stencil = fragments.source.draw->material->stencil;
    const std::vector<SampleState> now = states_in(fragments.tile);
    for (size_t i = 0; i < fragment.samples.size(); ++i) {
      SampleRecord& sample = fragment.samples[i];
      sample.after = now[i];
      if (sample.fate != SampleFate::kPassed) sample.blend_factors.reset();
      if (!stencil || sample.fate < SampleFate::kStencil) continue;
      const StencilFace& face = fragment.back ? stencil->back : stencil->front;
      sample.stencil_op = sample.fate == SampleFate::kStencil ? face.on_fail
                          : sample.fate == SampleFate::kDepth ? face.on_depth_fail
                                                              : face.on_pass;
    }
    if (fragment.sorted) waiting_[first_arrival_] = pass().fragments.size() - 1;
  }

  PixelRecord& record_;
  Place place_;
  std::optional<Context> context_;
  int tile_ = 0;
  bool in_tile_ = false, singly_ = false, following_ = false;
  std::map<const DrawState*, uint32_t> draws_;  // Their places in the record.
  std::vector<uint32_t> cut_ranks_;

  // The sorted fragments that are still to be blended, by the first arrival that may be theirs.
  std::map<int32_t, size_t> waiting_;
  int32_t first_arrival_ = 0;
  std::vector<int> turns_;  // So far, for each sample.

  PrimitiveBatch single_;
  CoverageBatch coverage_;
  DepthPlanes depths_;
  PerPrimitive<float> areas_{};
};

}  // namespace

std::unique_ptr<Observer> watch_pixel(int x, int y, PixelRecord& record) {
  return std::make_unique<PixelWatcher>(x, y, record);
}

}  // namespace rastrum
