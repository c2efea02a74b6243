// The stages that work per tile, on a slanted sheet of triangles that covers one tile.

#include <rastrum/bench/stages/staged_draw.h>
#include <rastrum/bench/suites.h>
#include <rastrum/bench/workloads/shapes.h>
#include <rastrum/pipeline/stages/fragment_processor.h>
#include <rastrum/pipeline/stages/rasterizer.h>
#include <rastrum/pipeline/stages/resolver.h>

namespace rastrum::bench {
namespace {

const Work kWholeTile("pixels", kTilePixels);

// A point on the ray through (u, v) of the view.
Vec3 on_sheet(double u, double v) { return Vec3(u, v, -1) / (1 - 0.3 * v) + Vec3::UnitZ(); }

// The sheet's coverage, and a cleared tile to draw it in.
struct StagedTile {
  struct Piece {
    const StagedDraw::Batch* batch;
    CoverageBatch coverage;
    DepthPlanes depths;
  };

  StagedTile(const Material& material, int samples)
      : sheet(surface(4, 4, on_sheet), material, 1, kTileWidth, samples) {
    tile->area = sheet.pass.tile_area(0);
    clear();
    cover(*make_for<Rasterizer>(best_simd_target()), [&](const Piece& piece) { pieces.push_back(piece); });
  }

  void clear() { resolver->clear(background, *tile); }

  template <class Visit>
  void cover(Rasterizer& rasterizer, const Visit& visit) {
    for (const StagedDraw::Batch& batch : sheet.batches) {
      scratch.batch = &batch;
      for (int next = 0; next < batch.primitives.count();) {
        next = rasterizer.cover(sheet.pass, batch.primitives, next, tile->area, scratch.coverage,
                                scratch.depths);
        visit(scratch);
      }
    }
  }

  Surface surface_of(const Piece& piece) const {
    return {sheet.pass, sheet.draw, piece.batch->vertices, piece.batch->primitives.corners.data()};
  }

  StagedDraw sheet;
  Background background{Float4{0.1F, 0.2F, 0.3F, 1}};
  std::unique_ptr<TileResolver> resolver = make_for<TileResolver>(best_simd_target());
  std::unique_ptr<Tile> tile = std::make_unique<Tile>();
  std::vector<Piece> pieces;
  Piece scratch{};
};

using Piece = StagedTile::Piece;

// Times step(stage, staged, piece) over the sheet.
template <class Step>
void add_fragment_step(const std::string& name, const Material& material, int samples, Step step) {
  add_stage<FragmentProcessor>(name, [=](benchmark::State& state, FragmentProcessor& stage) {
    StagedTile staged(material, samples);
    measure(state, {kWholeTile}, [&] {
      for (Piece& piece : staged.pieces) step(stage, staged, piece);
    });
  });
}

// Every sample passes, so the coverage is the same for the next iteration.
void test_depth(FragmentProcessor& stage, StagedTile& staged, Piece& piece) {
  stage.test_depth(piece.depths, DepthTest::kLessEqual, true, piece.coverage, *staged.tile);
}

// The tile is cleared first, or the sheet would tie with itself.
void clear_and_claim(FragmentProcessor& stage, StagedTile& staged, const Piece& piece) {
  if (&piece == staged.pieces.data()) staged.clear();
  const Claimant slot{staged.sheet.draw.first_rank, piece.batch->cluster->primitives.originals};
  stage.claim(piece.batch->primitives, piece.depths, piece.coverage, {&slot, 1}, *staged.tile);
}

void add_shading(const std::string& name, const Material& material) {
  add_fragment_step(name, material, 1, [](FragmentProcessor& stage, StagedTile& staged, const Piece& piece) {
    stage.shade(staged.surface_of(piece), piece.coverage, *staged.tile);
  });
}

void add_shadings() {
  for (const auto& [name, shading] : {std::pair{"unlit", Shading::kUnlit},
                                      {"flat", Shading::kFlat},
                                      {"gouraud", Shading::kGouraud},
                                      {"phong", Shading::kPhong}}) {
    add_shading(std::string("shading/") + name, {.shading = shading, .specular = {1, 1, 1}});
  }
  // Three texels to a pixel fall between two mipmaps.
  Random random;
  const Image image = bricks(3 * kTileWidth, {1, 1, 1}, random);
  for (const auto& [name, filter] : {std::pair{"nearest", Filter::kNearest},
                                     {"bilinear", Filter::kBilinear},
                                     {"trilinear", Filter::kTrilinear}}) {
    add_shading(std::string("texture/") + name,
                {.shading = Shading::kUnlit, .texture = std::make_shared<Texture>(image, filter)});
  }
  for (const auto& [name, blend] :
       {std::pair{"none", Blend::kNone}, {"alpha", Blend::kAlpha}, {"add", Blend::kAdd}}) {
    add_shading(std::string("blend/") + name, {.shading = Shading::kUnlit, .opacity = 0.5F, .blend = blend});
  }
}

void cover(benchmark::State& state, Rasterizer& stage) {
  StagedTile staged({}, 1);
  measure(state, {{"primitives", staged.sheet.primitive_count}, kWholeTile},
          [&] { staged.cover(stage, [](const Piece&) {}); });
}

void add_resolver_steps(const std::string& variant, int samples) {
  add_stage<TileResolver>("framebuffer/clear" + variant, [=](benchmark::State& state, TileResolver& stage) {
    const StagedTile staged({}, samples);
    measure(state, {kWholeTile}, [&] { stage.clear(staged.background, *staged.tile); });
  });
  // Each tile of a large picture is written in turn, since the resolve's writes go past the cache.
  add_stage<TileResolver>("framebuffer/resolve" + variant, [=](benchmark::State& state, TileResolver& stage) {
    const StagedTile staged({}, samples);
    const auto shader = make_for<FragmentProcessor>(best_simd_target());
    for (const Piece& piece : staged.pieces)
      shader->shade(staged.surface_of(piece), piece.coverage, *staged.tile);
    Image image(30 * kTileWidth, 17 * kTileHeight);
    TileArea& area = staged.tile->area;
    measure(state, {{"pixels", image.width() * image.height()}}, [&] {
      for (area.y = 0; area.y < image.height(); area.y += kTileHeight) {
        for (area.x = 0; area.x < image.width(); area.x += kTileWidth)
          stage.resolve(*staged.tile, staged.background, image);
      }
      stage.finish();
    });
  });
}

}  // namespace

void add_tile_stage_benchmarks() {
  add_stage<Rasterizer>("rasterizer/cover", cover);
  add_shadings();
  for (const auto& [variant, samples] : {std::pair<std::string, int>{"", 1}, {"-4_samples", 4}}) {
    add_fragment_step("depth/test" + variant, {}, samples, test_depth);
    add_fragment_step("depth/clear_and_claim" + variant, {}, samples, clear_and_claim);
    add_resolver_steps(variant, samples);
  }
}

}  // namespace rastrum::bench
