#include <algorithm>
#include <atomic>
#include <numeric>

#include <tbb/task_arena.h>

#include <rastrum/pipeline/mesh/fan.h>
#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/pipeline/mesh/normals.h>

namespace rastrum {
namespace {

template <class Visit>
void for_each_index(size_t count, const Visit& visit) {
  tbb::parallel_for(tbb::blocked_range<size_t>(0, count, 1 << 14), [&](const auto& range) {
    const Visit own = visit;  // What it has captured can then stay in registers.
    for (size_t i = range.begin(), end = range.end(); i < end; ++i) own(i);
  });
}

// Most positions have one normal, which a sum over the triangles gives. Only those on creases need their
// faces gathered into a Fan. A position goes by the number of the first vertex that lies there.
class Smoother {
 public:
  explicit Smoother(MeshData& mesh)
      : mesh_(mesh),
        welded_(weld_positions(mesh.positions)),
        facets_(find_facets(mesh)),
        is_used_(welded_.size(), 0) {}

  std::vector<uint32_t> add_normals() {
    average_faces();
    find_creases();
    std::vector<uint32_t> folded = gather_creased_corners();
    split_fans();
    facets_ = AlignedVector<Facet>();
    renumber();
    return folded;
  }

 private:
  static constexpr size_t kBlock = 4096;  // Positions, or triangles, per task.

  // Each thread adds to its own range of positions, in the triangles' order, so that the sums are always
  // rounded alike.
  void average_faces() {
    const std::vector<std::array<uint32_t, 2>> spans = merge_and_mark_vertices();
    means_.resize(welded_.size());
    const size_t ranges = std::min<size_t>(tbb::this_task_arena::max_concurrency(), spans.size());
    tbb::parallel_for(size_t{0}, ranges, [&](size_t range) {
      const size_t first = means_.size() * range / ranges, end = means_.size() * (range + 1) / ranges;
      std::fill(means_.data() + first, means_.data() + end, Float3{});
      for (size_t block = 0; block < spans.size(); ++block) {
        if (spans[block][1] < first || spans[block][0] >= end) continue;
        for (size_t i = block * kBlock, last = std::min(i + kBlock, facets_.size()); i < last; ++i) {
          const Facet facet = facets_[i];
          for (size_t k = 0; k < 3; ++k) {
            const uint32_t position = position_at(3 * i + k);
            if (position - first >= end - first) continue;
            for (int axis = 0; axis < 3; ++axis)
              means_[position][axis] += facet.weights[k] * facet.normal[axis];
          }
        }
      }
    });
    for_each_index(means_.size(), [&](size_t i) {
      if (welded_[i] == i) means_[i] = direction_of(widen(means_[i]));
    });
  }

  // Merges the vertices that differ in nothing, and marks those in use. Returns the lowest and highest
  // position of each block of triangles.
  std::vector<std::array<uint32_t, 2>> merge_and_mark_vertices() {
    bool only_positions = true;
    for_each_attribute([&](const char*, auto rows) { only_positions &= (mesh_.*rows).empty(); });
    std::vector<std::array<uint32_t, 2>> spans(divide_up(facets_.size(), kBlock));
    tbb::parallel_for(size_t{0}, spans.size(), [&](size_t block) {
      const uint32_t* welded = welded_.data();
      uint8_t* is_used = is_used_.data();
      uint32_t low = UINT32_MAX, high = 0;
      const size_t count = std::min(kBlock, facets_.size() - block * kBlock);
      for (uint32_t& vertex : std::span(&mesh_.indices[3 * block * kBlock], 3 * count)) {
        const uint32_t position = welded[vertex];
        low = std::min(low, position);
        high = std::max(high, position);
        if (only_positions) vertex = position;
        std::atomic_ref(is_used[vertex]).store(1, std::memory_order_relaxed);
      }
      spans[block] = {low, high};
    });
    return spans;
  }

  // If every face at a position is within half the crease angle of their mean, no two are a crease apart.
  void find_creases() {
    const auto least = static_cast<float>(cos_degrees(kCreaseAngle / 2));
    is_creased_.assign(welded_.size(), 0);
    // Plain pointers, since the compiler must assume that storing a byte changes any vector.
    const Facet* facets = facets_.data();
    const Float3* means = means_.data();
    const uint32_t *indices = mesh_.indices.data(), *welded = welded_.data();
    for_each_index(facets_.size(), [=, is_creased = is_creased_.data()](size_t i) {
      const auto [x, y, z] = facets[i].normal;
      for (size_t corner = 0; corner < 3; ++corner) {
        const uint32_t position = welded[indices[3 * i + corner]];
        const Float3& mean = means[position];
        if (x * mean[0] + y * mean[1] + z * mean[2] > least) continue;
        std::atomic_ref(is_creased[position]).store(1, std::memory_order_relaxed);
      }
    });
  }

