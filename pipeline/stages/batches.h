#pragma once

// What passes from stage to stage:
//
//   Cluster -> VertexProcessor -> VertexBatch -> PrimitiveAssembler -> PrimitiveBatch
//     -> Clipper -> ClipVerdict and, for what it cuts, ClippedBatch
//     -> Rasterizer, set-up -> BinBatch                              (up to here: per cluster, on any thread)
//     -> Rasterizer, coverage -> CoverageBatch and DepthPlanes       (from here on: per tile, on any thread)
//     -> FragmentProcessor -> Tile -> Framebuffer
//
// Batches are structures of arrays, padded to whole SIMD vectors, and small enough to stay in the cache.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include <rastrum/pipeline/stages/draw_state.h>
#include <rastrum/pipeline/stages/pass_state.h>
#include <rastrum/raster/coverage.h>

namespace rastrum {

// A choice among the primitives of a batch.
struct PrimitiveMask {
  std::array<uint64_t, kBatchPrimitives / 64> words{};

  // Primitives 0 to count - 1.
  static PrimitiveMask first(int count) {
    const auto ones = [](int n) { return n >= 64 ? ~uint64_t{0} : n > 0 ? (uint64_t{1} << n) - 1 : 0; };
    return {{ones(count), ones(count - 64)}};
  }

  static PrimitiveMask only(int primitive) {
    PrimitiveMask mask;
    mask.add(primitive);
    return mask;
  }

  // These two take the primitives from `start` to the end of its vector, and ignore what follows.
  uint32_t from(unsigned start) const { return static_cast<uint32_t>(words[start / 64] >> start % 64); }
  void add(unsigned start, uint32_t bits = 1) { words[start / 64] |= uint64_t{bits} << start % 64; }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int word = 0; word < 2; ++word) {
      for (uint64_t left = words[word]; left != 0; left &= left - 1)
        visit(64 * word + std::countr_zero(left));
    }
  }

  bool has(int primitive) const { return (from(primitive) & 1) != 0; }
  bool any() const { return (words[0] | words[1]) != 0; }
  int count() const { return std::popcount(words[0]) + std::popcount(words[1]); }
  PrimitiveMask operator&(const PrimitiveMask& other) const {
    return {{words[0] & other.words[0], words[1] & other.words[1]}};
  }
  PrimitiveMask operator|(const PrimitiveMask& other) const {
    return {{words[0] | other.words[0], words[1] | other.words[1]}};
  }
  PrimitiveMask without(const PrimitiveMask& other) const {
    return {{words[0] & ~other.words[0], words[1] & ~other.words[1]}};
  }
  bool operator==(const PrimitiveMask&) const = default;
};

// Bit i stands for cluster i of a ClusterGroup.
struct ClusterVerdict {
  uint32_t visible;   // The others are surely out of view, or face away.
  uint32_t crossing;  // The others surely need no clipping.
};

template <class T>
struct alignas(kVectorBytes) PerVertex : std::array<T, kBatchVertices> {};

struct VertexBatch {
  int count = 0;
  std::array<PerVertex<float>, 4> clip_position;
  // Window space; meaningful for vertices within the guard band.
  PerVertex<int32_t> x, y;  // In subpixels.
  PerVertex<float> depth;   // From 0 at the near plane to 1 at the far plane.
  PerVertex<float> inv_w;
  // As the draw's AttributeLayout says.
  std::array<PerVertex<float>, AttributeLayout::kMaxPlanes> attributes;
};

// One corner of a primitive, as the clippers take it.
inline ClipVertex clip_vertex(const VertexBatch& vertices, CornerWord primitive, int corner) {
  ClipVertex vertex{};
  for (int i = 0; i < 4; ++i) vertex.position[i] = vertices.clip_position[i][vertex_at(primitive, corner)];
  vertex.weights[corner] = 1;
  return vertex;
}

// Primitives with their corners' window positions at hand.
struct PrimitiveBatch {
  SnappedPrimitives window;
  std::array<PerPrimitive<float>, 3> depth{};
  Float2 depth_offset{};    // As in Material, but finite.
  float front_sign = -1;    // The sign of twice_area() for front faces. Lines and points count as positive.
  float yielding_sign = 0;  // The sign of twice_area() for faces that yield to others in their place, or 0.
  // Byte 3 is still the primitive's number in its PrimitiveList.
  alignas(kVectorBytes) std::array<CornerWord, kBatchPrimitives + kMaxLanes> corners{};

  int count() const { return window.count; }
};

// Primitives in no set are out of view.
struct ClipVerdict {
  PrimitiveMask inside, crossing;
  PrimitiveMask along{};  // Inside too, but they go with the pieces of the others, to stay in order.
};

// Primitives that a stage makes from others.
struct MadePrimitives {
  int count = 0;
  bool back = false;
  std::array<CornerWord, kBatchPrimitives> corners;
  std::array<uint32_t, kBatchPrimitives> originals;

  void clear() {
    count = 0;
    corners.fill(0);
  }
  void add(const std::array<int, 3>& vertices, uint32_t original) {
    corners[count] = corner_word(vertices, count);
    originals[count++] = original;
  }
  PrimitiveList primitives() const { return {count, back, corners.data(), originals.data()}; }
};

// The pieces that clipping leaves, in order, with every attribute. They go on like a cluster of their own.
struct ClippedBatch : MadePrimitives {
  VertexBatch vertices;
};

// The primitives of one batch that may cover samples of one tile.
struct TileShare {
  PrimitiveMask primitives;
  int tile;
  float nearest;                     // No fragment of theirs is nearer. Never negative.
  uint8_t left, top, right, bottom;  // Pixels of the tile that hold them all.

  PixelBox box() const { return {left, top, right, bottom}; }
  // Its part in a band of the tile, which it must reach into.
  TileShare within(const TileArea& band) const {
    return {primitives,
            tile,
            nearest,
            left,
            static_cast<uint8_t>(std::max<int>(top, band.top)),
            right,
            static_cast<uint8_t>(std::min<int>(bottom, band.height - 1))};
  }
  bool has_few_large_primitives() const {
    const int pixels = (right - left) * (bottom - top);
    return pixels >= 1024 && primitives.count() <= 4;
  }
};

using BinBatch = std::vector<TileShare>;

// The depth at the centre of a tile's pixel (x, y) is origin + (per_x * x + per_y * y), but at least
// `nearest`.
struct DepthPlanes {
  PerPrimitive<float> origin, per_x, per_y, nearest;
  int count = 0;
};

}  // namespace rastrum
