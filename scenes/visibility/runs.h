#pragma once

#include <optional>
#include <span>

#include <rastrum/pipeline/pass.h>
#include <rastrum/scenes/visibility/polygon.h>

namespace rastrum {

// All that it takes to draw a polygon. One that is not whole must outlive it.
struct OrderedPolygon {
  // Those of a grid over the viewport.
  struct Cells {
    uint8_t left, top, right, bottom;
  };

  static OrderedPolygon of(const Polygon& polygon, const Pass& pass);

  uint32_t draw, primitive;
  std::optional<Cells> cells;  // That it may touch, if that is plain to see.
  const Polygon* piece;        // Null for a whole primitive.
};

// Polygons of one draw, in order.
using PolygonRun = std::vector<OrderedPolygon>;

// Cuts an order into runs that give its picture. Each costs a draw, so in a long order a polygon may move up
// to an earlier run, past polygons that it cannot overlap in the picture.
std::vector<PolygonRun> gather_runs(std::span<const OrderedPolygon> order, size_t draw_count);

}  // namespace rastrum
