#pragma once

namespace rastrum {

// Ways to find a primitive's samples. All of a kind give the same coverage, at different speeds.
enum class TriangleLoop { kBlocks, kBoundingBox, kScanline };
enum class LineAlgorithm { kBresenham, kDda };

}  // namespace rastrum
