#pragma once

#include <rastrum/pipeline/image/file.h>
#include <rastrum/scenes/maps/data_maps.h>

namespace rastrum {

enum class MapKind { kDepth, kNormals, kObjectIds, kFaceIds };

// The exact values, as a NumPy file.
Bytes map_as_npy(const DataMaps& maps, MapKind kind);

// For looking at. Depth runs from white at its least to dark grey at its greatest, a normal's x, y and z are
// red, green and blue, and each id has a colour. Empty pixels are black.
Image map_as_picture(const DataMaps& maps, MapKind kind);

}  // namespace rastrum
