#include <algorithm>

#include <Eigen/Geometry>
#include <tbb/parallel_for.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/shapes/blobs.h>
#include <rastrum/scenes/shapes/implicit.h>
#include <rastrum/scenes/shapes/size_limits.h>

namespace rastrum::shapes {
namespace {

double blob_falloff(double squared_share) {
  const double rest = std::max(1 - squared_share, 0.0);
  return rest * rest * rest;
}

Eigen::AlignedBox3d reach_of(const Blobs::Ball& ball, double reach) {
  return {ball.center.array() - reach * ball.radius, ball.center.array() + reach * ball.radius};
}

// All but its field.
ImplicitSurface surface_around(const Blobs& blobs) {
  Eigen::AlignedBox3d bounds;
  for (const Blobs::Ball& ball : blobs.balls) {
    check_positive(ball.radius, "a ball's radius");
    if (ball.strength > 0) bounds.extend(reach_of(ball, blobs.reach));
  }
  if (bounds.isEmpty()) throw Error("blobs need a ball of positive strength");
  double covered = 0;
  for (const Blobs::Ball& ball : blobs.balls)
    covered += reach_of(ball, blobs.reach).intersection(bounds).sizes().cwiseMax(0).prod();
  return {{}, bounds.min(), bounds.max(), blobs.resolution, 1 + covered / bounds.volume()};
}

// A grid whose cells list the balls that reach them, so that a point meets only those nearby.
class BallGrid {
 public:
  BallGrid(const Blobs& blobs, const ImplicitSurface& surface) : low_(surface.low) {
    constexpr double kMaxListed = 1 << 22;
    side_ = std::clamp(surface.resolution / 4, 1, 64);
    while (side_ > 1 && surface.terms * side_ * side_ * side_ > kMaxListed) side_ /= 2;
    scale_ = side_ / (surface.high - surface.low).maxCoeff();
    cells_.resize(side_ * side_ * side_);
    for (const Blobs::Ball& ball : blobs.balls) {
      const double reach = blobs.reach * ball.radius;
      const Eigen::AlignedBox3d box = reach_of(ball, blobs.reach);
      const Eigen::Array3i first = cell_of(box.min()), last = cell_of(box.max());
      for (int z = first.z(); z <= last.z(); ++z) {
        for (int y = first.y(); y <= last.y(); ++y) {
          for (int x = first.x(); x <= last.x(); ++x)
            cells_[number_of({x, y, z})].push_back({&ball, 1 / (reach * reach)});
        }
      }
    }
  }

  // Calls visit(ball, what it adds at the point), in the order of the balls.
  template <class Visit>
  void for_each_near(const Vec3& point, const Visit& visit) const {
    for (const auto& [ball, inverse_square] : cells_[number_of(cell_of(point))])
      visit(*ball, ball->strength * blob_falloff((point - ball->center).squaredNorm() * inverse_square));
  }

 private:
  struct Entry {
    const Blobs::Ball* ball;
    double inverse_square;  // Of its reach.
  };

  Eigen::Array3i cell_of(const Vec3& point) const {
    return ((point - low_) * scale_).array().max(0).min(side_ - 1).cast<int>();
  }
  int number_of(const Eigen::Array3i& cell) const { return cell.x() + side_ * (cell.y() + side_ * cell.z()); }

  Vec3 low_;
  int side_;
  double scale_;
  std::vector<std::vector<Entry>> cells_;
};

Float4 blended_color(const BallGrid& grid, const Vec3& point) {
  Vec4 sum = Vec4::Zero();
  double total = 0;
  grid.for_each_near(point, [&](const Blobs::Ball& ball, double amount) {
    if (amount <= 0) return;
    sum += amount * Eigen::Vector4f(ball.color.data()).cast<double>();
    total += amount;
  });
  Float4 color{1, 1, 1, 1};
  if (total > 0) Eigen::Vector4f::Map(color.data()) = (sum / total).cast<float>();
  return color;
}

}  // namespace

void check(const Blobs& blobs) {
  if (!(blobs.reach > 1)) throw Error("the reach must be above 1");
  check(surface_around(blobs));
}

MeshData make_mesh(const Blobs& blobs) {
  check(blobs);
  ImplicitSurface surface = surface_around(blobs);
  const BallGrid grid(blobs, surface);
  surface.field = [&grid, threshold = blob_falloff(1 / (blobs.reach * blobs.reach))](const Vec3& point) {
    double sum = 0;
    grid.for_each_near(point, [&](const Blobs::Ball& /*ball*/, double amount) { sum += amount; });
    return threshold - sum;
  };
  MeshData mesh = make_mesh(surface);
  if (std::ranges::all_of(blobs.balls, [](const Blobs::Ball& ball) {
        return ball.color == Float4{1, 1, 1, 1};
      }))
    return mesh;
  mesh.colors.resize(mesh.positions.size());
  tbb::parallel_for(size_t{0}, mesh.colors.size(),
                    [&](size_t i) { mesh.colors[i] = blended_color(grid, widened(mesh.positions[i])); });
  return mesh;
}

}  // namespace rastrum::shapes
