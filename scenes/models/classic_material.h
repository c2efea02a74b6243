#pragma once

#include <algorithm>

#include <rastrum/pipeline/material.h>

// Takes over the values of the Phong materials that MTL, 3DS, FBX, Collada and their like have.
namespace rastrum {

// NaN becomes `low`.
inline float clamped(double value, double low, double high) {
  return static_cast<float>(value > low ? std::min(value, high) : low);
}

inline Color to_color(const double* rgb, double scale = 1) {
  return {clamped(rgb[0] * scale, 0, 1), clamped(rgb[1] * scale, 0, 1), clamped(rgb[2] * scale, 0, 1)};
}

// Exporters write a matt surface as a full highlight with a tiny exponent, which would bleach all of it.
inline void set_highlight(const Color& specular, double exponent, Material& material) {
  constexpr double kBroadestHighlight = 10;
  const float strength = clamped(exponent / kBroadestHighlight, 0, 1);
  material.specular = {specular[0] * strength, specular[1] * strength, specular[2] * strength};
  material.shininess = clamped(exponent, 1, 1000);
}

inline void set_opacity(double opacity, Material& material) {
  material.opacity = clamped(opacity, 0, 1);
  if (material.opacity < 1) material.blend = Blend::kAlpha;
}

}  // namespace rastrum
