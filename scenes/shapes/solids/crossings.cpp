#include <algorithm>
#include <atomic>
#include <numeric>
#include <optional>
#include <tuple>

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/shapes/solids/crossings.h>
#include <rastrum/scenes/shapes/solids/face_tree.h>

namespace rastrum::shapes {
namespace {

using Crossing = Meeting::Crossing;
using PolyhedronPair = std::array<const Polyhedron*, 2>;

// Over the plane of a face, times twice its area.
template <size_t kCount>
std::array<Int128, kCount> heights_over(const Polyhedron& solid, uint32_t face,
                                        const std::array<LatticePoint, kCount>& points) {
  const LatticePoint& base = solid.corner(face, 0);
  const ExactNormal normal = exact_normal(base, solid.corner(face, 1), solid.corner(face, 2));
  std::array<Int128, kCount> heights{};
  for (size_t i = 0; i < kCount; ++i) heights[i] = exact_height(base, normal, points[i]);
  return heights;
}

// All but its edge, which runs from p to q. Their heights over the face are `before` and `after`. A zero
// counts the same for both faces of an edge.
std::optional<Crossing> pierce(const LatticePoint& p, const LatticePoint& q, Int128 before, Int128 after,
                               const Polyhedron& other, uint32_t face) {
  const bool enters = before > 0;
  if (enters == (after > 0)) return std::nullopt;
  for (int i = 0; i < 3; ++i) {
    const LatticePoint &a = other.corner(face, i), &b = other.corner(face, i + 1);
    const Int128 turn = exact_height(p, exact_normal(p, q, a), b);
    if ((turn == 0 ? a < b : turn > 0) == enters) return std::nullopt;
  }
  return Crossing{
      {}, static_cast<double>(before) / static_cast<double>(before - after), face, enters ? 1 : -1};
}

// Two faces that meet, in a segment that runs as the first's cut does.
struct FacePair {
  struct End {
    int side;
    Crossing crossing;
  };

  std::array<uint32_t, 2> faces;
  std::array<End, 2> ends;
};

std::optional<FacePair> meet_faces(const PolyhedronPair& solids, const std::array<uint32_t, 2>& faces) {
  FacePair pair{faces, {}};
  std::array<int, 2> found{};
  for (const int side : {0, 1}) {
    const Polyhedron &own = *solids[side], &other = *solids[1 - side];
    const uint32_t other_face = faces[1 - side];
    const std::array<uint32_t, 3>& corners = own.faces[faces[side]].corners;
    const auto heights = heights_over<3>(
        other, other_face, {own.points[corners[0]], own.points[corners[1]], own.points[corners[2]]});
    for (int from = 0; from < 3; ++from) {
      const int to = (from + 1) % 3, low = corners[from] < corners[to] ? from : to, high = from + to - low;
      auto crossing = pierce(own.points[corners[low]], own.points[corners[high]], heights[low], heights[high],
                             other, other_face);
      if (!crossing) continue;
      crossing->edge = {corners[low], corners[high]};
      // A face's cut starts where its outline enters the other solid. The two faces' cuts run opposite ways.
      const bool enters = (crossing->change > 0) == (from == low);
      const int end = enters ? side : 1 - side;
      pair.ends[end] = {side, *crossing};
      ++found[end];
    }
  }
  if (found[0] != found[1] || found[0] > 1) throw Error(Meeting::kNotGeneral);
  return found[0] == 1 ? std::optional(pair) : std::nullopt;
}

// Sorted by the first's face, and then by the second's.
std::vector<FacePair> find_face_pairs(const PolyhedronPair& solids, const FaceTree& second) {
  const size_t count = solids[0]->faces.size(), per_batch = std::clamp<size_t>(count / 64, 1, 256);
  std::vector<std::vector<FacePair>> batches(divide_up(count, per_batch));
  std::atomic<size_t> found = 0;
  tbb::parallel_for(size_t{0}, batches.size(), [&](size_t batch) {
    std::vector<FacePair>& pairs = batches[batch];
    for (uint32_t face = batch * per_batch; face < std::min(count, (batch + 1) * per_batch); ++face) {
      const size_t before = pairs.size();
      second.for_each_near(LatticeBox::around(*solids[0], face), [&](uint32_t other) {
        if (const auto pair = meet_faces(solids, {face, other})) pairs.push_back(*pair);
      });
      if (pairs.size() == before) continue;
      if ((found += pairs.size() - before) > Meeting::kMaxCuts)
        throw Error(fmt::format("the solids' triangles cut each other more than {} times, which is the limit",
                                Meeting::kMaxCuts));
      std::ranges::sort(std::span(pairs).subspan(before), {},
                        [](const FacePair& pair) { return pair.faces[1]; });
    }
  });
  std::vector<FacePair> pairs;
  reserve_large(pairs, found);
  for (const std::vector<FacePair>& batch : batches) pairs.insert(pairs.end(), batch.begin(), batch.end());
  return pairs;
}

uint64_t edge_key(const std::array<uint32_t, 2>& edge) { return uint64_t{edge[0]} << 32 | edge[1]; }

// Sorts the crossings of one side's edges, each of which was found from every face of its edge. Tells each
// end that lies on one its place.
std::vector<Crossing> list_crossings(const std::vector<FacePair>& pairs, int side,
                                     std::span<uint32_t> places_of_ends) {
  std::vector<std::tuple<uint64_t, double, uint32_t, uint32_t>> ranks;
  for (uint32_t end = 0; end < 2 * pairs.size(); ++end) {
    const auto& [its_side, crossing] = pairs[end / 2].ends[end % 2];
    if (its_side == side) ranks.emplace_back(edge_key(crossing.edge), crossing.t, crossing.face, end);
  }
  tbb::parallel_sort(ranks);
  std::vector<Crossing> crossings;
  for (const auto& [edge, t, face, end] : ranks) {
    if (crossings.empty() || edge_key(crossings.back().edge) != edge || crossings.back().face != face)
      crossings.push_back(pairs[end / 2].ends[end % 2].crossing);
    places_of_ends[end] = crossings.size() - 1;
  }
  return crossings;
}

// How often a polyhedron winds around points, by rays. A tree over its faces pays only after the first few.
class DepthGauge {
 public:
  // The points lie in `region`.
  DepthGauge(const Polyhedron& solid, const LatticeBox& bounds, const LatticeBox& region)
      : solid_(solid), bounds_(bounds), all_rays_(rays_from(region)) {}

