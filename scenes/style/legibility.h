#pragma once

#include <rastrum/scenes/graph/scene.h>

namespace rastrum {

// For a model in its studio: sizes points and lines to suit scene.size, and shows the form of what would be a
// flat silhouette, namely black surfaces and points that have neither normals nor colours.
void make_legible(Scene& scene);

}  // namespace rastrum
