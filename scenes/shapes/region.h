#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rastrum/math/tuples.h>

namespace rastrum::shapes {

// Places in a list of points. The last is joined to the first.
using Loop = std::vector<uint32_t>;

struct RegionOptions {
  // Without holes, loops of up to this many corners are cut by their ears. That gives fatter triangles, but
  // can take n^2 steps in place of n log n.
  size_t most_for_ears = 128;
  // An edge that is no longer along either axis may point the wrong way. It gets a sliver of its own.
  double rounding = 0;
};

// Cuts what the loops enclose in the xy plane into triangles. Outlines run counter-clockwise, and holes
// clockwise. Whatever the loops are, the triangles' edges that do not cancel each other are exactly theirs.
std::vector<uint32_t> cut_region(std::span<const Double3> points, std::vector<Loop> loops,
                                 const RegionOptions& options = {});

}  // namespace rastrum::shapes
