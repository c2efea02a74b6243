#pragma once

#include <string>

#include <rastrum/scenes/techniques/painter.h>

namespace rastrum::inspect {

// A frame to look into. A copy of a scene shares its meshes and textures.
struct Shot {
  Scene scene;
  size_t camera = 0;
  FrameOptions frame{};  // Its observer is replaced.
  RendererOptions renderer{};
};

// The same facts for people and for programs. The formats are in docs/inspect-json.md.
struct Report {
  std::string text, json;
};

}  // namespace rastrum::inspect
