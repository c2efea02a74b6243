#include <algorithm>
#include <atomic>
#include <limits>
#include <mutex>
#include <optional>

#include <fmt/format.h>
#include <tbb/task_arena.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/mesh/clusters.h>
#include <rastrum/pipeline/mesh/fold.h>
#include <rastrum/pipeline/mesh/mesh.h>
#include <rastrum/pipeline/mesh/normals.h>
#include <rastrum/pipeline/mesh/topology.h>

namespace rastrum {
namespace {

void validate(const MeshData& data) {
  const size_t vertices = data.positions.size();
  for_each_attribute([&](const char* name, auto member) {
    const size_t rows = (data.*member).size();
    if (rows != 0 && rows != vertices)
      throw Error(fmt::format("the mesh has {} positions but {} {}", vertices, rows, name));
  });
  const auto greater = [](uint32_t a, uint32_t b) { return std::max(a, b); };
  const auto add = [](uint32_t& most, uint32_t index) { most = std::max(most, index); };
  const uint32_t highest = fold(data.indices, uint32_t{0}, add, greater);
  if (!data.indices.empty() && highest >= vertices) {
    throw Error(fmt::format("index {} is out of range: the mesh has {} positions", highest, vertices));
  }
}

Mesh::Bounds bounds_of(const MeshData& data) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  using Box = std::array<Float3, 2>;
  const auto merge = [](Box a, const Box& b) {
    for (int axis = 0; axis < 3; ++axis) {
      a[0][axis] = std::min(a[0][axis], b[0][axis]);
      a[1][axis] = std::max(a[1][axis], b[1][axis]);
    }
    return a;
  };
  const auto add = [&](Box& box, const Float3& position) {
    if (is_finite(position)) box = merge(box, {position, position});
  };
  const Box empty{{{kInfinity, kInfinity, kInfinity}, {-kInfinity, -kInfinity, -kInfinity}}};
  const auto [low, high] = fold(data.positions, empty, add, merge);
  Mesh::Bounds bounds{};
  for (int axis = 0; axis < 3; ++axis) {
    bounds.low[axis] = low[axis] + data.origin[axis];
    bounds.high[axis] = high[axis] + data.origin[axis];
  }
  return bounds;
}

}  // namespace

struct Mesh::Cache {
  std::array<std::once_flag, 2> once;
  std::array<std::atomic<const ClusterSet*>, 2> ready{};
  std::array<std::optional<ClusterSet>, 2> clusters;
};

Mesh::Mesh(MeshData data) : data_(std::move(data)), cache_(std::make_unique<Cache>()) {
  validate(data_);
  convert_to_list(data_);
  if (data_.topology == Topology::kTriangles && data_.normals.empty() && !data_.indices.empty())
    add_normals(data_);
  bounds_ = bounds_of(data_);
}

Mesh::Mesh(Mesh&&) noexcept = default;
Mesh& Mesh::operator=(Mesh&&) noexcept = default;
Mesh::~Mesh() = default;

size_t Mesh::primitive_count() const { return data_.indices.size() / corners_per_primitive(data_.topology); }

const ClusterSet& Mesh::clusters(PrimitiveOrder order) const {
  const auto slot = static_cast<size_t>(order);
  if (const ClusterSet* ready = cache_->ready[slot].load(std::memory_order_acquire)) return *ready;
  // Where the order is free, clusters that were already built in the list's order will do.
  const auto in_order = static_cast<size_t>(PrimitiveOrder::kAsSubmitted);
  if (const ClusterSet* ready = cache_->ready[in_order].load(std::memory_order_acquire)) return *ready;
  std::call_once(cache_->once[slot], [&] {
    // Isolated, or this thread could pick up a task that waits for these very clusters.
    tbb::this_task_arena::isolate(
        [&] { cache_->ready[slot] = &cache_->clusters[slot].emplace(*this, order); });
  });
  return *cache_->ready[slot];
}

}  // namespace rastrum
