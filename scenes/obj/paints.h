#pragma once

#include <vector>

#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/models/model_data.h>
#include <rastrum/scenes/obj/obj_file.h>

namespace rastrum {

struct PaintRequest {
  ObjFile::Name material;  // An empty name is no material.
  bool has_uvs;            // Without them, the material's texture is left out.
};

// Returns a paint for each of `requests`, from the `mtllib` statements of the OBJ file `model`, with its
// textures loaded. A library, material or texture that is missing costs one warning; `bare` stands in for a
// material.
std::vector<ModelData::Paint> load_paints(const std::filesystem::path& model,
                                          const std::vector<ObjFile::Name>& libraries,
                                          const std::vector<PaintRequest>& requests, const Material& bare,
                                          Assets& assets);

}  // namespace rastrum
