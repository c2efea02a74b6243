#pragma once

#include <rastrum/scenes/graph/scene.h>

namespace rastrum {

// Where a camera stands as seen from its subject, in degrees. Azimuth 0 is the front, which is +z if +y is up
// and -y if +z is, and azimuth 90 is then on +x.
struct Viewpoint {
  double azimuth = 35, elevation = 22;  // A three-quarter view.
  Camera::Projection projection = Camera::Projection::kPerspective;
};

// A camera that fills a picture of scene.size with the whole scene, with scene.up upwards.
Camera framing_camera(const Scene& scene, const Viewpoint& viewpoint = {});

// Cameras that go once round the scene from `start`, in equal steps. All aim at its centre from one distance,
// at which the whole scene stays in every picture.
std::vector<Camera> turntable_cameras(const Scene& scene, const Viewpoint& start, int count);

// The box around the scene's finite vertices, in world space, if there are any.
std::optional<Mesh::Bounds> bounds_of(const Scene& scene);

}  // namespace rastrum
