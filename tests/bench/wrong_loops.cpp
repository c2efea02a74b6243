// Loops with one fault each, which rastrum-bench has to refuse.

#include <algorithm>

#include <rastrum/bench/loops/registry.h>
#include <rastrum/raster/loops.h>

#include "oracle/coverage.h"

namespace {

using namespace rastrum;

// Right, except that it takes the samples on every edge.
void cover_all_edges(const Triangle& triangle, const PixelBox& box, PixelSink sink) {
  const auto corner = [&](int k) { return test::GridPoint{triangle[k % 3].x, triangle[k % 3].y}; };
  for (int y = box.top; y <= box.bottom; ++y) {
    for (int x = box.left; x <= box.right; ++x) {
      const auto within = [&](int k) {
        return test::twice_area({corner(k), corner(k + 1), test::sample_position(x, y, 0, 1)}) >= 0;
      };
      if (within(0) && within(1) && within(2)) sink.add(x, y);
    }
  }
}

// Spoils the output of a right loop.
class SpoiledLoop final : public CoverageLoop {
 public:
  using Spoil = void (*)(CoverageBatch& coverage, int& next);

  SpoiledLoop(PrimitiveKind kind, Spoil spoil)
      : right_(kind == PrimitiveKind::kLine ? make_line_loop(LineAlgorithm::kDda, SimdTarget::kPortable)
                                            : make_for<BlockLoop>(SimdTarget::kPortable)),
        spoil_(spoil) {}

  int cover(const SnappedPrimitives& primitives, int first, const TileArea& tile,
            CoverageBatch& coverage) override {
    int next = right_->cover(primitives, first, tile, coverage);
    if (coverage.count > 0) spoil_(coverage, next);
    return next;
  }

 private:
  std::unique_ptr<CoverageLoop> right_;
  Spoil spoil_;
};

bench::LoopRegistration spoiled(const char* name, SpoiledLoop::Spoil spoil,
                                PrimitiveKind kind = PrimitiveKind::kTriangle) {
  return {name, kind, [=] { return std::make_unique<SpoiledLoop>(kind, spoil); }};
}

void drop_last_block(CoverageBatch& coverage, int& /*next*/) { --coverage.count; }

void repeat_last_block(CoverageBatch& coverage, int& /*next*/) {
  const int last = coverage.count++ - 1;
  coverage.places[last + 1] = coverage.places[last];
  std::copy_n(&coverage.masks[last * coverage.samples], coverage.samples,
              &coverage.masks[(last + 1) * coverage.samples]);
}

const bench::LoopRegistration kLoops[]{
    {"wrong_ties", cover_all_edges},
    spoiled("wrong_gap", drop_last_block),
    spoiled("wrong_line_gap", drop_last_block, PrimitiveKind::kLine),
    spoiled("wrong_repeat", repeat_last_block),
    spoiled("wrong_primitive",
            [](CoverageBatch& coverage, int&) { coverage.places[0] |= place_at(0, 0, 0xff); }),
    spoiled("wrong_samples",
            [](CoverageBatch& coverage, int&) {
              if (coverage.samples == 8) coverage.masks[7] ^= 1;
            }),
    spoiled("wrong_place",
            [](CoverageBatch& coverage, int&) { coverage.places[0] += place_at(kTileWidth, 0); }),
    spoiled("wrong_stall", [](CoverageBatch&, int& next) { next = 0; }),
    spoiled("right", [](CoverageBatch&, int&) {})};

}  // namespace
