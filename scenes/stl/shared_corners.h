#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <rastrum/math/tuples.h>

namespace rastrum {

// Fills `corners` with three for each of some triangles, from number `first` on. Any thread may call it.
using CornerSource = std::function<void(size_t first, std::span<Float3> corners)>;

// STL repeats a position for every triangle that meets there. This fills `indices` and returns the positions
// with most repeats removed: those that a small table of recent ones catches, without leaving the cache.
// Making normals welds the rest.
std::vector<Float3> share_corners(size_t triangles, const CornerSource& source,
                                  std::vector<uint32_t>& indices);

}  // namespace rastrum
