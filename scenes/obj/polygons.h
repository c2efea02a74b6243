#pragma once

#include <rastrum/scenes/obj/obj_file.h>

namespace rastrum {

// Replaces the corners of every polygon with those of its triangles.
void triangulate_polygons(ObjFile& file);

}  // namespace rastrum
