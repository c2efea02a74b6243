#include <algorithm>

#include <Eigen/Geometry>
#include <fmt/core.h>

#include <rastrum/math/vector.h>
#include <rastrum/scenes/models/triangulator.h>

namespace rastrum {

std::string Triangulator::refusal(size_t corners) {
  return fmt::format("a face has {} vertices; the {} is {}", corners, corners < 3 ? "least" : "limit",
                     corners < 3 ? 3 : kMaxCorners);
}

// Drops the axis along which the polygon's area vector is longest, keeping the outline counter-clockwise.
void Triangulator::flatten(std::span<const Double3> polygon) {
  const auto count = static_cast<uint32_t>(polygon.size());
  const auto offset = [&](uint32_t i) -> Vec3 { return Vec3(polygon[i].data()) - Vec3(polygon[0].data()); };
  Vec3 area = Vec3::Zero();
  for (uint32_t i = 2; i < count; ++i) area += offset(i - 1).cross(offset(i));
  int axis = 0;
  area.cwiseAbs().maxCoeff(&axis);
  const int x = (axis + (area[axis] < 0 ? 2 : 1)) % 3, y = 3 - axis - x;
  corners_.clear();
  for (uint32_t i = 0; i < count; ++i) {
    corners_.push_back({offset(i)[x], offset(i)[y], (i + count - 1) % count, (i + 1) % count});
  }
}

// Positive if a, b, c turn left.
double Triangulator::turn(uint32_t a, uint32_t b, uint32_t c) const {
  const Corner &p = corners_[a], &q = corners_[b], &r = corners_[c];
  return (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
}

double Triangulator::turn_at(uint32_t corner) const {
  return turn(corners_[corner].previous, corner, corners_[corner].next);
}

// An ear is a convex corner whose triangle holds no other part of the outline. Only a reflex corner can reach
// in.
bool Triangulator::is_ear(uint32_t tip) const {
  const uint32_t before = corners_[tip].previous, after = corners_[tip].next;
  const auto coincide = [&](uint32_t a, uint32_t b) {
    return corners_[a].x == corners_[b].x && corners_[a].y == corners_[b].y;
  };
  if (coincide(tip, before) || coincide(tip, after) || coincide(before, after))
    return true;  // No area is lost.
  return turn_at(tip) > 0 && std::ranges::none_of(reflex_, [&](uint32_t other) {
           return !corners_[other].removed && turn(after, before, other) >= 0 &&
                  turn(before, tip, other) >= 0 && turn(tip, after, other) >= 0 && !coincide(other, before) &&
                  !coincide(other, tip) && !coincide(other, after);
         });
}

// Ear clipping (Meisters, "Polygons have ears", 1975).
std::span<const uint32_t> Triangulator::cut(std::span<const Double3> polygon) {
  flatten(polygon);
  reflex_.clear();
  for (uint32_t i = 0; i < corners_.size(); ++i) {
    if (turn_at(i) <= 0) reflex_.push_back(i);
  }

  triangles_.clear();
  bool clip_anything = reflex_.empty();
  uint32_t tip = 1;
  for (size_t left = polygon.size(), refused = 0; left > 2; tip = corners_[tip].next) {
    // A whole round without an ear means that the outline crosses itself, and no cut is right.
    clip_anything = clip_anything || refused == left;
    if (!clip_anything && !is_ear(tip)) {
      ++refused;
      continue;
    }
    Corner& ear = corners_[tip];
    triangles_.insert(triangles_.end(), {ear.previous, tip, ear.next});
    corners_[ear.previous].next = ear.next;
    corners_[ear.next].previous = ear.previous;
    ear.removed = true;
    --left;
    refused = 0;
    if (!clip_anything) tip = ear.next;  // Skipping a corner gives fatter triangles than a fan.
  }
  return triangles_;
}

}  // namespace rastrum
