#pragma once

#include <rastrum/scenes/graph/scene.h>

namespace rastrum {

// Where a camera stands as seen from its subject, in degrees. Azimuth 0 is on +z and 90 on +x.
struct Viewpoint {
  double azimuth = 35, elevation = 22;  // A three-quarter view.
};

// A perspective camera, with +y up, that fills a picture of scene.size with the whole scene.
Camera framing_camera(const Scene& scene, const Viewpoint& viewpoint = {});

}  // namespace rastrum
