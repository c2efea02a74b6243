#pragma once

#include <rastrum/inspect/common/algorithm_names.h>
#include <rastrum/inspect/common/catalog.h>
#include <rastrum/scenes/graph/camera.h>

namespace rastrum::inspect {

// All that there is to tell about a primitive.
struct Journey {
  Source source;
  std::vector<PrimitivePass> passes;  // None if it was never submitted.
  Algorithms algorithms;

  // The pass in which it came furthest, or null.
  const PrimitivePass* best_pass() const;
  // Its fate in a sentence.
  std::string why() const;
  std::string_view clipper() const;
  bool is_clipped_by(LineClipper line_clipper) const;
};

// Its fate in one pass, and the cause.
std::string fate_sentence(const PrimitivePass& pass);

// Whether the corner has normalised device coordinates and a place in the window.
bool is_projected(const CornerRecord& corner, const PrimitivePass& pass);

std::string journey_text(const Journey& journey, PictureSize size);
std::string journey_json(const Journey& journey, PictureSize size);

inline Rectangle viewport_of(const Pass& pass, PictureSize size) {
  return pass.viewport.value_or(Rectangle{0, 0, size.width, size.height});
}

}  // namespace rastrum::inspect
