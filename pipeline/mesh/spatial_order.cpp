#include <algorithm>
#include <array>
#include <numeric>

#include <tbb/parallel_for.h>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/pipeline/mesh/spatial_order.h>
#include <rastrum/pipeline/mesh/topology.h>

namespace rastrum {
namespace {

constexpr int kAxisBits = 10;
constexpr int kCells = 1 << kAxisBits;

// Puts two zero bits after each bit, so that three numbers interleave into a Morton code.
constexpr auto kSpread = [] {
  std::array<uint32_t, kCells> spread{};
  for (uint32_t cell = 1; cell < kCells; ++cell) spread[cell] = spread[cell / 2] << 3 | cell % 2;
  return spread;
}();

struct Keyed {
  uint32_t key, primitive;
};

// Stable, and several times as fast as comparing.
void radix_sort(AlignedVector<Keyed>& items) {
  AlignedVector<Keyed> sorted(items.size());
  for (int shift = 0; shift < 3 * kAxisBits; shift += kAxisBits) {
    std::array<size_t, kCells> starts{};
    for (const Keyed& item : items) ++starts[(item.key >> shift) % kCells];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), size_t{0});
    for (const Keyed& item : items) sorted[starts[(item.key >> shift) % kCells]++] = item;
    items.swap(sorted);
  }
}

}  // namespace

std::vector<uint32_t> spatial_order(const Mesh& mesh) {
  const MeshData& data = mesh.data();
  const size_t corners = corners_per_primitive(data.topology);
  const Mesh::Bounds& box = mesh.bounds();
  const double side =
      std::max({box.high[0] - box.low[0], box.high[1] - box.low[1], box.high[2] - box.low[2]});
  const double cells_per_unit = kCells / side;

  AlignedVector<Keyed> items(mesh.primitive_count());
  tbb::parallel_for(tbb::blocked_range<uint32_t>(0, items.size(), 1 << 14), [&](const auto& range) {
    for (uint32_t primitive = range.begin(); primitive < range.end(); ++primitive) {
      const uint32_t* indices = &data.indices[primitive * corners];
      uint32_t key = 0;
      for (int axis = 0; axis < 3; ++axis) {
        double sum = 0;
        for (size_t k = 0; k < corners; ++k) sum += data.positions[indices[k]][axis];
        const double cell =
            (sum / static_cast<double>(corners) + data.origin[axis] - box.low[axis]) * cells_per_unit;
        key |= kSpread[cell > 0 ? static_cast<int>(std::min(cell, kCells - 1.0)) : 0] << axis;
      }
      items[primitive] = {key, primitive};
    }
  });
  radix_sort(items);

  std::vector<uint32_t> order(items.size());
  std::ranges::transform(items, order.begin(), &Keyed::primitive);
  return order;
}

}  // namespace rastrum
