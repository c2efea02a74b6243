#include <algorithm>

#include <Eigen/Geometry>

#include <rastrum/math/transform.h>
#include <rastrum/scenes/models/submesh.h>
#include <rastrum/scenes/visibility/pass_polygons.h>

namespace rastrum {
namespace {

Vec4 homogeneous_eye(const Mat4& projection) {
  if (is_perspective(projection)) return Vec4::UnitW();
  return {-projection(0, 2) / projection(0, 0), -projection(1, 2) / projection(1, 1), 1, 0};
}

// 1 if the draw culls the triangles that are counter-clockwise as seen, -1 if it culls the others, and 0 if
// neither is sure.
double culled_side(const Draw& draw) {
  const Material& material = *draw.material;
  if (draw.mesh->data().topology != Topology::kTriangles || material.cull == Cull::kNone ||
      material.vertex_step)
    return 0;
  return mirrors(draw.model) == (material.cull == Cull::kBack) ? 1 : -1;
}

// Snapping can turn a triangle that is seen nearly edge on.
bool clearly_shows(double side, const Polygon& triangle, const Vec4& eye) {
  constexpr double kLeastCosine = 0.05;
  const Vec3& first = triangle.corners[0].position;
  const Vec3 normal = (triangle.corners[1].position - first).cross(triangle.corners[2].position - first);
  const Vec3 sight = eye.head<3>() - eye.w() * first;
  return side * normal.dot(sight) > kLeastCosine * std::sqrt(normal.squaredNorm() * sight.squaredNorm());
}

}  // namespace

PassPolygons::PassPolygons(const Pass& pass) : pass_(pass), eye_(homogeneous_eye(pass.projection)) {
  for (const Draw& draw : pass.draws) starts_.push_back(starts_.back() + draw.mesh->primitive_count());
}

void PassPolygons::for_each_between(size_t begin, size_t end,
                                    const std::function<void(const Polygon&)>& visit) const {
  Polygon polygon{};
  for (polygon.draw = std::ranges::upper_bound(starts_, begin) - starts_.begin() - 1; begin < end;
       ++polygon.draw) {
    const Draw& draw = pass_.draws[polygon.draw];
    const MeshData& mesh = draw.mesh->data();
    const Mat4 to_eye = pass_.view * draw.model * translation(Vec3(mesh.origin.data()));
    const double culled = culled_side(draw);
    const size_t count = corners_per_primitive(mesh.topology);
    polygon.corners.resize(count);
    for (; begin < std::min(end, starts_[polygon.draw + 1]); ++begin) {
      polygon.primitive = begin - starts_[polygon.draw];
      for (size_t i = 0; i < count; ++i) {
        const Float3& position = mesh.positions[mesh.indices[polygon.primitive * count + i]];
        polygon.corners[i] = {transform_point(to_eye, widened(position)), Vec3::Unit(static_cast<int>(i))};
      }
      if (culled != 0 && clearly_shows(culled, polygon, eye_)) continue;
      polygon.measure();
      if (polygon.centre.allFinite()) visit(polygon);
    }
  }
}

}  // namespace rastrum
