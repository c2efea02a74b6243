#include <algorithm>

#include <Eigen/Geometry>

#include <rastrum/scenes/visibility/runs.h>

namespace rastrum {
namespace {

constexpr int kRunGridSide = 128;

std::optional<OrderedPolygon::Cells> cells_under(const Polygon& polygon, const Pass& pass) {
  const Material& material = *pass.draws[polygon.draw].material;
  if (polygon.corners.size() < 3 || material.polygon_mode != PolygonMode::kFill || material.vertex_step)
    return {};
  Eigen::AlignedBox2d box;
  for (const Polygon::Corner& corner : polygon.corners) {
    const Vec4 clip = pass.projection * corner.position.homogeneous();
    if (!(clip.w() > 0 && clip.allFinite())) return {};
    box.extend(clip.head<2>() / clip.w());
  }
  constexpr double kSnapping = 0.25;  // Of a cell, in a viewport of one pixel.
  const auto cell = [](double ndc, double margin) {
    return static_cast<uint8_t>(std::clamp((ndc + 1) * kRunGridSide / 2 + margin, 0.0, kRunGridSide - 1.0));
  };
  return OrderedPolygon::Cells{cell(box.min().x(), -kSnapping), cell(box.min().y(), -kSnapping),
                               cell(box.max().x(), kSnapping), cell(box.max().y(), kSnapping)};
}

}  // namespace

OrderedPolygon OrderedPolygon::of(const Polygon& polygon, const Pass& pass) {
  return {polygon.draw, polygon.primitive, pass.draws.size() > 1 ? cells_under(polygon, pass) : std::nullopt,
          polygon.is_whole ? nullptr : &polygon};
}

std::vector<PolygonRun> gather_runs(std::span<const OrderedPolygon> order, size_t draw_count) {
  constexpr size_t kLongOrder = 1000;
  std::vector<PolygonRun> runs;
  // The last run of each draw, and in each cell, counted from 1. No polygon may pass the barrier.
  std::vector<uint32_t> of_draw(draw_count), of_cell(kRunGridSide * kRunGridSide);
  uint32_t barrier = 1;
  for (const OrderedPolygon& polygon : order) {
    const OrderedPolygon::Cells* box = polygon.cells && order.size() > kLongOrder ? &*polygon.cells : nullptr;
    const auto for_each_cell = [&](const auto& visit) {
      for (int y = box->top; y <= box->bottom; ++y) {
        for (int x = box->left; x <= box->right; ++x) visit(of_cell[y * kRunGridSide + x]);
      }
    };
    uint32_t earliest = box ? barrier : std::max<uint32_t>(runs.size(), 1);
    if (box) for_each_cell([&](uint32_t last) { earliest = std::max(earliest, last); });

    uint32_t& run = of_draw[polygon.draw];
    if (run < earliest) {
      runs.emplace_back();
      run = runs.size();
    }
    runs[run - 1].push_back(polygon);
    if (box) {
      for_each_cell([&](uint32_t& last) { last = run; });
    } else {
      barrier = run;
    }
  }
  return runs;
}

}  // namespace rastrum
