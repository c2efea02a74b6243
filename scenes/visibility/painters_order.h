#pragma once

#include <rastrum/scenes/visibility/runs.h>

namespace rastrum {

// The painter's algorithm: sorts by the depth of the centres, the farthest first. Ties keep their order. It
// cuts nothing, so it is wrong where polygons pierce each other or overlap in a cycle.
std::vector<OrderedPolygon> painters_order(const Pass& pass);

}  // namespace rastrum
