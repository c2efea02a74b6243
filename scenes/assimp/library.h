#pragma once

#include <string>

#include <assimp/cimport.h>
#include <assimp/material.h>

namespace rastrum {

// The functions of assimp's C interface that we call. Linking the library would slow every start of the
// program, so it is loaded when a model first needs it.
struct AssimpLibrary {
  // Throws an Error that starts with `model` if the library is not installed.
  static const AssimpLibrary& get(const std::string& model);

  decltype(&aiImportFileEx) import_file;
  decltype(&aiReleaseImport) release_import;
  decltype(&aiGetErrorString) last_error;
  decltype(&aiGetMaterialFloatArray) material_numbers;
  decltype(&aiGetMaterialString) material_string;
  decltype(&aiGetMaterialTexture) material_texture;
};

}  // namespace rastrum
