#include <algorithm>

#include <Eigen/Geometry>
#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/models/triangulator.h>
#include <rastrum/scenes/shapes/path_frames.h>
#include <rastrum/scenes/shapes/region.h>
#include <rastrum/scenes/shapes/revolving.h>
#include <rastrum/scenes/shapes/size_limits.h>
#include <rastrum/scenes/shapes/surface_grid.h>
#include <rastrum/scenes/shapes/sweeps.h>

namespace rastrum::shapes {
namespace {

using Samples = std::vector<CurveSample>;

double checked_sample_count(const Curve& curve, double tolerance, std::string_view name) {
  if (curve.extent() == 0) throw Error(fmt::format("the {} is a single point", name));
  return curve.flattened_size(tolerance_for(curve, tolerance));
}

double checked_flat_sample_count(const Curve& curve, double tolerance, std::string_view name) {
  if (std::ranges::any_of(curve.control_polygon(), [](const Vec3& point) { return point.z() != 0; }))
    throw Error(fmt::format("the {} must lie in the xy plane", name));
  return checked_sample_count(curve, tolerance, name);
}

Samples samples_of(const Curve& curve, double tolerance) {
  Samples samples = curve.flatten(tolerance_for(curve, tolerance));
  if (samples.empty()) throw Error("a curve has no length at this tolerance");
  return samples;
}

// Gives the area between the polyline and the y axis the sign of `sign`: positive is counter-clockwise.
Samples oriented(Samples samples, double sign) {
  double area = 0;
  for (size_t i = 1; i < samples.size(); ++i) {
    const Vec3 &a = samples[i - 1].position, &b = samples[i].position;
    area += (a.x() + b.x()) * (b.y() - a.y());
  }
  if (area * sign >= 0) return samples;
  std::ranges::reverse(samples);
  for (CurveSample& sample : samples) sample.direction = -sample.direction;
  return samples;
}

void add_caps(MeshData& mesh, const std::vector<Samples>& outlines, const std::vector<PathFrame>& frames) {
  std::vector<Double3> points;
  std::vector<Loop> loops;
  Eigen::AlignedBox3d bounds;
  for (const Samples& outline : outlines) {
    Loop& loop = loops.emplace_back();
    for (size_t i = 1; i < outline.size(); ++i) {
      const Vec3& point = outline[i].position;
      if (point == outline[i - 1].position) continue;
      loop.push_back(points.size());
      points.push_back({point.x(), point.y(), 0});
      bounds.extend(point);
    }
  }
  std::vector<uint32_t> triangles =
      cut_region(points, std::move(loops), {.most_for_ears = Triangulator::kMaxCorners});
  for (const double side : {1, -1}) {
    const PathFrame& frame = side > 0 ? frames.back() : frames.front();
    const uint32_t first = add_vertices(mesh, points.size());
    for (size_t i = 0; i < points.size(); ++i) {
      const Vec3 point(points[i].data()), uv = (point - bounds.center()) / bounds.sizes().maxCoeff();
      set_vertex(
          mesh, first + i,
          {frame.place(point), side * frame.direction, side * frame.x, 0.5 + side * uv.x(), 0.5 + uv.y()});
    }
    for (const uint32_t corner : triangles) mesh.indices.push_back(first + corner);
    std::ranges::reverse(triangles);
  }
}

// The front is on each outline's right. u runs along the outline, and v along the path.
MeshData swept(const std::vector<Samples>& outlines, const Curve& path, double tolerance, bool caps) {
  const Samples stops = samples_of(path, tolerance);
  const std::vector<PathFrame> frames = path_frames(stops, path.is_closed());
  const std::vector<double> v = length_shares(stops);
  size_t columns = 0;
  for (const Samples& outline : outlines) columns += outline.size();
  MeshData mesh;
  reserve_surface(mesh, columns * (frames.size() + 2));
  for (const Samples& outline : outlines) {
    const std::vector<double> u = length_shares(outline);
    add_grid(mesh, outline.size(), frames.size(), [&](size_t column, size_t row) -> SurfacePoint {
      const Vec3 tangent = frames[row].turn(outline[column].direction);
      return {frames[row].place(outline[column].position), tangent.cross(frames[row].direction), tangent,
              u[column], v[row]};
    });
  }
  if (caps && !path.is_closed()) add_caps(mesh, outlines, frames);
  return mesh;
}

void check_sweep(double corners, const Curve& path, double tolerance, bool caps) {
  check_size(2 * corners * checked_sample_count(path, tolerance, "path"), "triangles");
  if (caps) check_at_most(corners, "corners in a cap", Triangulator::kMaxCorners);
}

}  // namespace

void check(const Revolution& revolution) {
  check_at_least(revolution.segments, revolution.angle > 120 ? 3 : 1, "the number of segments");
  check_positive(revolution.angle, "the angle");
  const double samples = checked_flat_sample_count(revolution.profile, revolution.tolerance, "profile");
  check_size(2 * samples * revolution.segments, "triangles");
}

void check(const Extrusion& extrusion) {
  double corners = checked_flat_sample_count(extrusion.outline, extrusion.tolerance, "outline");
  for (const Curve& hole : extrusion.holes) {
    if (!hole.is_closed() || !extrusion.outline.is_closed())
      throw Error("holes and their outline must be closed");
    corners += checked_flat_sample_count(hole, extrusion.tolerance, "hole");
  }
  check_sweep(corners, extrusion.path, extrusion.tolerance, extrusion.caps && extrusion.outline.is_closed());
}

void check(const Tube& tube) {
  check_positive(tube.radius, "the radius");
  check_at_least(tube.segments, 3, "the number of segments");
  check_sweep(tube.segments, tube.path, tube.tolerance, tube.caps);
}

MeshData make_mesh(const Revolution& revolution) {
  check(revolution);
  MeshData mesh;
  add_revolved(mesh, oriented(samples_of(revolution.profile, revolution.tolerance), 1), revolution.segments,
               revolution.angle);
  return mesh;
}

MeshData make_mesh(const Extrusion& extrusion) {
  check(extrusion);
  const bool closed = extrusion.outline.is_closed();
  std::vector<Samples> outlines{oriented(samples_of(extrusion.outline, extrusion.tolerance), closed ? 1 : 0)};
  for (const Curve& hole : extrusion.holes)
    outlines.push_back(oriented(samples_of(hole, extrusion.tolerance), -1));
  return swept(outlines, extrusion.path, extrusion.tolerance, extrusion.caps && closed);
}

MeshData make_mesh(const Tube& tube) {
  check(tube);
  Samples circle = arc_samples(tube.segments);
  for (CurveSample& sample : circle) sample.position *= tube.radius;
  return swept({circle}, tube.path, tube.tolerance, tube.caps);
}

}  // namespace rastrum::shapes
