#include <algorithm>
#include <map>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/shapes/region.h>
#include <rastrum/scenes/shapes/size_limits.h>
#include <rastrum/scenes/shapes/solids/combining.h>
#include <rastrum/scenes/shapes/solids/crossings.h>
#include <rastrum/scenes/shapes/solids/face_tree.h>

namespace rastrum::shapes {
namespace {

using DirectedEdges = std::multimap<uint32_t, uint32_t>;

void add_directed_edge(DirectedEdges& edges, uint32_t from, uint32_t to, int times) {
  for (int i = 0; i < std::abs(times); ++i) edges.emplace(times > 0 ? from : to, times > 0 ? to : from);
}

std::vector<Loop> chained(DirectedEdges edges) {
  std::vector<Loop> loops;
  while (!edges.empty()) {
    Loop& loop = loops.emplace_back();
    for (auto edge = edges.begin();;) {
      const uint32_t next = edge->second;
      loop.push_back(edge->first);
      edges.erase(edge);
      if (next == loop[0]) break;
      edge = edges.lower_bound(next);
      if (edge == edges.end() || edge->first != next) throw Error(Meeting::kNotGeneral);
    }
  }
  return loops;
}

// Finds the faces of the part of one polyhedron that lies inside or outside the other.
struct SideKeeper {
  const Polyhedron& own;
  const Meeting::Side& side;
  bool keeps_inside, flips;
  uint32_t first_point, first_crossing;  // Their numbers in the result, where all crossings come first.
  const std::vector<LatticePoint>& result_points;
  std::vector<Polyhedron::Face>& kept;

  // How many times a place at this depth is kept. Only a solid that runs through itself gives more than 0
  // and 1.
  int copies_at(int depth) const { return keeps_inside ? depth : 1 - depth; }

  void add_face(const Polyhedron::Face& from, std::array<uint32_t, 3> corners, bool reversed) const {
    if (reversed != flips) std::swap(corners[1], corners[2]);
    kept.push_back({corners, from.source, from.is_flipped != (reversed != flips)});
  }

  void keep_whole(const Polyhedron::Face& face) const {
    const auto [a, b, c] = face.corners;
    const int copies = copies_at(side.depths[a]);
    for (int i = 0; i < std::abs(copies); ++i)
      add_face(face, {first_point + a, first_point + b, first_point + c}, copies < 0);
  }

  void add_kept_stretches(uint32_t from, uint32_t to, DirectedEdges& edges) const {
    const int direction = from < to ? 1 : -1;
    uint32_t last = first_point + std::min(from, to);
    int depth = side.depths[std::min(from, to)];
    for (const Meeting::Crossing& crossing : side.crossings_on(from, to)) {
      const uint32_t point = first_crossing + (&crossing - side.crossings.data());
      add_directed_edge(edges, last, point, direction * copies_at(depth));
      last = point;
      depth += crossing.change;
    }
    add_directed_edge(edges, last, first_point + std::max(from, to), direction * copies_at(depth));
  }

  // Cuts the loops up as they look along the axis nearest to the face's normal.
  void fill(uint32_t face, std::vector<Loop> loops) const {
    const auto exact = exact_normal(own.corner(face, 0), own.corner(face, 1), own.corner(face, 2));
    const Vec3 normal(static_cast<double>(exact[0]), static_cast<double>(exact[1]),
                      static_cast<double>(exact[2]));
    int axis = 0;
    normal.cwiseAbs().maxCoeff(&axis);
    const int x = (axis + (normal[axis] < 0 ? 2 : 1)) % 3, y = 3 - axis - x;
    std::vector<uint32_t> points;
    std::vector<Double3> flat;
    for (Loop& loop : loops) {
      for (uint32_t& point : loop) {
        const Vec3 position = to_vector(result_points[point]);
        flat.push_back({position[x], position[y], 0});
        points.push_back(point);
        point = points.size() - 1;
      }
    }
    constexpr double kRounding = 8;  // Crossings are rounded to the lattice, which can twist a shorter edge.
    const std::vector<uint32_t> cut = cut_region(flat, std::move(loops), {.rounding = kRounding});
    for (size_t i = 0; i < cut.size(); i += 3) {
      const uint32_t a = points[cut[i]], b = points[cut[i + 1]], c = points[cut[i + 2]];
      if (a != b && b != c && c != a) add_face(own.faces[face], {a, b, c}, false);
    }
  }

