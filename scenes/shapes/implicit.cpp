#include <algorithm>
#include <cmath>
#include <utility>

#include <tbb/parallel_for.h>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/shapes/cube_cases.h>
#include <rastrum/scenes/shapes/implicit.h>
#include <rastrum/scenes/shapes/noise.h>
#include <rastrum/scenes/shapes/size_limits.h>

namespace rastrum::shapes {
namespace {

Vec3 cell_counts(const ImplicitSurface& surface) {
  const Vec3 size = surface.high - surface.low;
  return (size / size.maxCoeff() * surface.resolution).array().ceil().max(1);
}

// The lattice has one more layer all round the box, which is outside whatever the field says. That closes the
// mesh.
class CubeMarcher {
 public:
  explicit CubeMarcher(const ImplicitSurface& surface) : surface_(surface) {
    const Vec3 cells = cell_counts(surface);
    step_ = (surface.high - surface.low).cwiseQuotient(cells);
    for (int axis = 0; axis < 3; ++axis) counts_[axis] = static_cast<size_t>(cells[axis]) + 3;
    strides_ = {1, counts_[0], counts_[0] * counts_[1]};
  }

  // From one cube in 1,024, taken at random. Near the limit it is within about 2%.
  double estimate_triangles() const {
    constexpr size_t kStride = 1024;
    std::vector<Vec3> points;
    std::vector<bool> in_box;
    const Place cubes{counts_[0] - 1, counts_[1] - 1, counts_[2] - 1};
    for (size_t i = 0; i < cubes[0] * cubes[1] * cubes[2] / kStride; ++i) {
      for (int corner = 0; corner < 8; ++corner) {
        Place place{};
        for (int axis = 0; axis < 3; ++axis)
          place[axis] = random_bits(axis, i) % cubes[axis] + (corner >> axis & 1);
        points.push_back(position_of(place));
        in_box.push_back(is_in_box(place));
      }
    }
    const std::vector<double> values = surface_.field.at(points);
    size_t corners = 0;
    for (size_t first = 0; first < values.size(); first += 8) {
      unsigned inside = 0;
      for (int corner = 0; corner < 8; ++corner)
        inside |= in_box[first + corner] && values[first + corner] < 0 ? 1 << corner : 0;
      corners += cases_[inside].size();
    }
    return static_cast<double>(corners * kStride) / 3;
  }

  MeshData march() {
    inside_.assign(strides_[2] * counts_[2], 0);
    layers_.resize(counts_[2]);
    const size_t last = counts_[2] - 1;
    tbb::parallel_for(size_t{1}, last, [&](size_t z) { sample(z); });
    tbb::parallel_for(size_t{0}, last, [&](size_t z) { find_crossings(z); });
    size_t vertices = 0, corners = 0;
    for (Layer& layer : layers_) {
      layer.first_vertex = std::exchange(vertices, vertices + layer.crossings.size());
      layer.first_corner = std::exchange(corners, corners + layer.corner_count);
    }
    if (vertices == 0) throw Error("no point of the grid is inside the surface");
    resize_large(mesh_.positions, vertices);
    resize_large(mesh_.normals, vertices);
    resize_large(mesh_.indices, corners);
    tbb::parallel_for(size_t{0}, last, [&](size_t z) { build(z); });
    return std::move(mesh_);
  }

 private:
  using Place = std::array<size_t, 3>;

  struct Cube {
    size_t point;  // Its corner 0.
    unsigned inside;
  };

  struct Layer {
    std::vector<size_t> crossings;  // Of the edges that start here, as 3 * point + axis. They rise.
    std::vector<Cube> cubes;        // Those that the surface passes through.
    size_t corner_count = 0, first_vertex = 0, first_corner = 0;
  };

  Vec3 position_of(const Place& place) const {
    return surface_.low + step_.cwiseProduct(Vec3(place[0] - 1.0, place[1] - 1.0, place[2] - 1.0));
  }

  bool is_in_box(const Place& place) const {
    const auto is_within = [&](int axis) { return place[axis] > 0 && place[axis] + 1 < counts_[axis]; };
    return is_within(0) && is_within(1) && is_within(2);
  }

  size_t corner_of(size_t point, int corner) const {
    return point + (corner & 1) + (corner >> 1 & 1) * strides_[1] + (corner >> 2) * strides_[2];
  }

  void sample(size_t z) {
    std::vector<Vec3> row(counts_[0] - 2);
    for (size_t x = 0; x < row.size(); ++x) row[x] = position_of({x + 1, 0, z});
    for (size_t y = 1; y + 1 < counts_[1]; ++y) {
      const double height = position_of({0, y, 0}).y();
      for (Vec3& point : row) point.y() = height;
      std::ranges::transform(surface_.field.at(row), &inside_[1 + y * strides_[1] + z * strides_[2]],
                             [](double value) { return value < 0; });
    }
  }

  void find_crossings(size_t z) {
    Layer& layer = layers_[z];
    for (size_t y = 0; y + 1 < counts_[1]; ++y) {
      const size_t start = y * strides_[1] + z * strides_[2];
      unsigned inside = 0;
      for (size_t point = start; point + 1 < start + counts_[0]; ++point) {
        inside = inside >> 1 & 0x55;  // The last cube's right face is this one's left.
        for (const int corner : {1, 3, 5, 7}) inside |= inside_[corner_of(point, corner)] << corner;
        if (inside == 0 || inside == 255) continue;
        layer.corner_count += cases_[inside].size();
        layer.cubes.push_back({point, inside});
        for (int axis = 0; axis < 3; ++axis) {
          if (((inside ^ inside >> (1 << axis)) & 1) != 0) layer.crossings.push_back(3 * point + axis);
        }
      }
    }
  }

