#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/models/recentring.h>
#include <rastrum/scenes/shapes/delaunay.h>
#include <rastrum/scenes/shapes/noise.h>
#include <rastrum/scenes/shapes/size_limits.h>
#include <rastrum/scenes/shapes/smooth_normals.h>
#include <rastrum/scenes/shapes/surface_grid.h>
#include <rastrum/scenes/shapes/terrain.h>

namespace rastrum::shapes {
namespace {

void check_height_grid(double columns, double rows) {
  check_at_least(std::min(columns, rows), 2, "the number of heights along a side");
  check_size(2 * (columns - 1) * (rows - 1), "triangles");
}

void stretch_heights(HeightMap& map) {
  const auto [low, high] = std::ranges::minmax(map.heights);
  for (float& height : map.heights) height = high > low ? (height - low) / (high - low) : 0;
}

void sink_rim(HeightMap& map) {
  const auto arch = [](size_t place, size_t count) {
    const double share = share_of(place, count - 1);
    return static_cast<float>(share * (1 - share));
  };
  for (size_t i = 0; i < map.heights.size(); ++i)
    map.heights[i] *= arch(i % map.columns, map.columns) * arch(i / map.columns, map.rows);
  stretch_heights(map);
}

void color_by_height(MeshData& mesh, const Ramp& colors) {
  if (colors.empty()) return;
  const auto range =
      std::ranges::minmax(mesh.positions, {}, [](const Float3& position) { return position[1]; });
  const float low = range.min[1], rise = range.max[1] - low;
  reserve_large(mesh.colors, mesh.positions.size());
  for (const Float3& position : mesh.positions)
    mesh.colors.push_back(color_at(colors, rise > 0 ? (position[1] - low) / rise : 0));
}

}  // namespace

HeightMap heights_of(const Image& image) {
  check_height_grid(image.width(), image.height());
  HeightMap map{static_cast<size_t>(image.width()), static_cast<size_t>(image.height()), {}};
  reserve_large(map.heights, map.columns * map.rows);
  for (int y = 0; y < image.height(); ++y) {
    for (const Rgba8& pixel : image.row(y))
      map.heights.push_back(static_cast<float>(pixel.r + pixel.g + pixel.b) / 765);
  }
  return map;
}

void check(const MidpointDisplacement& displacement) {
  const double side = std::ldexp(1, displacement.levels) + 1;
  check_height_grid(side, side);
}

HeightMap make_heights(const MidpointDisplacement& displacement) {
  check(displacement);
  const size_t cells = size_t{1} << displacement.levels, side = cells + 1;
  HeightMap map{side, side, std::vector<float>(side * side)};
  const auto at = [&](size_t x, size_t z) -> float& { return map.heights[z * side + x]; };
  double amplitude = 1;
  // A point's random number depends on where it lies in the square, so more levels refine the same landscape.
  const auto displace = [&](size_t x, size_t z, double mean) {
    const uint64_t place = (x << 32 | z) << (31 - displacement.levels);
    at(x, z) = static_cast<float>(mean + amplitude * random_signed(displacement.seed, place));
  };
  for (const size_t corner : {0, 1, 2, 3}) displace(corner % 2 * cells, corner / 2 * cells, 0);
  for (size_t h = cells / 2; h > 0; h /= 2) {
    for (size_t z = h; z < side; z += 2 * h) {
      for (size_t x = h; x < side; x += 2 * h)
        displace(x, z, (at(x - h, z - h) + at(x + h, z - h) + at(x - h, z + h) + at(x + h, z + h)) / 4);
    }
    for (size_t z = 0; z < side; z += h) {
      for (size_t x = z / h % 2 == 0 ? h : 0; x < side; x += 2 * h) {
        const bool has_across = x != 0 && x != cells, has_along = z != 0 && z != cells;
        const float sum =
            (has_across ? at(x - h, z) + at(x + h, z) : 0) + (has_along ? at(x, z - h) + at(x, z + h) : 0);
        displace(x, z, sum / (has_across && has_along ? 4.0F : 2.0F));
      }
    }
    amplitude *= displacement.roughness;
  }
  stretch_heights(map);
  if (displacement.island) sink_rim(map);
  return map;
}

void check(const GridTerrain& terrain) {
  const HeightMap& map = terrain.map;
  check_height_grid(static_cast<double>(map.columns), static_cast<double>(map.rows));
  check_positive(terrain.size.minCoeff(), "the size");
  if (map.heights.size() != map.columns * map.rows)
    throw Error(fmt::format("a map of {} by {} has {} heights", map.columns, map.rows, map.heights.size()));
}

void check(const ScatteredTerrain& terrain) {
  check_at_least(static_cast<double>(terrain.points.size()), 3, "the number of points");
  check_size(2 * static_cast<double>(terrain.points.size()), "triangles");
  for (const Vec3& point : terrain.points) {
    if (!Recentring::can_hold({point.x(), point.y(), point.z()})) throw Error(Recentring::kBeyondLimit);
  }
}

MeshData make_mesh(const GridTerrain& terrain) {
  check(terrain);
  const HeightMap& map = terrain.map;
  const size_t right = map.columns - 1, top = map.rows - 1;
  const auto position = [&](size_t column, size_t row) -> Vec3 {
    return Vec3(share_of(column, right) - 0.5, map.heights[(top - row) * map.columns + column],
                0.5 - share_of(row, top))
        .cwiseProduct(terrain.size);
  };
  MeshData mesh;
  add_grid(mesh, map.columns, map.rows, [&](size_t column, size_t row) -> SurfacePoint {
    const Vec3 along_u =
        position(std::min(column + 1, right), row) - position(std::max<size_t>(column, 1) - 1, row);
    const Vec3 along_v =
        position(column, std::min(row + 1, top)) - position(column, std::max<size_t>(row, 1) - 1);
    return {position(column, row), along_u.cross(along_v).normalized(), along_u.normalized(),
            share_of(column, right), share_of(row, top)};
  });
  color_by_height(mesh, terrain.colors);
  return mesh;
}

MeshData make_mesh(const ScatteredTerrain& terrain) {
  check(terrain);
  std::vector<std::array<double, 2>> from_above;
  Eigen::AlignedBox3d bounds;
  Recentring recentring;
  reserve_large(from_above, terrain.points.size());
  for (const Vec3& point : terrain.points) {
    from_above.push_back({point.x(), -point.z()});
    bounds.extend(point);
    recentring.include({point.x(), point.y(), point.z()});
  }
  MeshData mesh{.indices = delaunay_triangles(from_above), .origin = recentring.origin()};
  if (mesh.indices.empty()) throw Error("seen from above, the points lie on one line");
  mesh.normals = smooth_normals(terrain.points, mesh.indices, 3);
  reserve_large(mesh.positions, terrain.points.size());
  reserve_large(mesh.uvs, terrain.points.size());
  for (const Vec3& point : terrain.points) {
    mesh.positions.push_back(narrowed(point - Vec3(mesh.origin.data())));
    mesh.uvs.push_back({static_cast<float>((point.x() - bounds.min().x()) / bounds.sizes().x()),
                        static_cast<float>((bounds.max().z() - point.z()) / bounds.sizes().z())});
  }
  color_by_height(mesh, terrain.colors);
  return mesh;
}

}  // namespace rastrum::shapes
