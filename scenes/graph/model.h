#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <rastrum/pipeline/material.h>
#include <rastrum/pipeline/mesh/mesh.h>

namespace rastrum {

struct NamedMaterial : Material {
  std::string name{};
};

struct Part {
  std::shared_ptr<const Mesh> mesh{};
  NamedMaterial material{};
  // For each primitive, the number of its face in the file: a polygon's triangles share one. Lines and points
  // are counted apart from faces. If it is empty, each primitive's number is its index.
  std::vector<uint32_t> face_numbers{};

  uint32_t face_number(uint32_t primitive) const {
    return face_numbers.empty() ? primitive : face_numbers[primitive];
  }
};

enum class Axis { kX, kY, kZ };

// What a model file holds. Any number of nodes can share it.
struct Model {
  std::string name{};
  std::vector<Part> parts{};
  Axis up = Axis::kY;  // By the file's word or its format's custom. The geometry is not turned.
};

}  // namespace rastrum
