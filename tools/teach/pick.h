#pragma once

#include <rastrum/inspect/shot.h>

namespace rastrum::teach {

// What the data maps hold at one pixel.
struct Pick {
  int object;
  float depth;
};

Pick pick_at(inspect::Shot shot, int x, int y, Renderer& renderer);

}  // namespace rastrum::teach
