#pragma once

#include <optional>
#include <vector>

#include <rastrum/clip/clip_volume.h>
#include <rastrum/pipeline/fog.h>
#include <rastrum/pipeline/options.h>
#include <rastrum/pipeline/state/rules.h>
#include <rastrum/raster/grid.h>

namespace rastrum {

struct Pass;

// A shadow map, seen from eye space.
struct EyeShadow {
  int side = 0, stride = 0;
  bool all_around = false, filtered = true;
  std::array<const float*, 6> faces{};
  std::array<Float4, 3> to_light{};  // To the one face's eye space, or to the world's axes around the light.
  std::array<Float4, 4> to_map{};    // From a face's eye space to (column, row, depth, 1) times w.
  float normal_offset = 0, light_offset = 0;  // As lengths, where w is 1.
};

// A light in eye space.
struct EyeLight {
  bool directional = true;
  bool spot = false;
  Color color{};
  Float3 position{};
  Float3 towards{};  // The unit vector against the way the light travels.
  Float3 attenuation{};
  float cutoff_cosine = 0;
  float rim = 0;  // The cosines over which a spot fades in.
  float exponent = 0;
  float range = 0;     // 0 if it has none.
  float strength = 0;  // Where the light is brightest, its colour is at most 2 to this power.
  const EyeShadow* shadow = nullptr;
};

// From normalised device coordinates to the window.
struct Viewport {
  SubpixelPoint centre, half_size;
  SubpixelPoint limit;  // How far from the centre the rasterizer's range reaches.
  float depth_middle, depth_scale, least_depth, greatest_depth;
};

// What the stages know about a pass.
struct PassState {
  int width = 0, height = 0;
  const SamplePattern* pattern = nullptr;
  Algorithms algorithms;
  Rules rules;
  Viewport viewport{};
  // As ClipVolume::limits. What reaches beyond is cut; the rasterizer deals with the rest.
  Float3 guard_band{};
  // The picture's pixels in the viewport, in the scissor box, and in both.
  PixelBox in_viewport{}, in_scissor{}, drawn{};
  bool bounded = false;  // Whether coverage must be cut to those.
  Color ambient{};
  std::vector<EyeLight> lights;
  std::vector<EyeShadow> shadows;
  std::vector<StepLight> step_lights;
  std::optional<Fog> fog;
  // For a usual perspective projection, eye-space (x, y, z) is w times (x_slope * X + x_start, ..., -1), at
  // pixel (X, Y).
  struct Rays {
    float x_slope, x_start, y_slope, y_start;
  };
  std::optional<Rays> rays;

  // `samples` has a pattern. Throws Error for a viewport out of range, or a shadow map that was never aimed.
  void prepare(const Pass& pass, int picture_width, int picture_height, int samples,
               const Algorithms& chosen);

  // The view and so many subpixels more: a line outside it can still cover samples.
  Float3 view_and(int reach) const {
    return {1 + static_cast<float>(reach) / static_cast<float>(viewport.half_size.x),
            1 + static_cast<float>(reach) / static_cast<float>(viewport.half_size.y), 1};
  }

  int tile_columns() const { return divide_up(width, kTileWidth); }
  int tile_count() const { return tile_columns() * divide_up(height, kTileHeight); }
  TileArea tile_area(int tile) const;
};

}  // namespace rastrum
