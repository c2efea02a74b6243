#pragma once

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
};

// What a model file holds. Any number of nodes can share it.
struct Model {
  std::string name{};
  std::vector<Part> parts{};
};

}  // namespace rastrum
