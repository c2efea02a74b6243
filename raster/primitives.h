#pragma once

#include <array>
#include <cstdint>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/raster/grid.h>

namespace rastrum {

// The value is the number of corners.
enum class PrimitiveKind { kPoint = 1, kLine = 2, kTriangle = 3 };

inline constexpr int kBatchPrimitives = 128;

// One value per primitive of a batch.
template <class T>
struct alignas(kVectorBytes) PerPrimitive : std::array<T, kBatchPrimitives> {};

// Primitives in window space, inside the guard band. Points and lines repeat their last corner.
struct SnappedPrimitives {
  PrimitiveKind kind = PrimitiveKind::kTriangle;
  int count = 0;
  int point_radius = kHalfPixel;  // Half the side of a point's square, in subpixels.
  std::array<PerPrimitive<int32_t>, 3> x{}, y{};

  SubpixelPoint corner(int primitive, int index) const { return {x[index][primitive], y[index][primitive]}; }

  // How far from its corners, along either axis, a primitive can cover a sample.
  int reach() const {
    return kind == PrimitiveKind::kPoint ? point_radius : kind == PrimitiveKind::kLine ? kHalfPixel : 0;
  }
};

}  // namespace rastrum
