#include <algorithm>
#include <utility>

#include <Eigen/Geometry>
#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/mesh/mesh.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/models/recentring.h>
#include <rastrum/scenes/shapes/solids/combining.h>
#include <rastrum/scenes/shapes/solids/operands.h>
#include <rastrum/scenes/shapes/solids/solid_sources.h>

namespace rastrum::shapes {
namespace {

size_t count_leaves(const Solid& solid) {
  size_t count = 0;
  for (const Solid& operand : solid.operands) count += count_leaves(operand);
  return std::max<size_t>(count, 1);
}

class SolidEvaluator {
 public:
  explicit SolidEvaluator(const Solid& solid) : sources_(solid), swollen_(sources_.vertices.size()) {
    Eigen::AlignedBox3d bounds;
    for (const SolidSources::Vertex& vertex : sources_.vertices) bounds.extend(vertex.position);
    if (bounds.isEmpty() || !(bounds.sizes().maxCoeff() > 1e-30)) throw Error("the solids have no faces");
    centre_ = bounds.center();
    // Half of the reach is left to spare.
    scale_ = static_cast<double>(kLatticeReach) / bounds.sizes().maxCoeff();
    result_ = evaluate({&solid, 0}, Fit::kSwollen);
  }

  MeshData to_mesh() const {
    Recentring recentring;
    for (const LatticePoint& point : result_.points) {
      const Vec3 position = position_of(point);
      recentring.include({position.x(), position.y(), position.z()});
    }
    MeshData mesh{.origin = recentring.origin()};
    AlignedVector<Float3> positions(result_.points.size());
    for (size_t i = 0; i < positions.size(); ++i)
      positions[i] = narrowed(position_of(result_.points[i]) - Vec3(mesh.origin.data()));

    const std::vector<MeshVertex> vertices = list_vertices(positions, mesh.indices);
    resize_large(mesh.positions, vertices.size());
    resize_large(mesh.normals, vertices.size());
    resize_large(mesh.tangents, sources_.has_tangents ? vertices.size() : 0);
    resize_large(mesh.colors, sources_.has_colors ? vertices.size() : 0);
    resize_large(mesh.uvs, sources_.has_uvs ? vertices.size() : 0);
    tbb::parallel_for(size_t{0}, vertices.size(), [&](size_t i) {
      const MeshVertex& vertex = vertices[i];
      mesh.positions[i] = positions[vertex.point];
      set_attributes(vertex.is_original ? sources_.vertices[vertex.source]
                                        : interpolated(vertex.source, result_.points[vertex.point]),
                     vertex.is_flipped ? -1 : 1, i, mesh);
    });
    return mesh;
  }

 private:
  using Operation = Solid::Operation;

  // What is intersected shrinks, so that solids which only touch have nothing in common. But all of what is
  // taken away swells, or it would leave a skin on a flush face.
  enum class Fit { kSwollen, kShrunk, kCutting };

  struct Operand {
    const Solid* solid;
    size_t first_leaf;
  };

  // A point of the result, as one side of a source has it.
  struct MeshVertex {
    uint32_t point;
    uint32_t source;  // The sources' vertex that lies there if it is original, and else their triangle.
    bool is_original, is_flipped;

    bool operator==(const MeshVertex&) const = default;
  };

  // Each leaf swells by this much more than the one before: 2^-23 of the whole, a little over a float's
  // rounding.
  static constexpr double kSwelling = 1 << 16;

  Vec3 position_of(const LatticePoint& point) const { return centre_ + to_vector(point) / scale_; }

  Polyhedron make_leaf(size_t leaf, Fit fit) {
    const uint32_t first = sources_.first_vertices[leaf], first_face = sources_.first_triangles[leaf];
    Polyhedron polyhedron;
    resize_large(polyhedron.points, sources_.first_vertices[leaf + 1] - first);
    resize_large(polyhedron.faces, sources_.first_triangles[leaf + 1] - first_face);
    for (uint32_t i = 0; i < polyhedron.points.size(); ++i)
      polyhedron.points[i] =
          nearest_lattice_point((sources_.vertices[first + i].position - centre_) * scale_);
    for (uint32_t i = 0; i < polyhedron.faces.size(); ++i) {
      const auto [a, b, c] = sources_.triangles[first_face + i];
      polyhedron.faces[i] = {{a - first, b - first, c - first}, first_face + i};
    }
    try {
      close_up(polyhedron);
    } catch (const Error& error) {
      throw Error(fmt::format("solid {}, counted from 1 as written: {}", leaf + 1, error.what()));
    }
    swell(polyhedron, (fit == Fit::kShrunk ? -kSwelling : kSwelling) * static_cast<double>(leaf), leaf);
    for (uint32_t face = 0; face < polyhedron.faces.size(); ++face) {
      for (int i = 0; i < 3; ++i)
        swollen_[sources_.triangles[polyhedron.faces[face].source][i]] = polyhedron.corner(face, i);
    }
    return polyhedron;
  }

  Polyhedron evaluate(const Operand& whole, Fit fit) {
    std::vector<Operand> operands;
    size_t leaf = whole.first_leaf;
    for (const Solid& solid : whole.solid->operands) {
      operands.push_back({&solid, leaf});
      leaf += count_leaves(solid);
    }
    if (operands.empty()) return make_leaf(leaf, fit);
    if (operands.size() == 1) return evaluate(operands[0], fit);

    const Operation operation = whole.solid->operation;
    const bool intersects = operation == Operation::kIntersection;
    Fit others_fit = operation == Operation::kDifference ? Fit::kCutting : fit;
    if (intersects && fit != Fit::kCutting) others_fit = Fit::kShrunk;
    std::array<Polyhedron, 2> parts;
    run_jobs(2, [&](size_t i) {
      parts[i] = i == 0 ? evaluate(operands[0], fit)
                        : evaluate_all(intersects ? operation : Operation::kUnion,
                                       std::span(operands).subspan(1), others_fit);
    });
    return combined(operation, std::move(parts[0]), parts[1]);
  }

