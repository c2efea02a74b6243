#pragma once

#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/models/model_data.h>

namespace rastrum {

// Whether an extension, in lower case and with its dot, is that of a format that we leave to assimp. Those
// that other kinds of file have too, such as ".xml" and ".raw", are not.
inline bool is_assimp_extension(const std::string& extension) {
  constexpr std::string_view kExtensions =
      " .3d .3ds .3mf .ac .ac3d .acc .amf .ase .b3d .blend .bvh .cob .csm .dae .dxf .fbx .hmp .ifc .ifczip"
      " .iqm .irr .irrmesh .lwo .lws .lxo .md2 .md3 .md5mesh .mdc .mdl .mesh .ms3d .ndo .nff .off .ogex .pmx"
      " .q3o .q3s .sib .smd .ter .x .x3d .xgl .zae .zgl ";
  return kExtensions.find(' ' + extension + ' ') != std::string_view::npos;
}

// Reads the model that holds `bytes` through assimp. Throws Error if that is not built in or not installed.
ModelData read_with_assimp(Bytes bytes, const std::filesystem::path& file, Assets& assets,
                           const ModelOptions& options);

}  // namespace rastrum