  void keep_all() const {
    reserve_large(kept, own.faces.size() + 2 * side.cuts.size());
    auto cut = side.cuts.begin();
    for (uint32_t face = 0; face < own.faces.size(); ++face) {
      if (cut == side.cuts.end() || cut->face != face) {
        keep_whole(own.faces[face]);
        continue;
      }
      DirectedEdges edges;
      const std::array<uint32_t, 3>& corners = own.faces[face].corners;
      for (int i = 0; i < 3; ++i) add_kept_stretches(corners[i], corners[(i + 1) % 3], edges);
      for (; cut != side.cuts.end() && cut->face == face; ++cut)
        add_directed_edge(edges, cut->from, cut->to, keeps_inside ? -1 : 1);
      fill(face, chained(std::move(edges)));
    }
  }
};

void drop_unused_points(Polyhedron& polyhedron) {
  std::vector<uint32_t> numbers(polyhedron.points.size(), UINT32_MAX);
  std::vector<LatticePoint> used;
  reserve_large(used, numbers.size());
  for (Polyhedron::Face& face : polyhedron.faces) {
    for (uint32_t& corner : face.corners) {
      if (numbers[corner] == UINT32_MAX) {
        numbers[corner] = used.size();
        used.push_back(polyhedron.points[corner]);
      }
      corner = numbers[corner];
    }
  }
  polyhedron.points = std::move(used);
}

Polyhedron side_by_side(Polyhedron first, const Polyhedron& second) {
  const uint32_t offset = first.points.size();
  first.points.insert(first.points.end(), second.points.begin(), second.points.end());
  first.faces.insert(first.faces.end(), second.faces.begin(), second.faces.end());
  for (Polyhedron::Face& face : std::span(first.faces).last(second.faces.size())) {
    for (uint32_t& corner : face.corners) corner += offset;
  }
  return first;
}

}  // namespace

Polyhedron combined(Solid::Operation operation, Polyhedron first, const Polyhedron& second) {
  using Operation = Solid::Operation;
  if (operation == Operation::kUnion && !LatticeBox::around(first).touches(LatticeBox::around(second)))
    return side_by_side(std::move(first), second);

  const Meeting meeting(first, second);
  const std::array<const Polyhedron*, 2> solids{&first, &second};
  const size_t crossings = meeting.sides[0].crossings.size() + meeting.sides[1].crossings.size();
  Polyhedron result;
  reserve_large(result.points, crossings + first.points.size() + second.points.size());
  for (const int i : {0, 1}) {
    for (const Meeting::Crossing& crossing : meeting.sides[i].crossings) {
      const Vec3 from = to_vector(solids[i]->points[crossing.edge[0]]),
                 to = to_vector(solids[i]->points[crossing.edge[1]]);
      result.points.push_back(nearest_lattice_point(from + crossing.t * (to - from)));
    }
  }
  for (const Polyhedron* solid : solids)
    result.points.insert(result.points.end(), solid->points.begin(), solid->points.end());

  std::array<std::vector<Polyhedron::Face>, 2> kept;
  run_jobs(2, [&](size_t i) {
    const bool is_taken_away = operation == Operation::kDifference && i == 1;
    const SideKeeper keeper{.own = *solids[i],
                            .side = meeting.sides[i],
                            .keeps_inside = is_taken_away || operation == Operation::kIntersection,
                            .flips = is_taken_away,
                            .first_point = static_cast<uint32_t>(crossings + i * first.points.size()),
                            .first_crossing = static_cast<uint32_t>(i * meeting.sides[0].crossings.size()),
                            .result_points = result.points,
                            .kept = kept[i]};
    keeper.keep_all();
  });
  check_at_most(static_cast<double>(kept[0].size() + kept[1].size()), "triangles", kMaxPrimitives);
  reserve_large(result.faces, kept[0].size() + kept[1].size());
  for (const auto& faces : kept) result.faces.insert(result.faces.end(), faces.begin(), faces.end());
  drop_unused_points(result);
  return result;
}

}  // namespace rastrum::shapes