  int depth_at(const LatticePoint& point) {
    constexpr int kRaysWithoutTree = 16;
    if (!bounds_.touches({point, point})) return 0;
    const LatticeBox ray = rays_from({point, point});
    int depth = 0;
    const auto pass = [&](uint32_t face) {
      const auto [before, after] = heights_over<2>(solid_, face, {ray.low, ray.high});
      if (const auto crossing = pierce(ray.low, ray.high, before, after, solid_, face))
        depth -= crossing->change;
    };
    if (!tree_ && ++rays_ > kRaysWithoutTree) tree_.emplace(solid_, all_rays_);
    if (tree_) tree_->for_each_near(ray, pass);
    for (uint32_t face = 0; !tree_ && face < solid_.faces.size(); ++face) {
      if (LatticeBox::around(solid_, face).touches(ray)) pass(face);
    }
    return depth;
  }

 private:
  static LatticeBox rays_from(const LatticeBox& box) {
    return {box.low, {2 * kLatticeReach, box.high[1], box.high[2]}};
  }

  const Polyhedron& solid_;
  LatticeBox bounds_, all_rays_;
  int rays_ = 0;
  std::optional<FaceTree> tree_;
};

// One ray for each connected part. From there the depth spreads along the edges, and changes at their
// crossings.
void find_depths(const Polyhedron& own, DepthGauge other, Meeting::Side& side) {
  constexpr int kUnknown = INT32_MIN;
  std::vector<uint32_t> starts(own.points.size() + 1), neighbours(3 * own.faces.size());
  for (const Polyhedron::Face& face : own.faces) {
    for (const uint32_t corner : face.corners) ++starts[corner];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const Polyhedron::Face& face : own.faces) {
    for (int i = 0; i < 3; ++i) neighbours[--starts[face.corners[i]]] = face.corners[(i + 1) % 3];
  }
  side.depths.assign(own.points.size(), kUnknown);
  std::vector<uint32_t> open;
  for (uint32_t seed = 0; seed < own.points.size(); ++seed) {
    if (side.depths[seed] != kUnknown || starts[seed] == starts[seed + 1]) continue;
    side.depths[seed] = other.depth_at(own.points[seed]);
    for (open = {seed}; !open.empty();) {
      const uint32_t from = open.back();
      open.pop_back();
      for (uint32_t i = starts[from]; i < starts[from + 1]; ++i) {
        const uint32_t to = neighbours[i];
        if (side.depths[to] != kUnknown) continue;
        side.depths[to] = side.depths[from];
        for (const Crossing& crossing : side.crossings_on(from, to))
          side.depths[to] += from < to ? crossing.change : -crossing.change;
        open.push_back(to);
      }
    }
  }
}

}  // namespace

std::span<const Crossing> Meeting::Side::crossings_on(uint32_t a, uint32_t b) const {
  const uint64_t edge = edge_key({std::min(a, b), std::max(a, b)});
  const auto key_of = [](const Crossing& crossing) { return edge_key(crossing.edge); };
  const auto first = std::ranges::lower_bound(crossings, edge, {}, key_of);
  return {first,
          std::find_if(first, crossings.end(), [&](const Crossing& each) { return key_of(each) != edge; })};
}

Meeting::Meeting(const Polyhedron& first, const Polyhedron& second) {
  const PolyhedronPair solids{&first, &second};
  const std::array bounds{LatticeBox::around(first), LatticeBox::around(second)};
  const std::vector<FacePair> pairs = find_face_pairs(solids, FaceTree(second, bounds[0]));

  std::vector<uint32_t> places_of_ends(2 * pairs.size());
  tbb::parallel_for(0, 2, [&](int i) {
    sides[i].crossings = list_crossings(pairs, i, places_of_ends);
    find_depths(*solids[i], {*solids[1 - i], bounds[1 - i], bounds[i]}, sides[i]);
  });
  for (size_t i = 0; i < pairs.size(); ++i) {
    const auto number_of = [&](int end) -> uint32_t {
      return places_of_ends[2 * i + end] + pairs[i].ends[end].side * sides[0].crossings.size();
    };
    sides[0].cuts.push_back({pairs[i].faces[0], number_of(0), number_of(1)});
    sides[1].cuts.push_back({pairs[i].faces[1], number_of(1), number_of(0)});
  }
  std::ranges::stable_sort(sides[1].cuts, {}, &Cut::face);
}

}  // namespace rastrum::shapes
