#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>

#include <rastrum/math/elementary.h>
#include <rastrum/math/vector.h>
#include <rastrum/pipeline/mesh/facets.h>
#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/pipeline/mesh/normals.h>

namespace rastrum {

struct NewVertex {
  uint32_t source;  // The vertex whose other attributes it takes.
  Float3 normal;
};

inline Vec3 widen(const Float3& tuple) { return {tuple[0], tuple[1], tuple[2]}; }

// The normal of faces whose weighted normals add up to `sum`.
inline Float3 direction_of(const Vec3& sum) {
  const double length = sum.norm();
  if (length == 0) return {0, 0, 1};
  const Eigen::Vector3f unit = (sum * (1 / length)).cast<float>();
  return {unit.x(), unit.y(), unit.z()};
}

// The faces around a position on a crease. It sorts them into smooth patches, and makes the vertices that
// they need. A corner is a place in the mesh's index list.
class Fan {
 public:
  Fan(const MeshData& mesh, const Welding& welded, const AlignedVector<Facet>& facets)
      : mesh_(mesh), welded_(welded), facets_(facets) {}

  // Appends to `vertices`, and sets each corner's entry of `places` to its vertex's place there.
  void split(std::span<const uint32_t> corners, std::vector<NewVertex>& vertices, uint32_t* places) {
    faces_.clear();
    for (const uint32_t corner : corners) {
      const Facet& facet = facets_[corner / 3];
      faces_.push_back({corner, widen(facet.normal), facet.weights[corner % 3]});
    }
    find_patches();

    const auto key = [&](uint32_t i) {
      return std::tuple(faces_[i].patch, faces_[i].reversed, mesh_.indices[faces_[i].corner]);
    };
    order_.resize(faces_.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(order_, {}, key);
    for (size_t i = 0; i < order_.size(); ++i) {
      if (i == 0 || key(order_[i]) != key(order_[i - 1])) {
        const auto [patch, reversed, source] = key(order_[i]);
        vertices.push_back({source, direction_of(sums_[patch] * (reversed ? -1 : 1))});
      }
      places[order_[i]] = vertices.size() - 1;
    }
  }

 private:
  struct Face {
    uint32_t corner;
    Vec3 normal;
    double weight;
    uint32_t patch = 0;     // A face of the same patch; the patch's first face names itself.
    bool reversed = false;  // Whether this face is wound against that one.

    Vec3 weighted_normal() const { return normal * (reversed ? -weight : weight); }
  };

  struct Edge {
    uint32_t neighbour, face, side;
  };

  // The position after (side 0) or before (side 1) a corner in its triangle.
  uint32_t neighbour_of(uint32_t corner, uint32_t side) const {
    return welded_[mesh_.indices[corner - corner % 3 + (corner + 1 + side) % 3]];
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
    // Two, each with a copy on its back. The bound keeps the work linear.
    constexpr size_t kFacesPerEdge = 4;
    edges_.clear();
    for (uint32_t i = 0; i < faces_.size(); ++i) {
      faces_[i].patch = i;
      for (const uint32_t side : {0U, 1U}) edges_.push_back({neighbour_of(faces_[i].corner, side), i, side});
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

  const MeshData& mesh_;
  const Welding& welded_;
  const AlignedVector<Facet>& facets_;
  const double cos_crease_ = cos_degrees(kCreaseAngle);
  std::vector<Face> faces_;
  std::vector<Edge> edges_;
  std::vector<Vec3> sums_;
  std::vector<uint32_t> order_;
};

}  // namespace rastrum
