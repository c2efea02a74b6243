#pragma once

// What the observers of watchers.h copy out of the stages. Window positions are in pixels from the picture's
// top left, with a depth from 0 to 1. Colours are from 0 to 1 unless they are Rgba8.

#include <optional>
#include <string>
#include <vector>

#include <rastrum/clip/clip_steps.h>
#include <rastrum/pipeline/observer/shading_record.h>
#include <rastrum/pipeline/pass.h>
#include <rastrum/raster/primitives.h>
#include <rastrum/raster/probes.h>

namespace rastrum {

// What became of a primitive. Each has exactly one. The first seven are "out of view".
enum class Fate : uint8_t {
  kOutsideLeft,
  kOutsideRight,
  kOutsideBottom,
  kOutsideTop,
  kOutsideNear,
  kOutsideFar,
  kOutsideUserPlane,
  kCulled,          // By its facing. Unless the material culls front faces, it is back-facing.
  kDegenerate,      // It has no area or length after snapping, or a position that is not finite.
  kBetweenSamples,  // It covers none.
  kDiscarded,       // The scissor box, stipple, alpha, stencil or a colour mask leaves it no sample.
  kHidden,          // The depth test takes its last samples, or later primitives cover them.
  kVisible,
};

// One to three corners, as the kind of primitive has it.
struct Corners {
  std::array<Float4, 3> clip{};
  std::array<Float3, 3> window{};  // Snapped. Meaningful within the guard band.
};

// A pass and a draw as an observer keeps them. The mesh lives as long as its owner keeps it.
struct DrawRecord {
  uint32_t tag = Draw::kNoTag;
  const Mesh* mesh = nullptr;
  Material material{};
  Mat4 model = Mat4::Identity();
  PrimitiveKind kind = PrimitiveKind::kTriangle;  // The mesh's, whatever the polygon mode is.
};

// A whole frame.

struct PrimitiveSummary {
  Corners corners{};
  Fate fate = Fate::kDegenerate;
  bool behind_eye = false;  // Whether every corner has w <= 0.
  bool cut = false;         // Whether the clipper replaced it with pieces.
};

struct PieceSummary {
  uint32_t primitive;
  Corners corners;
};

struct PassSummary {
  Pass pass;  // Without its draws.
  std::vector<DrawRecord> draws{};
  // Primitives are numbered through all draws. These are the numbers of each draw's first, and one past the
  // last.
  std::vector<uint32_t> first_primitives{};
  std::vector<PrimitiveSummary> primitives{};
  std::vector<PieceSummary> pieces{};
};

struct PixelSummary {
  uint32_t covered = 0;  // Fragments that the rasterizer gave,
  uint32_t passed = 0;   // and those of them that passed every test.
  uint8_t samples = 0;   // A bit for each sample that any of the former covered.
  uint8_t stencil = 0;   // At sample 0, at the end.
  float depth = 1;       // The nearest sample's, at the end.
  // The last fragment that was coloured: its colour before blending, its pass and its primitive.
  Rgba8 shaded{};
  int pass = -1, primitive = -1;
};

// A primitive counts as visible if it shows at the end of its own pass.
struct FrameRecord {
  int width = 0, height = 0, samples = 0;
  std::vector<PassSummary> passes{};
  std::vector<PixelSummary> pixels{};  // Row after row.
};

// One pixel.

struct SampleState {
  Rgba8 color{};  // As it is stored: premultiplied.
  float depth = 1;
  uint8_t stencil = 0;
};

// How far a sample of a fragment came. Tests are in this order.
enum class SampleFate : uint8_t { kUncovered, kScissored, kStippled, kAlpha, kStencil, kDepth, kPassed };

struct SampleRecord {
  SampleFate fate = SampleFate::kUncovered;
  float depth = 0;  // The fragment's, if it came to the stencil or depth test.
  // For a fragment that waits to be sorted, the colours are those around its own turn.
  SampleState before{}, after{};
  std::optional<StencilOp> stencil_op{};  // The one that was done.
  // The source's and the destination's, for a Blending.
  std::optional<std::array<Float4, 2>> blend_factors{};
  int turn = -1;  // For a sorted fragment, its place among all that this pass blended here, from far to near.
};

struct FragmentRecord {
  uint32_t draw = 0;                              // Its place in PixelPass::draws.
  uint32_t primitive = 0;                         // Its index in the mesh.
  PrimitiveKind kind = PrimitiveKind::kTriangle;  // As it is rasterized.
  bool piece = false;  // Whether the corners are those of a piece that was cut from it.
  bool back = false;
  bool sorted = false;
  Corners corners{};
  std::optional<std::array<EdgeValues, 3>> edges{};  // For triangles, with TriangleLoop::kBlocks.
  Comparison depth_test = Comparison::kLess;         // After the pass's rules.
  std::optional<int> stipple_bit{};                  // The bit of the pattern that the pixel takes.
  std::vector<SampleRecord> samples{};
  // Also for a fragment that fails the stencil or depth test, to show what it would have been. Unset for one
  // that the rasterizer, scissor box or stipple drops, and if the draw has no use for colours.
  std::optional<ShadingRecord> shading{};
};

struct PixelPass {
  Pass pass;                        // Without its draws.
  std::vector<DrawRecord> draws{};  // Those that the fragments name.
  std::vector<SampleState> before{},
      after{};                              // For each sample: once it is cleared or loaded, and at the end.
  std::vector<FragmentRecord> fragments{};  // In the order they arrived.
  // Triangles that face the right way and whose bounding box reaches the pixel, but that cover none of its
  // samples.
  std::vector<FragmentRecord> misses{};
  Rgba8 resolved{};  // The picture's pixel after this pass.
};

struct PixelRecord {
  int x = 0, y = 0;
  std::vector<PixelPass> passes{};
};

// One primitive.

struct CornerRecord {
  uint32_t vertex = 0;
  // The stages go from object to clip space with one matrix. The two between are from its factors.
  Vec3 object, world, eye;
  Float4 clip{};
  float inverse_w = 0;
  Float3 ndc{}, window{};
  Outcode outcode = 0;                // Against the view and the user's planes.
  std::vector<LightRecord> lights{};  // With Gouraud shading, for its front.
};

struct PrimitivePass {
  Pass pass;  // Without its draws.
  DrawRecord draw{};
  uint32_t primitive = 0;
  std::array<Float4, 4> object_to_clip{};  // By rows.
  std::vector<CornerRecord> corners{};
  Float3 cut_limits{};  // Of x / w, y / w and z / w. A guard band widens the first two.
  ClipSteps clip_steps{};
  std::vector<Corners> pieces{};  // None if it was not cut.
  // Of it or its pieces, in square pixels; positive if clockwise as seen.
  std::optional<double> twice_area{};
  bool back = false;
  LineWalk walk{};  // For a line that is one pixel wide, at sample 0.
  uint64_t samples_covered = 0, samples_passed = 0, samples_visible = 0;
  Fate fate = Fate::kDegenerate;
};

// One entry for each time that it was drawn.
struct PrimitiveRecord {
  std::vector<PrimitivePass> passes{};
};

}  // namespace rastrum
