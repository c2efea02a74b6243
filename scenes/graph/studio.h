#pragma once

#include <rastrum/scenes/graph/scene.h>

namespace rastrum {

// For the surfaces of a model that have no material: two-sided, and the colour of pale clay.
Material studio_material();

// A scene that shows any model well, with a background and lights that follow the camera, unless the model
// has lights of its own. Its cameras, if any, are the model's.
Scene studio_scene(Model model);

}  // namespace rastrum
