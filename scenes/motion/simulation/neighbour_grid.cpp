#include <algorithm>
#include <cmath>

#include <tbb/parallel_for.h>

#include <rastrum/scenes/motion/simulation/neighbour_grid.h>
#include <rastrum/scenes/survey/grouping.h>

namespace rastrum {

NeighbourGrid::NeighbourGrid(const Bodies& bodies, double reach)
    : squared_reach_(static_cast<float>(reach * reach)), entries_(bodies.size()) {
  while (size_t{1} << 3 * bits_ < bodies.size()) ++bits_;
  std::vector<uint32_t> cells(bodies.size());
  tbb::parallel_for(size_t{0}, bodies.size(), [&](size_t i) {
    const auto along = [&](int axis) {
      const double cell = std::floor(bodies.positions[axis][i] / reach);
      return static_cast<uint32_t>(std::abs(cell) < 0x1p62 ? static_cast<int64_t>(cell) : 0);
    };
    cells[i] = cell_at(along(0), along(1), along(2));
  });
  Grouping by_cell(cells, size_t{1} << 3 * bits_);
  tbb::parallel_for(size_t{0}, bodies.size(), [&](size_t place) {
    const uint32_t i = by_cell.places[place];
    entries_[place] = {narrowed(bodies[i].position), narrowed(bodies[i].velocity), i, cells[i]};
  });
  starts_ = std::move(by_cell.starts);
}

// Whether a body is within reach cannot be predicted, so no branch depends on it.
size_t NeighbourGrid::find_near(const Entry& own, Found& found) const {
  size_t count = 0;
  const auto scan = [&](uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; ++i) {
      found[count] = i;
      count += int{squared_length(offset_between(own, entries_[i])) < squared_reach_} &
               int{entries_[i].body != own.body};
    }
  };
  const uint32_t x = own.cell, y = own.cell >> bits_, z = own.cell >> 2 * bits_;
  for (uint32_t row = 0; row < 9; ++row) {
    const auto along = [&](uint32_t at) { return cell_at(at, y + row % 3 - 1, z + row / 3 - 1); };
    const uint32_t left = along(x - 1), right = along(x + 1);
    if (left < right && starts_[right + 1] - starts_[left] <= kMostPerCell) {
      scan(starts_[left], starts_[right + 1]);
      continue;
    }
    for (const uint32_t cell : {left, along(x), right})
      scan(starts_[cell], std::min(starts_[cell + 1], starts_[cell] + kMostPerCell));
  }
  return count;
}

}  // namespace rastrum
