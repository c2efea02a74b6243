#pragma once

#include <memory>

#include <rastrum/scenes/gltf/document.h>
#include <rastrum/scenes/gltf/elements.h>

namespace draco {
class Mesh;
}

namespace rastrum::gltf {

// The geometry of a primitive that has the Draco extension.
class DracoMesh {
 public:
  // Throws Error if it cannot be decoded.
  DracoMesh(const Document& document, const JsonValue& extension);
  ~DracoMesh();

  // A list of triangles.
  std::vector<uint32_t> indices() const;
  // A row per vertex, in `storage`, or nothing if that attribute is not compressed.
  std::optional<Elements> attribute(std::string_view name, std::vector<char>& storage) const;

 private:
  JsonValue extension_;
  std::unique_ptr<draco::Mesh> mesh_;
};

}  // namespace rastrum::gltf
