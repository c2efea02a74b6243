#include <numeric>

#include <Eigen/Geometry>
#include <tbb/parallel_for.h>

#include <rastrum/scenes/files/gather.h>
#include <rastrum/scenes/techniques/shadows/extrusion.h>

namespace rastrum {
namespace {

constexpr size_t kTrianglesPerJob = 1 << 13;

// Calls add(triangle, list) for each on all threads, and joins the lists in order.
template <class Item, class Add>
std::vector<Item> gather_by_triangle(size_t triangles, const Add& add) {
  return gather_in_order<Item>(triangles, [&](size_t begin, size_t end, std::vector<Item>& list) {
    for (size_t triangle = begin; triangle < end; ++triangle) add(triangle, list);
  });
}

}  // namespace

Extrusion::Extrusion(const MeshData& mesh, const Adjacency& adjacency, const Vec4& light, const End& end)
    : mesh_(mesh),
      adjacency_(adjacency),
      light_(from_origin(light)),
      end_(end),
      signs_(mesh.indices.size() / 3) {
  if (end_.plane) end_.plane->w() += end_.plane->head<3>().dot(Vec3(mesh.origin.data()));
  const int8_t if_facing = adjacency.closed ? 0 : 1;
  tbb::parallel_for(tbb::blocked_range<size_t>(0, signs_.size(), kTrianglesPerJob), [&](const auto& range) {
    for (size_t i = range.begin(); i < range.end(); ++i) {
      const double towards = facing(i, light_);
      signs_[i] = !std::isfinite(towards) ? 0 : towards > 0 ? if_facing : -1;
    }
  });
}

Vec4 Extrusion::from_origin(Vec4 point) const {
  point.head<3>() -= Vec3(mesh_.origin.data()) * point.w();
  return point;
}

// Positive if the point is in front of the triangle.
inline double Extrusion::facing(size_t triangle, const Vec4& point) const {
  const auto at = [&](size_t k) { return widened(corner(3 * triangle + k)); };
  const Vec3 first = at(0);
  return (at(1) - first).cross(at(2) - first).dot(point.head<3>() - first * point.w());
}

Float3 Extrusion::extruded(const Float3& position) const {
  const Vec3 point = widened(position), back = to_light(position);
  if (!end_.plane) return narrowed(point - end_.stretch * back);
  const Vec3 normal = end_.plane->head<3>();
  return narrowed(point - (normal.dot(point) + end_.plane->w()) / normal.dot(back) * back);
}

std::unique_ptr<const Mesh> Extrusion::sides() const {
  MeshData quads;
  quads.positions =
      gather_by_triangle<Float3>(signs_.size(), [&](size_t triangle, std::vector<Float3>& list) {
        const int sign = int{signs_[triangle]};
        for (size_t k = 0; k < 3 && sign != 0; ++k) {
          const uint32_t other = adjacency_.opposite[3 * triangle + k];
          if (other != Adjacency::kOpen && signs_[other / 3] == sign) continue;
          const Float3 &from = corner(3 * triangle + k), &to = corner(3 * triangle + (k + 1) % 3);
          const Float3 &left = sign > 0 ? from : to, &right = sign > 0 ? to : from;
          // Sides that are to cancel, such as those of two meshes that meet, get the same diagonal.
          if (left < right)
            list.insert(list.end(), {left, extruded(left), extruded(right), right});
          else
            list.insert(list.end(), {right, left, extruded(left), extruded(right)});
        }
      });
  for (uint32_t i = 0; i < quads.positions.size(); i += 4)
    quads.indices.insert(quads.indices.end(), {i, i + 1, i + 2, i, i + 2, i + 3});
  return finished(std::move(quads));
}

std::vector<uint32_t> Extrusion::cap_indices(const std::optional<Vec4>& eye) const {
  return gather_by_triangle<uint32_t>(signs_.size(), [&](size_t triangle, std::vector<uint32_t>& list) {
    if (signs_[triangle] == 0 || (eye && facing(triangle, *eye) > 0)) return;
    const uint32_t* corners = &mesh_.indices[3 * triangle];
    const int second = signs_[triangle] > 0 ? 1 : 2;
    for (const int k : {0, second, 3 - second}) list.push_back(corners[k]);
  });
}

std::unique_ptr<const Mesh> Extrusion::near_cap(std::optional<Vec4> eye) const {
  if (eye) eye = from_origin(*eye);
  return finished({.positions = mesh_.positions, .indices = cap_indices(eye)});
}

std::unique_ptr<const Mesh> Extrusion::both_caps() const {
  MeshData both{.positions = mesh_.positions, .indices = cap_indices(std::nullopt)};
  const auto count = static_cast<uint32_t>(mesh_.positions.size());
  for (const Float3& position : mesh_.positions) both.positions.push_back(extruded(position));
  const size_t near = both.indices.size();
  both.indices.resize(2 * near);
  for (size_t i = 0; i < near; ++i) both.indices[2 * near - 1 - i] = both.indices[i] + count;
  return finished(std::move(both));
}

std::unique_ptr<const Mesh> Extrusion::terminator() const {
  MeshData lids;
  lids.positions = gather_by_triangle<Float3>(signs_.size(), [&](size_t triangle, std::vector<Float3>& list) {
    if (signs_[triangle] >= 0) return;
    const size_t first = 3 * triangle;
    const Vec3 way = to_light(corner(first));
    const auto lit_at = [&](size_t k) { return widened(mesh_.normals[mesh_.indices[first + k]]).dot(way); };
    const Vec3 lit(lit_at(0), lit_at(1), lit_at(2));
    if (!(lit.maxCoeff() > 0)) return;
    // On a bulge the corners nearer the light get more of it. In a hollow they get less, and it is truly
    // dark.
    const auto ahead = [&](size_t k) {
      return (widened(corner(first + k)) - widened(corner(first))).dot(way);
    };
    if ((lit[1] - lit.mean()) * ahead(1) + (lit[2] - lit.mean()) * ahead(2) > 0)
      list.insert(list.end(), {corner(first), corner(first + 1), corner(first + 2)});
  });
  lids.indices.resize(lids.positions.size());
  std::iota(lids.indices.begin(), lids.indices.end(), 0);
  return finished(std::move(lids));
}

std::unique_ptr<const Mesh> Extrusion::finished(MeshData data) const {
  if (data.indices.empty()) return nullptr;
  data.origin = mesh_.origin;
  data.normals.resize(data.positions.size());  // Nothing lights it, so the Mesh need not make any.
  return std::make_unique<Mesh>(std::move(data));
}

}  // namespace rastrum
