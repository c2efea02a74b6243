#include <algorithm>
#include <bit>

#include <rastrum/clip/line_clippers.h>
#include <rastrum/clip/polygon_clipper.h>
#include <rastrum/pipeline/observer/fate_watcher.h>
#include <rastrum/pipeline/stages/clipper.h>
#include <rastrum/pipeline/stages/outlines.h>
#include <rastrum/pipeline/stages/rasterizer.h>

namespace rastrum {
namespace {

// Which of two fates a primitive has, if parts of it meet both.
int precedence(Fate fate) {
  if (fate == Fate::kDegenerate) return 0;
  if (fate == Fate::kBetweenSamples) return 1;
  if (fate == Fate::kCulled) return 2;
  return fate < Fate::kCulled ? 3 : static_cast<int>(fate);
}

// The plane that leaves nothing of a primitive, if one does. One that passes a corner of the view is wholly
// outside no plane by itself.
std::optional<ClipPlane> plane_that_drops(const std::array<ClipVertex, 3>& corners, PrimitiveKind kind,
                                          const ClipVolume& view, const Rules& rules) {
  const std::array codes{view.outcode(corners[0]), view.outcode(corners[1]), view.outcode(corners[2])};
  const Outcode any = codes[0] | codes[1] | codes[2], all = codes[0] & codes[1] & codes[2];
  if (any == 0 || (any & exempting_planes(rules)) != 0) return std::nullopt;
  for (size_t i = 0; i < view.plane_count(); ++i) {
    if ((all & bit_of(ClipVolume::plane(i))) != 0) return ClipVolume::plane(i);
  }
  if (codes[0] == 0 || codes[1] == 0 || codes[2] == 0) return std::nullopt;
  ClipSteps steps;
  const bool is_left = kind == PrimitiveKind::kLine
                           ? liang_barsky({corners[0], corners[1]}, view, &steps).has_value()
                           : sutherland_hodgman(corners, view, &steps).count > 0;
  return is_left ? std::nullopt : std::optional(steps.back().plane);
}

bool is_all_in_view(const VertexBatch& vertices) {
  int inside = 0;
  for (int axis = 0; axis < 3; ++axis) {
    for (int i = 0; i < vertices.count; ++i)
      inside += static_cast<int>(std::abs(vertices.clip_position[axis][i]) <= vertices.clip_position[3][i]);
  }
  return inside == 3 * vertices.count;
}

}  // namespace

void FateWatcher::begin_pass(const Context& context) {
  context_.emplace(context);
  size_t primitives = 0;
  for (const Draw& draw : context.pass.draws) primitives += draw.mesh->primitive_count();
  fates_.assign(primitives, Fate::kDegenerate);
}

void FateWatcher::raise(uint32_t primitive, Fate fate) {
  if (precedence(fate) > precedence(fates_[primitive])) fates_[primitive] = fate;
}

void FateWatcher::transformed(const BatchSource& cluster, const VertexBatch& vertices) {
  const DrawState& draw = *cluster.draw;
  const PrimitiveList list = cluster.primitives();
  const ClipVolume view{.user_planes = draw.user_planes()};
  const auto is_sound = [](const ClipVertex& corner) {
    return std::ranges::all_of(corner.position, [](double value) { return std::isfinite(value); });
  };
  if (!draw.is_outline() && view.user_planes.empty() && is_all_in_view(vertices)) return;
  for (int i = 0; i < list.count; ++i) {
    const uint32_t primitive = number_in_pass(draw, list.originals[i]);
    const std::array corners{clip_vertex(vertices, list.corners[i], 0),
                             clip_vertex(vertices, list.corners[i], 1),
                             clip_vertex(vertices, list.corners[i], 2)};
    if (!std::ranges::all_of(corners, is_sound)) continue;
    if (const auto plane = plane_that_drops(corners, draw.clusters->kind(), view, context_->pass.rules))
      raise(primitive, static_cast<Fate>(std::min(*plane, ClipPlane::kUser)));
    if (draw.is_outline() && facing_sign(vertices, list.corners[i]) == -draw.kept_sign)
      raise(primitive, Fate::kCulled);
  }
}

void FateWatcher::set_up(const BatchSource& source, const VertexBatch& /*vertices*/,
                         const PrimitiveBatch& primitives, const PrimitiveMask& chosen) {
  const DrawState& draw = *source.draw;
  context_->rasterizer.find_areas(primitives, areas_);
  chosen.for_each([&](int i) {
    const SubpixelPoint from = primitives.window.corner(i, 0), to = primitives.window.corner(i, 1);
    if (areas_[i] == 0 || (draw.kind == PrimitiveKind::kLine && from.x == to.x && from.y == to.y)) return;
    const bool culled = draw.kind == PrimitiveKind::kTriangle && areas_[i] * draw.kept_sign < 0;
    raise(number_in_pass(draw, source.primitives().originals[i]),
          culled ? Fate::kCulled : Fate::kBetweenSamples);
  });
}

Rgba8* FateWatcher::begin_tile(const Tile& /*tile*/) {
  writes_.clear();
  return nullptr;
}

void FateWatcher::reached(Boundary boundary, const Fragments& fragments) {
  const DrawState& draw = *fragments.source.draw;
  const CoverageBatch& coverage = fragments.coverage;
  const auto primitive_at = [&](int block) {
    return number_in_pass(draw, original_of(fragments, primitive_of(coverage.places[block])));
  };
  if (boundary == Boundary::kScissored && !context_->pass.scissor) return;
  if (boundary < Boundary::kDepthTested) {
    past_tests_.clear();
    for (int block = 0; block < coverage.count; ++block) {
      if (samples_of(coverage, block) != 0) past_tests_.push_back(primitive_at(block));
    }
    if (boundary != Boundary::kCovered) return;
    for (const uint32_t primitive : past_tests_) advance(primitive, Fate::kDiscarded);
  }
  if (boundary != Boundary::kDepthTested || !draw.colors) return;
  for (const uint32_t primitive : past_tests_) advance(primitive, Fate::kHidden);
  const bool replaces = draw.blend == Blend::kNone && !draw.general_write;
  for (int block = 0; block < coverage.count; ++block) {
    const auto number = static_cast<uint16_t>(Tile::block_start(coverage.places[block], 1) / kBlockPixels);
    writes_.push_back({samples_of(coverage, block), primitive_at(block), number, replaces});
  }
}

// From the last write backwards, a sample shows all that comes before the first one that replaces it.
void FateWatcher::end_tile(const Tile& /*tile*/) {
  replaced_.assign(kTileBlocks, 0);
  for (size_t i = writes_.size(); i-- > 0;) {
    const Write& write = writes_[i];
    if (const BlockSamples samples = write.samples & ~replaced_[write.block]) {
      advance(write.primitive, Fate::kVisible);
      still_shown(write.primitive, samples);
    }
    if (write.replaces) replaced_[write.block] |= write.samples;
  }
}

}  // namespace rastrum
