// Guibas and Stolfi's divide and conquer (1985), with Dwyer's cuts that alternate between the axes (1987).

#include <algorithm>
#include <cmath>

#include <tbb/parallel_invoke.h>

#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/scenes/shapes/delaunay.h>
#include <rastrum/scenes/shapes/wide_integer.h>

namespace rastrum::shapes {
namespace {

// Coordinates are from 0 to 2^29, so the circle test stays below 2^120.
struct Site {
  int32_t x, y;
  uint32_t place;
};

int64_t site_turn(const Site& a, const Site& b, const Site& c) {
  return int64_t{b.x - a.x} * (c.y - a.y) - int64_t{b.y - a.y} * (c.x - a.x);
}

// Whether d is strictly inside the circle through a, b and c, which run counter-clockwise.
bool is_in_circle(const Site& a, const Site& b, const Site& c, const Site& d) {
  const auto lift = [&](const Site& p) -> Int128 {
    return int64_t{p.x - d.x} * (p.x - d.x) + int64_t{p.y - d.y} * (p.y - d.y);
  };
  return lift(a) * site_turn(d, b, c) + lift(b) * site_turn(d, c, a) + lift(c) * site_turn(d, a, b) > 0;
}

// From left to right, or the same in a plane that is given a quarter turn.
struct SiteOrder {
  bool turned;

  int64_t rank(const Site& site) const {
    return turned ? (int64_t{site.y} << 31) - site.x : (int64_t{site.x} << 31) + site.y;
  }
  bool operator()(const Site& a, const Site& b) const { return rank(a) < rank(b); }
};

class DelaunayBuilder {
 public:
  static std::vector<uint32_t> triangulate(std::span<Site> sites) {
    AlignedVector<Links> edges(kEdgesPerSite * sites.size(), Links{});
    DelaunayBuilder builder(sites, edges);
    builder.build_on_threads(0, sites.size(), {false});
    return builder.triangles();
  }

 private:
  using Edge = uint32_t;  // Directed. Edge e ^ 1 is its reverse.

  struct Links {
    uint32_t origin;
    Edge next, previous;  // Counter-clockwise and clockwise around the origin.
  };

  // No planar graph has more, so each range of the sites can keep to its own range of the edges.
  static constexpr uint32_t kEdgesPerSite = 6;

  DelaunayBuilder(std::span<Site> sites, std::span<Links> edges) : sites_(sites), edges_(edges) {}

  std::vector<uint32_t> triangles() const {
    std::vector<uint32_t> corners;
    reserve_large(corners, edges_.size());
    for (Edge a = 0; a < edges_.size(); ++a) {
      const Edge b = left_next(a), c = left_next(b);
      if (a < b && a < c && left_next(c) == a && site_turn(from(a), from(b), from(c)) > 0) {
        for (const Edge edge : {a, b, c}) corners.push_back(from(edge).place);
      }
    }
    return corners;
  }

  const Site& from(Edge edge) const { return sites_[edges_[edge].origin]; }
  const Site& to(Edge edge) const { return from(edge ^ 1); }
  Edge left_next(Edge edge) const { return edges_[edge ^ 1].previous; }
  Edge right_previous(Edge edge) const { return edges_[edge ^ 1].next; }
  int64_t side_of(Edge edge, const Site& site) const { return site_turn(from(edge), to(edge), site); }

  Edge make_edge(uint32_t origin, uint32_t destination) {
    const Edge edge = unused_.back();
    unused_.pop_back();
    edges_[edge] = {origin, edge, edge};
    edges_[edge ^ 1] = {destination, edge ^ 1, edge ^ 1};
    return edge;
  }

  // Joins the rings around the origins of two edges, or parts them if they are one.
  void splice(Edge a, Edge b) {
    std::swap(edges_[a].next, edges_[b].next);
    for (const Edge edge : {a, b}) edges_[edges_[edge].next].previous = edge;
  }

  // From the end of `a` to the start of `b`.
  Edge connect(Edge a, Edge b) {
    const Edge edge = make_edge(edges_[a ^ 1].origin, edges_[b].origin);
    splice(edge, left_next(a));
    splice(edge ^ 1, b);
    return edge;
  }

  void remove(Edge edge) {
    for (const Edge half : {edge, edge ^ 1}) splice(half, edges_[half].previous);
    unused_.push_back(edge);
  }

  uint32_t halve(uint32_t begin, uint32_t end, SiteOrder order) {
    const uint32_t middle = (begin + end) / 2;
    std::nth_element(sites_.begin() + begin, sites_.begin() + middle, sites_.begin() + end, order);
    return middle;
  }

