#pragma once

// What the manual's fragments of C++ take for granted: the headers that their pages name, and a few
// variables.

#include <rastrum/math/curves/curve.h>
#include <rastrum/pipeline/image/file.h>
#include <rastrum/pipeline/image/png.h>
#include <rastrum/pipeline/renderer.h>
#include <rastrum/raster/coverage.h>
#include <rastrum/scenes/graph/pass_builder.h>
#include <rastrum/scenes/load.h>
#include <rastrum/scenes/motion/animation.h>
#include <rastrum/scenes/motion/film/film.h>
#include <rastrum/scenes/motion/journey.h>
#include <rastrum/scenes/motion/moment.h>
#include <rastrum/scenes/motion/quaternion.h>
#include <rastrum/scenes/motion/simulation/cloth.h>
#include <rastrum/scenes/motion/simulation/display.h>
#include <rastrum/scenes/motion/track.h>
#include <rastrum/scenes/shapes/sweeps.h>
#include <rastrum/scenes/techniques/painter.h>
#include <rastrum/scenes/techniques/techniques.h>

namespace rastrum::docs {

inline Assets assets;
inline Scene scene = load_scene("farm.json", assets);
inline Image image(64, 64);
inline Framebuffer framebuffer(64, 64);
inline Renderer renderer;
inline Pass first, second;
inline Material material;

class MyLineLoop : public CoverageLoop {
  int cover(const SnappedPrimitives& lines, int /*first*/, const TileArea&, CoverageBatch&) override {
    return lines.count;
  }
};

}  // namespace rastrum::docs
