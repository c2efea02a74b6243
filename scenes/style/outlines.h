#pragma once

#include <rastrum/scenes/graph/scene.h>

namespace rastrum {

enum class Outlines { kWireframe, kOverShading };

// The scene with a line along each edge of each face, either in place of the faces or on top of them.
Scene with_outlines(Scene scene, Outlines kind);

}  // namespace rastrum
