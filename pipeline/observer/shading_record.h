#pragma once

// The values that the shading steps had for one fragment. Vectors are in eye space.

#include <optional>
#include <string_view>
#include <vector>

#include <rastrum/math/tuples.h>
#include <rastrum/pipeline/image/image.h>

namespace rastrum {

// One for each of the pass's lights, in order.
struct LightRecord {
  Float3 towards{};  // l.
  float share = 0;   // The spot factor over the attenuation; 0 outside the cone.
  float shadow = 1;  // The part of the light that its shadow map lets by.
  // The point's own in that map, and the nearest texel's.
  std::optional<std::array<float, 2>> shadow_depths{};
  float facing = 0;              // n.l.
  float alignment = 0;           // r.v, or n.h for Blinn-Phong and Cook-Torrance.
  Float3 diffuse{}, specular{};  // What it adds. The classic model leaves out vertex colours.
};

// The 2x2 texels of one level. Nearest filtering gives the first all the weight.
struct Footprint {
  int level = 0;
  int layer = 0;     // A cube map's face, or a solid texture's slice.
  int x = 0, y = 0;  // The lower left texel, from the level's bottom left. At -1 the wrap mode chooses it.
  int width = 0, height = 0;
  Float2 fraction{};              // The weights of the right and of the upper texels.
  std::array<Rgba8, 4> texels{};  // Lower left, lower right, upper left, upper right.
};

struct TextureRecord {
  // "base", "unit", "normal", "metallic_roughness", "occlusion" or "emissive". Units come in order.
  std::string_view role{};
  Float2 uv{};                        // After any matrix; on a cube map, within the face.
  Float2 per_x{}, per_y{};            // Its change from one pixel to the next, if the filter needs that.
  std::optional<Float3> direction{};  // For a cube map.
  std::optional<float> r{};           // For a solid texture.
  float level = 0;                    // The fraction weighs the second level.
  int taps = 1;                       // More with anisotropic filtering. The footprints are the first tap's.
  std::vector<Footprint> footprints{};
  Float4 color{};                    // The filtered texel.
  std::optional<Float4> combined{};  // For a unit, the fragment's colour after it.
};

struct ShadingRecord {
  Float3 window_weights{};  // Barycentric, before perspective correction,
  Float3 weights{};         // and after.
  float w = 0;
  // Where it is lit at the fragment. The normal is the final one.
  std::optional<Float3> position{}, normal{};
  std::optional<Float3> vertex_color{};
  std::vector<TextureRecord> textures{};
  // The sum before any light: ambient and, unless vertex colours are to scale it, emissive.
  std::optional<Float3> ambient{};
  std::vector<LightRecord> lights{};
  // With Gouraud shading, the lights at each corner of the uncut primitive, for its front.
  std::array<std::vector<LightRecord>, 3> corner_lights{};
  // Not yet limited to 1. A physical material has only the first, linear.
  std::optional<Float3> lit{}, shine{};
  Float4 combined{};                // Light, textures and highlight together.
  std::optional<float> coverage{};  // Of a smooth line or point; it scales alpha.
  std::optional<Float4> stepped{};  // After the user's fragment step.
  std::optional<Float2> fog{};      // The depth along the viewing axis, and the weight of the fog's colour.
  Float4 color{};                   // What goes to blending. Not premultiplied.
};

}  // namespace rastrum
