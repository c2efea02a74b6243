#pragma once

#include <rastrum/pipeline/material.h>

namespace rastrum {

// Fades surfaces to a colour with their depth along the viewing axis.
struct Fog {
  enum class Mode { kLinear, kExp, kExp2 };

  Mode mode = Mode::kLinear;
  Color color{0, 0, 0};
  float start = 0, end = 1;  // For kLinear.
  float density = 1;         // For kExp and kExp2.
};

}  // namespace rastrum
