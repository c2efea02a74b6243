#include <algorithm>
#include <tuple>

#include <tbb/parallel_sort.h>

#include <rastrum/scenes/files/gather.h>
#include <rastrum/scenes/visibility/painters_order.h>
#include <rastrum/scenes/visibility/pass_polygons.h>

namespace rastrum {

std::vector<OrderedPolygon> painters_order(const Pass& pass) {
  using Entry = std::pair<double, OrderedPolygon>;
  const PassPolygons polygons(pass);
  std::vector<Entry> by_z =
      gather_in_order<Entry>(polygons.count(), [&](size_t begin, size_t end, std::vector<Entry>& list) {
        polygons.for_each_between(begin, end, [&](const Polygon& polygon) {
          list.emplace_back(polygon.centre.z(), OrderedPolygon::of(polygon, pass));
        });
      });
  tbb::parallel_sort(by_z, [](const Entry& a, const Entry& b) {
    if (a.first != b.first) return a.first < b.first;
    return std::tie(a.second.draw, a.second.primitive) < std::tie(b.second.draw, b.second.primitive);
  });
  std::vector<OrderedPolygon> order;
  reserve_large(order, by_z.size());
  for (const Entry& entry : by_z) order.push_back(entry.second);
  return order;
}

}  // namespace rastrum