  // How far from each of `ins` to its one of `outs` the field is zero: bisection, and then false position.
  std::vector<double> find_zeros(const std::vector<Vec3>& ins, const std::vector<Vec3>& outs) const {
    constexpr int kBisections = 2, kSteps = 5;
    const size_t count = ins.size();
    std::array t{std::vector<double>(count, 0), std::vector<double>(count, 1)};
    std::array values{surface_.field.at(ins), surface_.field.at(outs)};
    std::vector<double> guesses(count);
    std::vector<Vec3> points(count);
    for (int step = 0;; ++step) {
      for (size_t i = 0; i < count; ++i) {
        const double share = values[0][i] / (values[0][i] - values[1][i]);
        guesses[i] =
            t[0][i] + (t[1][i] - t[0][i]) * (step >= kBisections && share > 0 && share <= 1 ? share : 0.5);
        points[i] = ins[i] + guesses[i] * (outs[i] - ins[i]);
      }
      if (step == kSteps) return guesses;
      const std::vector<double> found = surface_.field.at(points);
      for (size_t i = 0; i < count; ++i) {
        const int end = found[i] < 0 ? 0 : 1;
        t[end][i] = guesses[i];
        values[end][i] = found[i];
      }
    }
  }

  // Of any length.
  std::vector<Vec3> gradients_at(const std::vector<Vec3>& points) const {
    std::vector<Vec3> gradients(points.size()), around(2 * points.size());
    for (int axis = 0; axis < 3; ++axis) {
      const Vec3 reach = Vec3::Unit(axis) * (step_.maxCoeff() / 64);
      for (size_t i = 0; i < points.size(); ++i) {
        around[2 * i] = points[i] + reach;
        around[2 * i + 1] = points[i] - reach;
      }
      const std::vector<double> values = surface_.field.at(around);
      for (size_t i = 0; i < points.size(); ++i) gradients[i][axis] = values[2 * i] - values[2 * i + 1];
    }
    return gradients;
  }

  void place_vertices(std::span<const size_t> crossings, size_t first_vertex) {
    constexpr double kMargin = 1.0 / 1024;  // From a lattice point, so that vertices stay apart.
    std::vector<size_t> vertices;           // Those that do not lie on the box, and the ends of their edges.
    std::vector<Vec3> ins, outs;
    for (size_t i = 0; i < crossings.size(); ++i) {
      const size_t point = crossings[i] / 3, axis = crossings[i] % 3, vertex = first_vertex + i;
      Place in{point % counts_[0], point / counts_[0] % counts_[1], point / strides_[2]}, out = in;
      ++(inside_[point] != 0 ? out : in)[axis];
      const Vec3 from = position_of(in), to = position_of(out);
      mesh_.positions[vertex] = narrowed(from + (to - from) * kMargin);
      mesh_.normals[vertex] = narrowed((to - from).normalized());
      if (!is_in_box(out)) continue;
      vertices.push_back(vertex);
      ins.push_back(from);
      outs.push_back(to);
    }
    const std::vector<double> zeros = find_zeros(ins, outs);
    std::vector<Vec3> positions(zeros.size());
    for (size_t i = 0; i < zeros.size(); ++i)
      positions[i] = ins[i] + (outs[i] - ins[i]) * std::clamp(zeros[i], kMargin, 1 - kMargin);
    const std::vector<Vec3> gradients = gradients_at(positions);
    for (size_t i = 0; i < vertices.size(); ++i) {
      mesh_.positions[vertices[i]] = narrowed(positions[i]);
      if (const Vec3 normal = gradients[i].normalized(); normal.squaredNorm() > 0.5)
        mesh_.normals[vertices[i]] = narrowed(normal);
    }
  }

  void build(size_t z) {
    constexpr size_t kAtOnce = 128;
    const Layer& layer = layers_[z];
    for (size_t i = 0; i < layer.crossings.size(); i += kAtOnce)
      place_vertices(std::span(layer.crossings).subspan(i, std::min(kAtOnce, layer.crossings.size() - i)),
                     layer.first_vertex + i);
    // Cubes come in order, so the place of each of a cube's edges among the crossings only moves on.
    std::array<std::array<size_t, 3>, 8> places{};
    size_t corner = layer.first_corner;
    for (const Cube& cube : layer.cubes) {
      for (const CubeEdge& edge : cases_[cube.inside]) {
        const Layer& owner = layers_[z + (edge.corner >> 2)];
        size_t& place = places[edge.corner][edge.axis];
        while (owner.crossings[place] < 3 * corner_of(cube.point, edge.corner) + edge.axis) ++place;
        mesh_.indices[corner++] = owner.first_vertex + place;
      }
    }
  }

  const ImplicitSurface& surface_;
  const CubeCases& cases_ = cube_cases();
  Vec3 step_;
  Place counts_{}, strides_{};
  AlignedVector<uint8_t> inside_;
  std::vector<Layer> layers_;
  MeshData mesh_;
};

}  // namespace

void check(const ImplicitSurface& surface) {
  check_positive((surface.high - surface.low).minCoeff(), "each side of the bounds");
  check_at_least(surface.resolution, 1, "the resolution");
  const double cells = cell_counts(surface).prod();
  check_size(cells, "cells", ImplicitSurface::kMaxCells);
  check_at_most(surface.resolution, "cells along a side", 1 << 16);
  check_size(cells * surface.terms, "terms to work out", ImplicitSurface::kMaxTerms);
}

MeshData make_mesh(const ImplicitSurface& surface) {
  check(surface);
  CubeMarcher marcher(surface);
  check_at_most(std::round(marcher.estimate_triangles()), "triangles or so", kMaxPrimitives);
  return marcher.march();
}

}  // namespace rastrum::shapes
