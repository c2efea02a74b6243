#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <tuple>

#include <Eigen/Geometry>

#include <rastrum/math/elementary.h>
#include <rastrum/math/vector.h>
#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/pipeline/mesh/normals.h>

namespace rastrum {
namespace {

// The corners, which are places in the index list, sorted by the position that they lie at.
class CornersByPosition {
 public:
  CornersByPosition(const std::vector<uint32_t>& indices, const AlignedVector<uint32_t>& welded)
      : starts_(welded.size() + 1, 0), corners_(indices.size()) {
    for (const uint32_t vertex : indices) ++starts_[welded[vertex]];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (size_t corner = indices.size(); corner-- > 0;) corners_[--starts_[welded[indices[corner]]]] = corner;
  }

  // The corners at the positions from `first` up to, but without, `last`.
  std::span<const uint32_t> at(size_t first, size_t last) const {
    return {corners_.data() + starts_[first], corners_.data() + starts_[last]};
  }

 private:
  AlignedVector<uint32_t> starts_, corners_;
};

struct NewVertex {
  uint32_t source;
  Float3 normal;
};

// The faces around one position. It sorts them into smooth patches, and makes the vertices that they need.
class Fan {
 public:
  Fan(const MeshData& mesh, const AlignedVector<uint32_t>& welded) : mesh_(mesh), welded_(welded) {}

  // Appends to `vertices`, and sets each corner's entry of `indices` to its place there.
  void smooth(std::span<const uint32_t> corners, std::vector<NewVertex>& vertices,
              std::vector<uint32_t>& indices) {
    faces_.clear();
    Vec3 sum = Vec3::Zero();
    for (const uint32_t corner : corners) sum += faces_.emplace_back(face_at(corner)).weighted_normal();
    const double least = cos_half_crease_ * sum.norm();
    if (std::ranges::all_of(faces_, [&](const Face& face) { return face.normal.dot(sum) > least; })) {
      sums_.assign(1, sum);  // The usual case: no two faces are a crease apart.
    } else {
      find_patches();
    }

    const auto key = [](const Face& face) { return std::tuple(face.patch, face.reversed, face.source); };
    std::ranges::sort(faces_, {}, key);
    for (size_t i = 0; i < faces_.size(); ++i) {
      const Face& face = faces_[i];
      if (i == 0 || key(face) != key(faces_[i - 1])) vertices.push_back({face.source, patch_normal(face)});
      indices[face.corner] = vertices.size() - 1;
    }
  }

 private:
  struct Face {
    uint32_t corner, source;
    std::array<uint32_t, 2> neighbours;  // The positions after and before this one.
    Vec3 normal = Vec3::Zero();          // Stays zero if the face has no finite area.
    double weight = 0;
    uint32_t patch = 0;     // A face of the same patch; the patch's first face names itself.
    bool reversed = false;  // Whether this face is wound against that one.

    Vec3 weighted_normal() const { return normal * (reversed ? -weight : weight); }
  };

  struct Edge {
    uint32_t neighbour, face, side;
  };

  Vec3 position(uint32_t vertex) const {
    return Eigen::Map<const Eigen::Vector3f>(mesh_.positions[vertex].data()).cast<double>();
  }

  // Products of four floats neither overflow nor vanish in double, so the mesh's scale does not matter.
  Face face_at(uint32_t corner) const {
    const uint32_t* triangle = &mesh_.indices[corner - corner % 3];
    const uint32_t here = triangle[corner % 3], next = triangle[(corner + 1) % 3];
    const uint32_t previous = triangle[(corner + 2) % 3];
    bool only_positions = true;
    for_each_attribute(
        [&](const char*, auto rows) { only_positions = only_positions && (mesh_.*rows).empty(); });
    Face face{corner, only_positions ? welded_[here] : here, {next, previous}};
    const Vec3 a = position(next) - position(here), b = position(previous) - position(here);
    const Vec3 cross = a.cross(b);
    const double area = cross.norm();
    if (!std::isnormal(area)) return face;
    face.normal = cross * (1 / area);
    // Weighting by the corner's angle makes the result independent of how polygons were cut (Thuermer and
    // Wuethrich, 1998). The angle's chord stands in for it, which needs no arc cosine.
    face.weight = std::sqrt(std::max(1 - a.dot(b) / std::sqrt(a.squaredNorm() * b.squaredNorm()), 1e-12));
    return face;
  }

  // Union-find with path halving. Returns the patch's first face, and whether `face` is wound against it.
  std::pair<uint32_t, bool> find(uint32_t face) {
    bool reversed = false;
    while (faces_[face].patch != face) {
      Face& link = faces_[face];
      link.reversed ^= faces_[link.patch].reversed;
      link.patch = faces_[link.patch].patch;
      reversed ^= link.reversed;
      face = link.patch;
    }
    return {face, reversed};
  }

