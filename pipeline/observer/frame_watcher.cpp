#include <algorithm>
#include <bit>
#include <utility>

#include <rastrum/pipeline/framebuffer.h>
#include <rastrum/pipeline/observer/fate_watcher.h>
#include <rastrum/pipeline/observer/watchers.h>

namespace rastrum {
namespace {

// Calls visit(pixel, its bit) for each pixel of a block that has any sample. `first` is the block's top left.
template <class Pixel, class Visit>
void for_each_pixel(Pixel* first, size_t row_length, BlockSamples samples, const Visit& visit) {
  auto any = static_cast<uint64_t>(samples | samples >> 64);
  any |= any >> 32;
  for (unsigned pixels = static_cast<BlockMask>(any | any >> 16); pixels != 0; pixels &= pixels - 1) {
    const unsigned bit = std::countr_zero(pixels);
    visit(first[bit / kBlockSide * row_length + bit % kBlockSide], bit);
  }
}

// A bit for each of a pixel's samples. The product moves bit 16 k to 48 + k, and no two of its terms meet.
unsigned samples_at(BlockSamples samples, unsigned pixel) {
  const auto gather = [&](uint64_t four) {
    return (four >> pixel & 0x0001'0001'0001'0001) * 0x0001'0002'0004'0008 >> 48;
  };
  return gather(static_cast<uint64_t>(samples)) | gather(static_cast<uint64_t>(samples >> 64)) << 4;
}

class PrimitivesWatcher : public FateWatcher {
 public:
  explicit PrimitivesWatcher(FrameRecord& record) : record_(record) {}

  void begin_pass(const Context& given) override {
    FateWatcher::begin_pass(given);
    record_.width = given.state.width;
    record_.height = given.state.height;
    record_.samples = given.state.pattern->count;
    PassSummary& summary = record_.passes.emplace_back(PassSummary{without_draws(given.pass)});
    for (const DrawState& draw : given.draws) {
      summary.draws.push_back(record_of(given, draw));
      summary.first_primitives.push_back(number_in_pass(draw, 0));
    }
    summary.first_primitives.push_back(static_cast<uint32_t>(fates().size()));
    summary.primitives.resize(fates().size());
  }

  void transformed(const BatchSource& cluster, const VertexBatch& vertices) override {
    FateWatcher::transformed(cluster, vertices);
    const PrimitiveList list = cluster.primitives();
    for (int i = 0; i < list.count; ++i) {
      PrimitiveSummary& primitive = summary_of(*cluster.draw, list.originals[i]);
      primitive.corners = corners_of(vertices, list.corners[i]);
      primitive.behind_eye =
          std::ranges::all_of(primitive.corners.clip, [](const Float4& p) { return p[3] <= 0; });
    }
  }

  void cut(const BatchSource& cluster, const VertexBatch& /*vertices*/, const PrimitiveMask& crossing,
           const ClippedBatch& pieces) override {
    const DrawState& draw = *cluster.draw;
    crossing.for_each([&](int i) { summary_of(draw, cluster.primitives().originals[i]).cut = true; });
    for (int i = 0; i < pieces.count; ++i) {
      if (!summary_of(draw, pieces.originals[i]).cut) continue;
      record_.passes.back().pieces.push_back(
          {number_in_pass(draw, pieces.originals[i]), corners_of(pieces.vertices, pieces.corners[i])});
    }
  }

  void end_pass(const Framebuffer& /*framebuffer*/) override {
    for (size_t i = 0; i < fates().size(); ++i) record_.passes.back().primitives[i].fate = fates()[i];
  }

 protected:
  FrameRecord& record() { return record_; }

 private:
  PrimitiveSummary& summary_of(const DrawState& draw, uint32_t original) {
    return record_.passes.back().primitives[number_in_pass(draw, original)];
  }

  FrameRecord& record_;
};

class FrameWatcher final : public PrimitivesWatcher {
 public:
  using PrimitivesWatcher::PrimitivesWatcher;

  void begin_pass(const Context& given) override {
    PrimitivesWatcher::begin_pass(given);
    record().pixels.resize(static_cast<size_t>(record().width) * record().height);
  }

  Rgba8* begin_tile(const Tile& tile) override {
    FateWatcher::begin_tile(tile);
    is_fetched_ = false;
    return shown_.data();
  }

  void reached(Boundary boundary, const Fragments& fragments) override {
    FateWatcher::reached(boundary, fragments);
    const DrawState& draw = *fragments.source.draw;
    const CoverageBatch& coverage = fragments.coverage;
    if (boundary != Boundary::kCovered && boundary != Boundary::kWritten) return;
    if (!std::exchange(is_fetched_, true)) prefetch(fragments.tile.area);
    const int pass = static_cast<int>(record().passes.size()) - 1;
    for (int block = 0; block < coverage.count; ++block) {
      const BlockSamples samples = samples_of(coverage, block);
      const Place place = coverage.places[block];
      const auto visit_pixels = [&](const auto& visit) {
        for_each_pixel(&pixel_at(fragments.tile.area, x_of(place), y_of(place)), record().width, samples,
                       visit);
      };
      if (boundary == Boundary::kCovered) {
        visit_pixels([&](PixelSummary& pixel, unsigned bit) {
          ++pixel.covered;
          pixel.samples |= samples_at(samples, bit);
        });
        continue;
      }
      const auto primitive =
          static_cast<int>(number_in_pass(draw, original_of(fragments, primitive_of(place))));
      const Rgba8* shown = &shown_[y_of(place) * kTileWidth + x_of(place)];
      visit_pixels([&](PixelSummary& pixel, unsigned bit) {
        ++pixel.passed;
        if (!draw.colors) return;
        pixel.shaded = shown[bit / kBlockSide * kTileWidth + bit % kBlockSide];
        pixel.pass = pass;
        pixel.primitive = primitive;
      });
    }
  }

  void end_tile(const Tile& tile) override {
    FateWatcher::end_tile(tile);
    const int samples = tile.area.samples(), width = tile.area.width;
    for (int y = 0; y < tile.area.height; ++y) {
      PixelSummary* row = &pixel_at(tile.area, 0, y);
      for (int x = 0; x < width; x += kBlockSide) {
        const size_t first = Tile::index_of(x, y, 0, samples);
        Eigen::Array4f nearest(&tile.depth[first]);
        for (int sample = 1; sample < samples; ++sample)
          nearest = nearest.min(Eigen::Array4f(&tile.depth[first + sample * kBlockPixels]));
        for (int i = 0; i < std::min(kBlockSide, width - x); ++i) {
          row[x + i].stencil = tile.stencil[first + i];
          row[x + i].depth = nearest[i];
        }
      }
    }
  }

 private:
  PixelSummary& pixel_at(const TileArea& tile, int x, int y) {
    return record().pixels[static_cast<size_t>(tile.y + y) * record().width + tile.x + x];
  }

  // The record is far larger than the cache, and fragments come in no order that the processor can foresee.
  void prefetch(const TileArea& tile) {
    for (int y = 0; y < tile.height; ++y) {
      for (int x = 0; x < tile.width; x += 2) __builtin_prefetch(&pixel_at(tile, x, y), 1, 2);
    }
  }

  std::array<Rgba8, kTilePixels> shown_{};
  bool is_fetched_ = false;
};

class LastWriteWatcher final : public Observer {
 public:
  explicit LastWriteWatcher(std::vector<int>& primitives) : primitives_(primitives) {}

  void begin_pass(const Context& given) override {
    width_ = given.state.width;
    primitives_.assign(width_ * given.state.height, -1);
  }

  void reached(Boundary boundary, const Fragments& fragments) override {
    if (boundary != Boundary::kWritten || !fragments.source.draw->colors) return;
    const TileArea& tile = fragments.tile.area;
    for (int block = 0; block < fragments.coverage.count; ++block) {
      const Place place = fragments.coverage.places[block];
      const auto primitive = static_cast<int>(
          number_in_pass(*fragments.source.draw, original_of(fragments, primitive_of(place))));
      for_each_pixel(&primitives_[(tile.y + y_of(place)) * width_ + tile.x + x_of(place)], width_,
                     samples_of(fragments.coverage, block),
                     [&](int& pixel, unsigned /*bit*/) { pixel = primitive; });
    }
  }

 private:
  std::vector<int>& primitives_;
  size_t width_ = 0;
};

}  // namespace

std::unique_ptr<Observer> watch_last_writes(std::vector<int>& primitives) {
  return std::make_unique<LastWriteWatcher>(primitives);
}

std::unique_ptr<Observer> watch_primitives(FrameRecord& record) {
  return std::make_unique<PrimitivesWatcher>(record);
}

std::unique_ptr<Observer> watch_frame(FrameRecord& record) { return std::make_unique<FrameWatcher>(record); }

}  // namespace rastrum