  // A counting sort by position. Returns the triangles that have all their corners on creases.
  std::vector<uint32_t> gather_creased_corners() {
    const bool has_creases = std::ranges::count(is_creased_, 1) > 0;
    std::vector<std::vector<uint32_t>> found(has_creases ? divide_up(facets_.size(), kBlock) : 0);
    tbb::parallel_for(size_t{0}, found.size(), [&](size_t block) {
      const size_t end = std::min(3 * (block + 1) * kBlock, mesh_.indices.size());
      for (size_t corner = 3 * block * kBlock; corner < end; ++corner) {
        if (is_creased_[position_at(corner)] != 0) found[block].push_back(corner);
      }
    });
    std::vector<uint32_t> folded;
    starts_.assign(welded_.size() + 2, 0);
    for (const std::vector<uint32_t>& corners : found) {
      for (size_t i = 0; i < corners.size(); ++i) {
        ++starts_[position_at(corners[i]) + 2];
        if (i >= 2 && corners[i] % 3 == 2 && corners[i - 2] + 2 == corners[i])
          folded.push_back(corners[i] / 3);
      }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    corners_.resize(starts_.back());
    for (const std::vector<uint32_t>& corners : found) {
      for (const uint32_t corner : corners) corners_[starts_[position_at(corner) + 1]++] = corner;
    }
    return folded;
  }

  // Each block of old vertices gets a list of new ones.
  void split_fans() {
    blocks_.resize(divide_up(welded_.size(), kBlock));
    place_of_vertex_.resize(welded_.size());
    place_of_corner_.resize(corners_.size());
    tbb::parallel_for(size_t{0}, blocks_.size(), [&](size_t block) {
      Fan fan(mesh_, welded_, facets_);
      std::vector<NewVertex> vertices;
      vertices.reserve(kBlock);
      for (uint32_t i = block * kBlock; i < block_end(block); ++i) {
        place_of_vertex_[i] = vertices.size();
        if (starts_[i] < starts_[i + 1]) {
          fan.split({&corners_[starts_[i]], starts_[i + 1] - starts_[i]}, vertices,
                    &place_of_corner_[starts_[i]]);
        } else if (is_used_[i] != 0 && is_creased_[welded_[i]] == 0) {
          vertices.push_back({i, means_[welded_[i]]});
        }
      }
      blocks_[block] = vertices;  // A copy has no spare room.
    });
  }

  void renumber() {
    std::vector<size_t> firsts{0};
    for (const auto& block : blocks_) firsts.push_back(firsts.back() + block.size());
    MeshData result{.indices = std::move(mesh_.indices), .origin = mesh_.origin};
    for_each_index(result.indices.size(), [&](size_t corner) {
      uint32_t& vertex = result.indices[corner];
      vertex = firsts[vertex / kBlock] + place_of_vertex_[vertex];
    });
    resize_large(result.positions, firsts.back());
    resize_large(result.normals, firsts.back());
    for_each_attribute([&](const char*, auto rows) {
      if (!(mesh_.*rows).empty()) resize_large(result.*rows, firsts.back());
    });
    tbb::parallel_for(size_t{0}, blocks_.size(), [&](size_t block) {
      for (size_t i = starts_[block * kBlock]; i < starts_[block_end(block)]; ++i) {
        result.indices[corners_[i]] = firsts[block] + place_of_corner_[i];
      }
      const auto copy = [&](auto rows) {
        size_t i = firsts[block];
        for (const NewVertex& vertex : blocks_[block]) (result.*rows)[i++] = (mesh_.*rows)[vertex.source];
      };
      copy(&MeshData::positions);
      for_each_attribute([&](const char*, auto rows) {
        if (!(mesh_.*rows).empty()) copy(rows);
      });
      std::ranges::transform(blocks_[block], result.normals.data() + firsts[block], &NewVertex::normal);
    });
    mesh_ = std::move(result);
  }

  uint32_t position_at(size_t corner) const { return welded_[mesh_.indices[corner]]; }
  size_t block_end(size_t block) const { return std::min((block + 1) * kBlock, welded_.size()); }

  MeshData& mesh_;
  Welding welded_;
  AlignedVector<Facet> facets_;
  AlignedVector<uint8_t> is_used_;            // Per vertex.
  AlignedVector<Float3> means_;               // Per position.
  AlignedVector<uint8_t> is_creased_;         // Per position.
  AlignedVector<uint32_t> corners_, starts_;  // The corners on creases, and where each position's start.
  std::vector<std::vector<NewVertex>> blocks_;
  AlignedVector<uint32_t> place_of_vertex_, place_of_corner_;  // Within a block's new vertices.
};

}  // namespace

std::vector<uint32_t> add_normals(MeshData& triangles) { return Smoother(triangles).add_normals(); }

}  // namespace rastrum
