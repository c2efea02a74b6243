#pragma once

#include <string>

#include <rastrum/pipeline/mesh/mesh_data.h>

namespace rastrum::bench {

// An OBJ file of an indexed list of points, lines or triangles.
std::string obj_text(const MeshData& mesh);

}  // namespace rastrum::bench
