// glTF asks for MikkTSpace (Mikkelsen, "Simulation of wrinkled surfaces revisited", 2008). A tangent is
// shared by the corners that have one position, normal and texture coordinate, that are joined across edges,
// and on whose faces the map has the same handedness. It is the mean of those faces' tangents, each laid flat
// against the normal and weighted by the corner's angle.

#include <cmath>
#include <numbers>
#include <tuple>

#include <Eigen/Geometry>
#include <tbb/concurrent_vector.h>

#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/scenes/gltf/tangents.h>
#include <rastrum/scenes/models/submesh.h>
#include <rastrum/scenes/models/xyz.h>
#include <rastrum/scenes/survey/grouping.h>

namespace rastrum::gltf {
namespace {

// A corner is a place in the mesh's indices.
uint32_t next_corner(uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
uint32_t previous_corner(uint32_t corner) { return corner % 3 == 0 ? corner + 2 : corner - 1; }

// In radians, to within 3e-8 (Abramowitz and Stegun, 4.4.46). acos_degrees() would take half of all the time.
double quick_acos(double cosine) {
  const double x = std::min(std::abs(cosine), 1.0);
  double sum = 0;
  for (const double factor : {-0.0012624911, 0.0066700901, -0.0170881256, 0.0308918810, -0.0501743046,
                              0.0889789874, -0.2145988016, 1.5707963050})
    sum = sum * x + factor;
  sum *= std::sqrt(1 - x);
  return cosine < 0 ? std::numbers::pi - sum : sum;
}

// For each corner, the first vertex with its position, normal and texture coordinate.
AlignedVector<uint32_t> welded_corners(const MeshData& mesh, const std::vector<Float2>& uvs) {
  const Welding positions = weld_positions(mesh.positions), normals = weld_positions(mesh.normals);
  const Welding places = first_equal(uvs.size(), [&](uint32_t i) {
    return std::bit_cast<Key>(Float3{uvs[i][0] + 0.0F, uvs[i][1] + 0.0F, 0});
  });
  const Welding all = first_equal(uvs.size(), [&](uint32_t i) {
    return Key{positions[i], normals[i], places[i]};
  });
  AlignedVector<uint32_t> welded(mesh.indices.size());
  std::ranges::transform(mesh.indices, welded.begin(), [&](uint32_t vertex) { return all[vertex]; });
  return welded;
}

struct MappedFace {
  Float3 tangent;
  int16_t handedness;  // -1 if the map is mirrored, and 0 if it gives the face no direction.
  bool is_collapsed;   // Two corners lie in one place. Such a face has no say, and joins no others.
};

// Solves edge = du * tangent + dv * bitangent for two edges. The area is in float, as in MikkTSpace, so that
// the same maps count as having none.
MappedFace map_face(const MeshData& mesh, const std::vector<Float2>& uvs, const UvMapping& mapping,
                    size_t face) {
  const uint32_t* vertices = &mesh.indices[3 * face];
  const Vec3 a = xyz_of(mesh.positions[vertices[0]]), b = xyz_of(mesh.positions[vertices[1]]),
             c = xyz_of(mesh.positions[vertices[2]]);
  if (a == b || b == c || c == a) return {{}, 0, true};
  const auto change = [&](int to, int axis) {
    const Float2 &start = uvs[vertices[0]], &end = uvs[vertices[to]];
    return mapping.matrix[axis][0] * (end[0] - start[0]) + mapping.matrix[axis][1] * (end[1] - start[1]);
  };
  const float area = change(1, 0) * change(2, 1) - change(2, 0) * change(1, 1);
  const Vec3 along_u = (b - a) * change(2, 1) - (c - a) * change(1, 1),
             along_v = (c - a) * change(1, 0) - (b - a) * change(2, 0);
  if (!std::isnormal(area) || !std::isnormal(along_u.squaredNorm() * along_v.squaredNorm()))
    return {{}, 0, false};
  const int16_t handedness = area > 0 ? 1 : -1;
  return {narrowed(along_u * (handedness / along_u.norm())), handedness, false};
}

// The corners around one welded vertex at a time, and their tangents.
class TangentFan {
 public:
  struct Wedge {
    uint32_t corner;
    std::array<uint32_t, 2> neighbours{kNone, kNone};  // The wedges across its two edges.
    Float4 tangent{};                                  // Its fourth number is 0 until it is known.
  };

  TangentFan(const MeshData& mesh, std::span<const uint32_t> welded, std::span<const MappedFace> faces)
      : mesh_(mesh), welded_(welded), faces_(faces) {}

  // For one or more corners, in rising order. The result lasts until the next call.
  std::span<const Wedge> solve(std::span<const uint32_t> corners) {
    normal_ = xyz_of(mesh_.normals[mesh_.indices[corners[0]]]).normalized();
    wedges_.clear();
    for (const uint32_t corner : corners) wedges_.push_back({corner});
    find_neighbours();
    for (uint32_t i = 0; i < wedges_.size(); ++i) {
      if (is_open(i) && face_of(wedges_[i]).handedness != 0) share_tangent_from(i);
    }
    fill_gaps();
    return wedges_;
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  const MappedFace& face_of(const Wedge& wedge) const { return faces_[wedge.corner / 3]; }
  bool is_open(uint32_t wedge) const { return wedge != kNone && wedges_[wedge].tangent[3] == 0; }

  // Neighbours run along their edge in opposite ways. Where more faces share one, they pair off in order.
  void find_neighbours() {
    leaving_.clear();
    arriving_.clear();
    for (uint32_t i = 0; i < wedges_.size(); ++i) {
      if (face_of(wedges_[i]).is_collapsed) continue;
      leaving_.emplace_back(welded_[next_corner(wedges_[i].corner)], i);
      arriving_.emplace_back(welded_[previous_corner(wedges_[i].corner)], i);
    }
    std::ranges::sort(leaving_);
    std::ranges::sort(arriving_);
    auto other = arriving_.begin();
    for (const auto& [end, wedge] : leaving_) {
      while (other != arriving_.end() && other->first < end) ++other;
      if (other == arriving_.end() || other->first != end) continue;
      wedges_[wedge].neighbours[0] = other->second;
      wedges_[other++->second].neighbours[1] = wedge;
    }
  }

  // Walks both ways round the vertex, over faces without a direction too, until the handedness changes.
  void share_tangent_from(uint32_t first) {
    const int handedness = face_of(wedges_[first]).handedness;
    Vec3 sum = Vec3::Zero();
    members_.clear();
    for (int way = 0; way < 2; ++way) {
      for (uint32_t i = way == 0 ? first : wedges_[first].neighbours[1];
           is_open(i) && face_of(wedges_[i]).handedness != -handedness; i = wedges_[i].neighbours[way]) {
        wedges_[i].tangent[3] = static_cast<float>(handedness);
        sum += share_of(wedges_[i]);
        members_.push_back(i);
      }
    }
    const Vec3 tangent = std::isnormal(sum.squaredNorm()) ? Vec3(sum.normalized()) : any_tangent();
    for (const uint32_t i : members_) set_xyz(wedges_[i].tangent, tangent);
  }

  Vec3 share_of(const Wedge& wedge) const {
    if (face_of(wedge).handedness == 0) return Vec3::Zero();
    const auto flat = [&](const Vec3& v) -> Vec3 { return v - normal_.dot(v) * normal_; };
    const auto position = [&](uint32_t corner) { return xyz_of(mesh_.positions[mesh_.indices[corner]]); };
    const Vec3 a = flat(position(next_corner(wedge.corner)) - position(wedge.corner)),
               b = flat(position(previous_corner(wedge.corner)) - position(wedge.corner)),
               tangent = flat(xyz_of(face_of(wedge).tangent));
    const double lengths = std::sqrt(a.squaredNorm() * b.squaredNorm()), length = tangent.norm();
    return length > 0 ? Vec3(tangent * (quick_acos(lengths > 0 ? a.dot(b) / lengths : 0) / length)) : tangent;
  }

  // A collapsed face borrows from the first that is whole. Where no face gives a direction, MikkTSpace has
  // +x, even if the normal lies along that; any_tangent() is always across the normal.
  void fill_gaps() {
    const auto whole =
        std::ranges::find_if(wedges_, [&](const Wedge& wedge) { return !face_of(wedge).is_collapsed; });
    const Float4 borrowed = whole == wedges_.end() ? Float4{} : whole->tangent;
    for (Wedge& wedge : wedges_) {
      if (face_of(wedge).is_collapsed) wedge.tangent = borrowed;
      if (wedge.tangent[3] != 0) continue;
      set_xyz(wedge.tangent, any_tangent());
      wedge.tangent[3] = 1;
    }
  }

  Vec3 any_tangent() const {
    return std::isnormal(normal_.squaredNorm()) ? Vec3(normal_.unitOrthogonal()) : Vec3(1, 0, 0);
  }

  const MeshData& mesh_;
  std::span<const uint32_t> welded_;
  std::span<const MappedFace> faces_;
  Vec3 normal_;
  std::vector<Wedge> wedges_;
  std::vector<std::pair<uint32_t, uint32_t>> leaving_, arriving_;  // An edge's other end, and its wedge.
  std::vector<uint32_t> members_;
};

// A corner whose vertex has another tangent already.
struct StrayCorner {
  uint32_t vertex;
  Float4 tangent;
  uint32_t corner;
};

// Copies a vertex once for each further tangent. The result does not depend on the order of `strays`.
void split_vertices(std::vector<StrayCorner> strays, MeshData& mesh) {
  std::ranges::sort(strays, {}, [](const StrayCorner& stray) {
    return std::tie(stray.vertex, stray.tangent, stray.corner);
  });
  for (size_t i = 0; i < strays.size(); ++i) {
    const auto& [vertex, tangent, corner] = strays[i];
    if (i == 0 || vertex != strays[i - 1].vertex || tangent != strays[i - 1].tangent) {
      append_vertex(mesh, vertex, mesh);
      mesh.tangents.back() = tangent;
    }
    mesh.indices[corner] = mesh.positions.size() - 1;
  }
}

}  // namespace

void add_tangents(MeshData& triangles, const UvMapping& mapping) {
  const std::vector<Float2>& uvs = mapping.set == 0 ? triangles.uvs : triangles.second_uvs;
  AlignedVector<MappedFace> faces(triangles.indices.size() / 3);
  tbb::parallel_for(size_t{0}, faces.size(),
                    [&](size_t i) { faces[i] = map_face(triangles, uvs, mapping, i); });
  const AlignedVector<uint32_t> welded = welded_corners(triangles, uvs);
  const Grouping corners(welded, triangles.positions.size());

  // Each vertex is in one fan, so no two threads write its tangent.
  triangles.tangents.assign(triangles.positions.size(), {});
  tbb::concurrent_vector<StrayCorner> strays;
  tbb::parallel_for(tbb::blocked_range<size_t>(0, triangles.positions.size()), [&](const auto& range) {
    TangentFan fan(triangles, welded, faces);
    for (size_t i = range.begin(); i < range.end(); ++i) {
      if (corners[i].empty()) continue;
      for (const TangentFan::Wedge& wedge : fan.solve(corners[i])) {
        const uint32_t vertex = triangles.indices[wedge.corner];
        if (triangles.tangents[vertex][3] == 0) triangles.tangents[vertex] = wedge.tangent;
        if (triangles.tangents[vertex] != wedge.tangent)
          strays.push_back({vertex, wedge.tangent, wedge.corner});
      }
    }
  });
  std::ranges::replace(triangles.tangents, Float4{}, Float4{1, 0, 0, 1});  // No triangle uses these.
  split_vertices({strays.begin(), strays.end()}, triangles);
}

}  // namespace rastrum::gltf
