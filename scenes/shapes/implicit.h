#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <type_traits>
#include <vector>

#include <rastrum/math/vector.h>
#include <rastrum/pipeline/mesh/mesh_data.h>

namespace rastrum::shapes {

// A number at each point of space. It is called on all threads.
class Field {
 public:
  using Points = std::span<const Vec3>;

  Field() = default;
  // From function(points, values) if that can be called, and else from function(point).
  template <class Function>
  Field(Function function) {
    if constexpr (std::is_invocable_v<Function, Points, std::span<double>>) {
      at_ = std::move(function);
    } else {
      at_ = [function](Points points, std::span<double> values) {
        std::ranges::transform(points, values.begin(), function);
      };
    }
  }

  std::vector<double> at(Points points) const {
    std::vector<double> values(points.size());
    at_(points, values);
    return values;
  }

 private:
  std::function<void(Points, std::span<double>)> at_;
};

// The solid where a field is negative, cut off by a box. Its mesh is closed, and has the field's gradients
// for normals.
struct ImplicitSurface {
  static constexpr double kMaxCells = 1 << 28, kMaxTerms = 2e10;

  Field field;
  Vec3 low = Vec3::Constant(-1), high = Vec3::Constant(1);
  int resolution = 96;  // Cells along the box's longest side.
  double terms = 1;     // What a value of the field costs, on average. Cells times terms is limited.
};

void check(const ImplicitSurface& surface);
MeshData make_mesh(const ImplicitSurface& surface);

}  // namespace rastrum::shapes
