#pragma once

#include <cstdint>
#include <vector>

#include <rastrum/pipeline/mesh/mesh.h>

namespace rastrum {

// The indices of a mesh's primitives along a space-filling curve, so that neighbours in the list are near.
std::vector<uint32_t> spatial_order(const Mesh& mesh);

}  // namespace rastrum