  void join_if_smooth(const Edge& a, const Edge& b) {
    const bool opposed = a.side == b.side;  // Faces that are wound alike run along their edge both ways.
    if (faces_[a.face].normal.dot(faces_[b.face].normal) * (opposed ? -1 : 1) < cos_crease_) return;
    const auto [first_a, reversed_a] = find(a.face);
    const auto [first_b, reversed_b] = find(b.face);
    if (first_a == first_b) return;
    Face& later = faces_[std::max(first_a, first_b)];
    later.patch = std::min(first_a, first_b);
    later.reversed = opposed ^ reversed_a ^ reversed_b;
  }

  // Joins the faces that share a smooth edge, and sums each patch's normal.
  void find_patches() {
    constexpr size_t kFacesPerEdge =
        4;  // Two, each with a copy on its back. The bound keeps the work linear.
    edges_.clear();
    for (uint32_t i = 0; i < faces_.size(); ++i) {
      faces_[i].patch = i;
      for (const uint32_t side : {0U, 1U}) edges_.push_back({welded_[faces_[i].neighbours[side]], i, side});
    }
    std::ranges::sort(edges_, {},
                      [](const Edge& edge) { return std::tuple(edge.neighbour, edge.face, edge.side); });
    for (size_t i = 0; i < edges_.size(); ++i) {
      const size_t end = std::min(i + kFacesPerEdge, edges_.size());
      for (size_t j = i + 1; j < end && edges_[j].neighbour == edges_[i].neighbour; ++j) {
        join_if_smooth(edges_[i], edges_[j]);
      }
    }
    sums_.assign(faces_.size(), Vec3::Zero());
    for (uint32_t i = 0; i < faces_.size(); ++i) {
      Face& face = faces_[i];
      std::tie(face.patch, face.reversed) = find(i);
      sums_[face.patch] += face.weighted_normal();
    }
  }

  Float3 patch_normal(const Face& face) const {
    const double length = sums_[face.patch].norm();
    if (length == 0) return {0, 0, 1};
    const Eigen::Vector3f unit = (sums_[face.patch] * ((face.reversed ? -1 : 1) / length)).cast<float>();
    return {unit.x(), unit.y(), unit.z()};
  }

  const MeshData& mesh_;
  const AlignedVector<uint32_t>& welded_;
  const double cos_crease_ = cos_degrees(kCreaseAngle), cos_half_crease_ = cos_degrees(kCreaseAngle / 2);
  std::vector<Face> faces_;
  std::vector<Edge> edges_;
  std::vector<Vec3> sums_;
};

}  // namespace

void add_normals(MeshData& triangles) {
  constexpr size_t kBlock = 4096;  // Positions per task.
  const size_t count = triangles.positions.size(), block_count = divide_up(count, kBlock);
  const auto welded = weld_positions(triangles.positions);
  const CornersByPosition corners(triangles.indices, welded);
  const auto block_end = [&](size_t block) { return std::min((block + 1) * kBlock, count); };

  MeshData result{.indices = std::vector<uint32_t>(triangles.indices.size()), .origin = triangles.origin};
  std::vector<std::vector<NewVertex>> blocks(block_count);
  tbb::parallel_for(size_t{0}, block_count, [&](size_t block) {
    Fan fan(triangles, welded);
    for (size_t i = block * kBlock; i < block_end(block); ++i) {
      if (welded[i] == i) fan.smooth(corners.at(i, i + 1), blocks[block], result.indices);
    }
  });

  std::vector<size_t> starts{0};
  for (const auto& block : blocks) starts.push_back(starts.back() + block.size());
  result.positions.resize(starts.back());
  result.normals.resize(starts.back());
  for_each_attribute([&](const char*, auto rows) {
    if (!(triangles.*rows).empty()) (result.*rows).resize(starts.back());
  });
  tbb::parallel_for(size_t{0}, block_count, [&](size_t block) {
    size_t i = starts[block];
    for (const uint32_t corner : corners.at(block * kBlock, block_end(block))) result.indices[corner] += i;
    for (const auto& [source, normal] : blocks[block]) {
      result.positions[i] = triangles.positions[source];
      result.normals[i] = normal;
      for_each_attribute([&, from = source](const char*, auto rows) {
        if (!(triangles.*rows).empty()) (result.*rows)[i] = (triangles.*rows)[from];
      });
      ++i;
    }
  });
  triangles = std::move(result);
}

}  // namespace rastrum
