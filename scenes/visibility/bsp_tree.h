#pragma once

#include <array>
#include <atomic>
#include <optional>

#include <rastrum/scenes/visibility/polygon.h>

namespace rastrum {

// A binary space partition (Fuchs, Kedem and Naylor, 1980). Each node has a plane, which cuts the polygons
// that cross it. What lies on the eye's side of it cannot be hidden by what lies on the other.
class BspTree {
 public:
  static constexpr size_t kMaxCuts = 2'000'000, kMaxComparisons = 400'000'000;

  // Throws Error if the polygons are so tangled that they need more cuts, or comparisons with a plane.
  explicit BspTree(std::vector<Polygon> polygons);

  // The pieces, in an order in which none hides a later one. `eye` is homogeneous: for a parallel projection
  // it is the direction towards the viewer. In one plane, the first to be submitted comes last, and so wins
  // as it does in the z-buffer.
  std::vector<const Polygon*> far_to_near(const Vec4& eye) const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Cell {
    std::vector<Polygon> polygons;  // All that it holds until it is divided, and then those in its plane.
    std::optional<CuttingPlane> plane{};  // None for a single polygon, or for points and lines alone.
    uint32_t front = kNone, back = kNone;
  };

  using Halves = std::array<std::vector<Polygon>, 2>;  // In front, and behind.

  uint32_t add_cell(std::vector<Polygon> polygons);
  Halves divide(Cell& cell, double thickness);

  std::vector<Cell> cells_;
  std::atomic<size_t> cuts_ = 0, comparisons_ = 0;
};

}  // namespace rastrum
