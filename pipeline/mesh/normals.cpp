#include <algorithm>
#include <atomic>
#include <numeric>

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

  // One thread adds, in the triangles' order, so that the sums are always rounded alike. Vertices that differ
  // in nothing are merged on the way.
  void average_faces() {
    bool only_positions = true;
    for_each_attribute([&](const char*, auto rows) { only_positions &= (mesh_.*rows).empty(); });
    means_.assign(welded_.size(), Float3{});
    uint32_t* vertex = mesh_.indices.data();
    for (const Facet facet : facets_) {
      for (const float weight : facet.weights) {
        const uint32_t position = welded_[*vertex];
        for (int axis = 0; axis < 3; ++axis) means_[position][axis] += weight * facet.normal[axis];
        if (only_positions) *vertex = position;
        is_used_[*vertex++] = 1;
      }
    }
    for_each_index(means_.size(), [&](size_t i) {
      if (welded_[i] == i) means_[i] = direction_of(widen(means_[i]));
    });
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