  // By halves, so that no face goes through more than log n steps. The halves lie apart, so that they meet in
  // few faces.
  Polyhedron evaluate_all(Operation operation, std::span<Operand> operands, Fit fit) {
    if (operands.size() == 1) return evaluate(operands[0], fit);
    const auto place_of = [&](const Operand& operand) -> const Vec3& {
      return sources_
          .vertices[std::min(sources_.first_vertices[operand.first_leaf], sources_.vertices.size() - 1)]
          .position;
    };
    Eigen::AlignedBox3d places;
    for (const Operand& operand : operands) places.extend(place_of(operand));
    int axis = 0;
    places.sizes().maxCoeff(&axis);
    std::ranges::stable_sort(operands, {}, [&](const Operand& operand) { return place_of(operand)[axis]; });

    const std::array halves{operands.first(operands.size() / 2), operands.subspan(operands.size() / 2)};
    std::array<Polyhedron, 2> parts;
    run_jobs(2, [&](size_t i) { parts[i] = evaluate_all(operation, halves[i], fit); });
    return combined(operation, std::move(parts[0]), parts[1]);
  }

  MeshVertex vertex_at(const Polyhedron::Face& face, uint32_t point) const {
    for (const uint32_t vertex : sources_.triangles[face.source]) {
      if (swollen_[vertex] == result_.points[point]) return {point, vertex, true, face.is_flipped};
    }
    return {point, face.source, false, face.is_flipped};
  }

  // Leaves out the faces that rounding to `positions` collapses.
  std::vector<MeshVertex> list_vertices(std::span<const Float3> positions,
                                        std::vector<uint32_t>& indices) const {
    constexpr uint32_t kNone = UINT32_MAX;
    std::vector<MeshVertex> vertices;
    // The vertices at a point form a chain. Only the last few are searched, or a hub would take n^2 steps.
    constexpr uint32_t kMostSearched = 16;
    std::vector<uint32_t> last_at(positions.size(), kNone), earlier;
    const auto number_of = [&](const MeshVertex& vertex) {
      uint32_t& last = last_at[vertex.point];
      for (uint32_t each = last, searched = 0; each != kNone && searched < kMostSearched;
           each = earlier[each], ++searched) {
        if (vertices[each] == vertex) return each;
      }
      earlier.push_back(std::exchange(last, vertices.size()));
      vertices.push_back(vertex);
      return last;
    };
    reserve_large(indices, 3 * result_.faces.size());
    for (const Polyhedron::Face& face : result_.faces) {
      const auto [a, b, c] = face.corners;
      if (positions[a] == positions[b] || positions[b] == positions[c] || positions[c] == positions[a])
        continue;
      for (const uint32_t point : face.corners) indices.push_back(number_of(vertex_at(face, point)));
    }
    return vertices;
  }

  SolidSources::Vertex interpolated(uint32_t triangle, const LatticePoint& point) const {
    const std::array<uint32_t, 3>& corners = sources_.triangles[triangle];
    const auto to_corner = [&](int i) -> Vec3 {
      return to_vector(swollen_[corners[i % 3]]) - to_vector(point);
    };
    Vec3 weights;  // The areas opposite the corners. One more keeps their sum above zero.
    for (int i = 0; i < 3; ++i) weights[i] = to_corner(i + 1).cross(to_corner(i + 2)).norm() + 1;
    weights /= weights.sum();
    const auto mean = [&](auto member) {
      const auto at = [&](int i) { return weights[i] * (sources_.vertices[corners[i]].*member); };
      return (at(0) + at(1) + at(2)).eval();
    };
    using Vertex = SolidSources::Vertex;
    return {position_of(point), mean(&Vertex::normal).normalized(), mean(&Vertex::tangent),
            mean(&Vertex::color), mean(&Vertex::uv)};
  }

  static void set_attributes(const SolidSources::Vertex& vertex, float side, size_t i, MeshData& mesh) {
    mesh.normals[i] = narrowed(side * vertex.normal);
    const Float3 tangent = narrowed(vertex.tangent.head<3>().normalized());
    const Eigen::Vector4f color = vertex.color.cast<float>();
    if (!mesh.tangents.empty())
      mesh.tangents[i] = {tangent[0], tangent[1], tangent[2], vertex.tangent.w() < 0 ? -side : side};
    if (!mesh.colors.empty()) mesh.colors[i] = {color[0], color[1], color[2], color[3]};
    if (!mesh.uvs.empty())
      mesh.uvs[i] = {static_cast<float>(vertex.uv.x()), static_cast<float>(vertex.uv.y())};
  }

  SolidSources sources_;
  Vec3 centre_;
  double scale_;
  AlignedVector<LatticePoint> swollen_;  // Where each of the sources' vertices lies, if a face uses it.
  Polyhedron result_;
};

}  // namespace

Solid Solid::of(MeshData mesh, const Mat4& transform) {
  return {.surface = {placed(std::make_shared<Mesh>(std::move(mesh)))}, .transform = transform};
}

MeshData make_mesh(const Solid& solid) { return SolidEvaluator(solid).to_mesh(); }

}  // namespace rastrum::shapes
