#include <algorithm>
#include <set>
#include <tuple>

#include <rastrum/scenes/models/triangulator.h>
#include <rastrum/scenes/shapes/region.h>

namespace rastrum::shapes {
namespace {

// Positive if a, b, c turn left.
double plane_turn(const Double3& a, const Double3& b, const Double3& c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

bool is_hole(std::span<const Double3> points, const Loop& loop) {
  double area = 0;
  for (size_t i = 2; i < loop.size(); ++i)
    area += plane_turn(points[loop[0]], points[loop[i - 1]], points[loop[i]]);
  return area < 0;
}

void add_triangle(uint32_t a, uint32_t b, uint32_t c, std::vector<uint32_t>& triangles) {
  if (a != b && b != c && c != a) triangles.insert(triangles.end(), {a, b, c});
}

// Cuts off each corner that is no farther than `rounding` from the one before it.
void cut_short_edges(std::span<const Double3> points, double rounding, Loop& loop,
                     std::vector<uint32_t>& triangles) {
  const auto is_short = [&](uint32_t from, uint32_t to) {
    return std::abs(points[from][0] - points[to][0]) <= rounding &&
           std::abs(points[from][1] - points[to][1]) <= rounding;
  };
  if (loop.empty()) return;
  size_t last = 0;
  for (size_t i = 1; i < loop.size(); ++i) {
    if (is_short(loop[last], loop[i])) {
      add_triangle(loop[last], loop[i], loop[(i + 1) % loop.size()], triangles);
    } else {
      loop[++last] = loop[i];
    }
  }
  for (; last > 0 && is_short(loop[last], loop[0]); --last)
    add_triangle(loop[last - 1], loop[last], loop[0], triangles);
  loop.resize(last + 1);
}

// A line sweeps upwards, and cuts off every triangle that lies below it (Hertel and Mehlhorn, 1983). Where it
// meets the bottom of a hole or a notch, it joins that to the last corner which it passed in that stretch of
// the region. Both steps keep the loops' edges, so a wrong turn from rounding cannot open a gap.
class RegionSweep {
 public:
  RegionSweep(std::span<const Double3> points, std::vector<uint32_t>& triangles)
      : points_(points), triangles_(triangles) {}

  // No edge may be without length. Returns what is left, which is nothing unless the loops cross or have no
  // area.
  std::vector<Loop> cut(const std::vector<Loop>& loops) {
    for (const Loop& loop : loops) {
      const uint32_t first = corners_.size(), count = loop.size();
      for (uint32_t i = 0; i < count; ++i)
        corners_.push_back({loop[i], first + (i + count - 1) % count, first + (i + 1) % count});
    }
    for (const uint32_t corner : from_the_bottom()) pass(corner);
    return remaining_loops();
  }

 private:
  // One that the line crosses. The region is on the right of an edge that falls, and on the left of others.
  struct Edge {
    mutable Double3 low, high;     // The next edge of its loop takes its place.
    mutable uint32_t last_passed;  // If it falls: of the corners between it and the next edge.
    bool falls;

    bool starts_left_of(const Edge& older) const {
      const double turn = plane_turn(older.low, older.high, low);
      return (turn != 0 ? turn : plane_turn(older.low, older.high, high)) > 0;
    }
    bool operator<(const Edge& other) const {
      return is_below(low, other.low) ? !other.starts_left_of(*this) : starts_left_of(other);
    }
  };
  using EdgePlace = std::multiset<Edge>::iterator;

  struct Corner {
    uint32_t point, previous, next;
    bool is_passed = false, is_cut_off = false;
    EdgePlace rising{}, falling{};  // The edges that reach it from below.
  };

  static bool is_below(const Double3& a, const Double3& b) {
    return std::tie(a[1], a[0]) < std::tie(b[1], b[0]);
  }

  const Double3& at(uint32_t corner) const { return points_[corners_[corner].point]; }
  uint32_t previous(uint32_t corner) const { return corners_[corner].previous; }
  uint32_t next(uint32_t corner) const { return corners_[corner].next; }
  bool is_passed(uint32_t corner) const { return corners_[corner].is_passed; }
  bool is_convex(uint32_t corner) const {
    return plane_turn(at(previous(corner)), at(corner), at(next(corner))) > 0;
  }

  // Without width: both its edges leave it the same way, or one has no length.
  bool is_spike(uint32_t corner) const {
    const Double3 &from = at(previous(corner)), &tip = at(corner), &to = at(next(corner));
    return plane_turn(from, tip, to) == 0 &&
           (from[0] - tip[0]) * (to[0] - tip[0]) + (from[1] - tip[1]) * (to[1] - tip[1]) >= 0;
  }

  void link(uint32_t from, uint32_t to) {
    corners_[from].next = to;
    corners_[to].previous = from;
  }

  void cut_off(uint32_t corner) {
    add_triangle(corners_[previous(corner)].point, corners_[corner].point, corners_[next(corner)].point,
                 triangles_);
    link(previous(corner), next(corner));
    corners_[corner].is_cut_off = true;
  }

  // Where loops touch, edges end before others start, and an outline starts before its hole.
  std::vector<uint32_t> from_the_bottom() const {
    std::vector<std::tuple<double, double, int, bool, uint32_t>> ranks;
    for (uint32_t corner = 0; corner < corners_.size(); ++corner) {
      const Double3& point = at(corner);
      const int starts = int{is_below(point, at(previous(corner)))} + int{is_below(point, at(next(corner)))};
      ranks.emplace_back(point[1], point[0], starts, !is_convex(corner), corner);
    }
    std::ranges::sort(ranks);
    std::vector<uint32_t> order(ranks.size());
    std::ranges::transform(ranks, order.begin(), [](const auto& rank) { return std::get<uint32_t>(rank); });
    return order;
  }

  void pass(uint32_t corner) {
    const Corner own = corners_[corner];
    const bool comes_from_below = is_passed(own.previous), goes_below = is_passed(own.next);
    corners_[corner].is_passed = true;
    if (!comes_from_below && !goes_below) return pass_bottom(corner);

    const auto carry_on = [&](EdgePlace edge, uint32_t to) {
      edge->low = at(corner);
      edge->high = at(to);
      return edge;
    };
    if (comes_from_below && own.rising != edges_.begin()) std::prev(own.rising)->last_passed = corner;
    if (comes_from_below && goes_below) {
      edges_.erase(own.rising);
      edges_.erase(own.falling);
    } else if (comes_from_below) {
      corners_[own.next].rising = carry_on(own.rising, own.next);
    } else {
      own.falling->last_passed = corner;
      corners_[own.previous].falling = carry_on(own.falling, own.previous);
    }
    cut_below(corner);
  }

  void pass_bottom(uint32_t corner) {
    const uint32_t from = previous(corner), to = next(corner);
    corners_[from].falling = edges_.insert({at(corner), at(from), corner, true});
    const auto rising = corners_[to].rising = edges_.insert({at(corner), at(to), corner, false});
    if (is_convex(corner) || rising == edges_.begin()) return;
    const Edge& wall = *std::prev(rising);
    const uint32_t anchor = wall.last_passed;
    if (!wall.falls || anchor == corner || corners_[anchor].is_cut_off) return;

    // A doubled edge: from the anchor to a copy of the corner, and from the corner to a copy of the anchor.
    const uint32_t corner_copy = corners_.size(), anchor_copy = corner_copy + 1;
    corners_.insert(corners_.end(), {corners_[corner], corners_[anchor]});
    link(anchor_copy, next(anchor));
    link(corner, anchor_copy);
    link(corner_copy, to);
    link(anchor, corner_copy);
    wall.last_passed = corner_copy;
    cut_below(corner_copy);
    cut_below(corner);
  }

  // Cuts off the corners on either side, for as long as they are ears that the line has passed.
  void cut_below(uint32_t corner) {
    const auto is_ear = [&](uint32_t tip) {
      const uint32_t from = previous(tip), to = next(tip);
      return from != to && is_passed(from) && is_passed(tip) && is_passed(to) &&
             (is_convex(tip) || is_spike(tip));
    };
    while (is_ear(previous(corner))) cut_off(previous(corner));
    while (is_ear(next(corner))) cut_off(next(corner));
  }

  std::vector<Loop> remaining_loops() {
    std::vector<Loop> loops;
    for (uint32_t first = 0; first < corners_.size(); ++first) {
      if (corners_[first].is_cut_off || previous(first) == next(first)) continue;
      Loop& loop = loops.emplace_back();
      for (uint32_t corner = first; !corners_[corner].is_cut_off; corner = next(corner)) {
        loop.push_back(corners_[corner].point);
        corners_[corner].is_cut_off = true;
      }
    }
    return loops;
  }

  std::span<const Double3> points_;
  std::vector<uint32_t>& triangles_;
  std::vector<Corner> corners_;
  std::multiset<Edge> edges_;  // From left to right.
};

}  // namespace

std::vector<uint32_t> cut_region(std::span<const Double3> points, std::vector<Loop> loops,
                                 const RegionOptions& options) {
  std::vector<uint32_t> triangles;
  for (Loop& loop : loops) cut_short_edges(points, options.rounding, loop, triangles);
  std::erase_if(loops, [](const Loop& loop) { return loop.size() < 3; });
  const auto needs_sweep = [&](const Loop& loop) {
    return loop.size() > options.most_for_ears || is_hole(points, loop);
  };
  if (std::ranges::any_of(loops, needs_sweep)) loops = RegionSweep(points, triangles).cut(loops);

  Triangulator triangulator;
  std::vector<Double3> polygon;
  for (const Loop& loop : loops) {
    polygon.clear();
    for (const uint32_t point : loop) polygon.push_back(points[point]);
    const std::span<const uint32_t> places = triangulator.cut(polygon);
    for (size_t i = 0; i < places.size(); i += 3)
      add_triangle(loop[places[i]], loop[places[i + 1]], loop[places[i + 2]], triangles);
  }
  return triangles;
}

}  // namespace rastrum::shapes