  // These return an edge that runs counter-clockwise along the hull.
  Edge build_on_threads(uint32_t begin, uint32_t end, SiteOrder order) {
    constexpr uint32_t kMostOnOneThread = 4096;
    if (end - begin <= kMostOnOneThread) {
      for (Edge edge = kEdgesPerSite * end; edge > kEdgesPerSite * begin; edge -= 2)
        unused_.push_back(edge - 2);
      return build(begin, end, order);
    }
    const uint32_t middle = halve(begin, end, order);
    DelaunayBuilder helper(sites_, edges_);
    Edge left = 0, right = 0;
    tbb::parallel_invoke([&] { left = build_on_threads(begin, middle, {!order.turned}); },
                         [&] { right = helper.build_on_threads(middle, end, {!order.turned}); });
    unused_.insert(unused_.end(), helper.unused_.begin(), helper.unused_.end());
    return join_halves(left, right, order);
  }

  Edge build(uint32_t begin, uint32_t end, SiteOrder order) {
    if (end - begin <= 3) return build_few(begin, end, order);
    const uint32_t middle = halve(begin, end, order);
    const Edge left = build(begin, middle, {!order.turned}), right = build(middle, end, {!order.turned});
    return join_halves(left, right, order);
  }

  Edge join_halves(Edge left, Edge right, SiteOrder order) {
    const Edge into_last = best_on_hull(left, [&](Edge a, Edge b) { return order(to(b), to(a)); });
    return merge(into_last ^ 1, best_on_hull(right, [&](Edge a, Edge b) { return order(from(a), from(b)); }));
  }

  Edge build_few(uint32_t begin, uint32_t end, SiteOrder order) {
    std::sort(sites_.begin() + begin, sites_.begin() + end, order);
    const Edge a = make_edge(begin, begin + 1);
    if (end - begin == 2) return a;
    const Edge b = make_edge(begin + 1, begin + 2);
    splice(a ^ 1, b);
    const int64_t turn = side_of(a, to(b));
    if (turn != 0) connect(b, a);
    return turn < 0 ? a ^ 1 : a;
  }

  template <class IsBetter>
  Edge best_on_hull(Edge start, const IsBetter& is_better) const {
    Edge best = start;
    for (Edge edge = right_previous(start); edge != start; edge = right_previous(edge)) {
      if (is_better(edge, best)) best = edge;
    }
    return best;
  }

  // Starting from `edge` at one end of the base, removes those whose triangle the base spoils.
  Edge candidate(Edge base, Edge edge, Edge Links::*onwards) {
    if (side_of(base, to(edge)) >= 0) return edge;
    for (;;) {
      const Edge following = edges_[edge].*onwards;
      if (!is_in_circle(to(base), from(base), to(edge), to(following))) return edge;
      remove(edge);
      edge = following;
    }
  }

  // The edges leave the sites that are nearest to the cut, downwards along the two hulls.
  Edge merge(Edge left, Edge right) {
    for (;;) {
      if (side_of(left, from(right)) > 0) {
        left = left_next(left);
      } else if (side_of(right, from(left)) < 0) {
        right = right_previous(right);
      } else {
        break;
      }
    }
    const Edge bottom = connect(right ^ 1, left);
    for (Edge base = bottom;;) {  // It runs from right to left, and rises.
      left = candidate(base, edges_[base ^ 1].next, &Links::next);
      right = candidate(base, edges_[base].previous, &Links::previous);
      const bool left_rises = side_of(base, to(left)) < 0, right_rises = side_of(base, to(right)) < 0;
      if (!left_rises && !right_rises) return bottom ^ 1;
      const bool takes_right =
          !left_rises || (right_rises && is_in_circle(to(left), from(left), from(right), to(right)));
      base = takes_right ? connect(right, base ^ 1) : connect(base ^ 1, left ^ 1);
    }
  }

  std::span<Site> sites_;
  std::span<Links> edges_;
  std::vector<Edge> unused_;
};

// The scale is a power of two, so points on a lattice stay on one.
std::vector<Site> distinct_sites(std::span<const std::array<double, 2>> points) {
  std::array<double, 2> low = points[0];
  double extent = 0;
  for (const int axis : {0, 1}) {
    const auto range = std::ranges::minmax(points, {}, [&](const auto& point) { return point[axis]; });
    low[axis] = range.min[axis];
    extent = std::max(extent, range.max[axis] - low[axis]);
  }
  int exponent = 0;
  std::frexp(extent, &exponent);
  const double scale = std::ldexp(1, std::min(29 - exponent, 1000));
  std::vector<Site> sites;
  reserve_large(sites, points.size());
  for (const std::array<double, 2>& point : points) {
    const auto rounded = [&](int axis) {
      return static_cast<int32_t>(std::lround((point[axis] - low[axis]) * scale));
    };
    sites.push_back({rounded(0), rounded(1), static_cast<uint32_t>(sites.size())});
  }
  auto firsts = first_equal(sites.size(), [&](uint32_t i) {
    return std::bit_cast<Key>(Site{sites[i].x, sites[i].y, 0});
  });
  return number_distinct(sites, firsts);
}

}  // namespace

std::vector<uint32_t> delaunay_triangles(std::span<const std::array<double, 2>> points) {
  if (points.empty()) return {};
  std::vector<Site> sites = distinct_sites(points);
  return sites.size() < 3 ? std::vector<uint32_t>() : DelaunayBuilder::triangulate(sites);
}

}  // namespace rastrum::shapes
