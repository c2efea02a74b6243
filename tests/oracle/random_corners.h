#pragma once

#include "oracle/coverage.h"
#include "oracle/random.h"

namespace rastrum::test {

// A rectangle of subpixels. Both ends are included.
struct GridBox {
  GridPoint low, high;
};

// A primitive with `count` corners that is likely to touch `view`. Its size is anything from a few subpixels
// to `reach` subpixels each way. Many have corners on coarse grids, level edges or diagonal ones, which
// provoke ties; some are slivers or have no area.
Corners random_corners(Random& random, int count, const GridBox& view, int reach);

}  // namespace rastrum::test
