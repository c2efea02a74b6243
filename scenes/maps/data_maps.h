#pragma once

#include <rastrum/pipeline/renderer.h>
#include <rastrum/scenes/graph/scene.h>

namespace rastrum {

// What lies nearest at the centre of each pixel, row by row from the top.
struct DataMaps {
  PictureSize size;
  AlignedVector<float> depths{};     // Along the viewing axis, or 0 where there is nothing.
  AlignedVector<float> normals{};    // Three to a pixel: of unit length and in world space, or 0.
  AlignedVector<int32_t> objects{};  // Counted in the order of for_each_object(), or -1.
  AlignedVector<int32_t> faces{};    // Part::face_number(), or -1.
};

// Blended surfaces count as solid, and cut-outs stay cut out. Throws Error if there is no such camera.
DataMaps draw_data_maps(const Scene& scene, size_t camera_index, Renderer& renderer);

}  // namespace rastrum
