#include <algorithm>
#include <cmath>

#include <rastrum/scenes/visibility/polygon.h>

namespace rastrum {

void Polygon::measure() {
  centre.setZero();
  for (const Corner& corner : corners) centre += corner.position;
  centre /= static_cast<double>(corners.size());
  double squared = 0;
  for (const Corner& corner : corners) squared = std::max(squared, (corner.position - centre).squaredNorm());
  radius = std::sqrt(squared);
}

double CuttingPlane::distance_to(const Vec3& point) const {
  const double distance = normal.dot(point) + offset;
  return std::abs(distance) <= thickness ? 0 : distance;
}

CuttingPlane::Side CuttingPlane::side_of(const Polygon& polygon) const {
  const double middle = distance_to(polygon.centre);
  if (std::abs(middle) > polygon.radius + thickness) return middle > 0 ? kFront : kBack;
  int sides = kWithin;
  for (const Polygon::Corner& corner : polygon.corners) {
    const double distance = distance_to(corner.position);
    sides |= (distance > 0 ? kFront : 0) | (distance < 0 ? kBack : 0);
  }
  return static_cast<Side>(sides);
}

// An edge is measured from its front end, so both parts, and the neighbour's, get the same new corner.
Polygon CuttingPlane::cut(const Polygon& polygon, Side side) const {
  Polygon part{.draw = polygon.draw, .primitive = polygon.primitive, .is_whole = false};
  const size_t count = polygon.corners.size();
  part.corners.reserve(count + 1);
  for (size_t i = 0; i < count; ++i) {
    const Polygon::Corner *from = &polygon.corners[i], *to = &polygon.corners[(i + 1) % count];
    double start = distance_to(from->position), end = distance_to(to->position);
    if (side == kFront ? start >= 0 : start <= 0) part.corners.push_back(*from);
    const bool closes_line = count == 2 && i == 1;
    if (closes_line || start == 0 || end == 0 || (start > 0) == (end > 0)) continue;
    if (start < 0) {
      std::swap(from, to);
      std::swap(start, end);
    }
    const double along = start / (start - end);
    part.corners.push_back({from->position + along * (to->position - from->position),
                            from->weights + along * (to->weights - from->weights)});
  }
  part.measure();
  return part;
}

}  // namespace rastrum
