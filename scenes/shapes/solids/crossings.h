#pragma once

#include <span>
#include <vector>

#include <rastrum/scenes/shapes/solids/polyhedron.h>

namespace rastrum::shapes {

// How the surfaces of two polyhedra meet. They must be in general position: no corner lies on the other's
// face, and no edge meets one of the other's. Every decision is then the sign of an exact determinant.
struct Meeting {
  static constexpr size_t kMaxCuts = 8'000'000;
  static constexpr const char* kNotGeneral =
      "two solids touch in a way that cannot be resolved; move one of them a little";

  // An edge of one passes through a face of the other.
  struct Crossing {
    std::array<uint32_t, 2> edge;  // The lower number first.
    double t;                      // Along the edge.
    uint32_t face;
    int change;  // Of the depth, along the edge: 1 on the way in, and -1 on the way out.
  };

  // Where a face meets one of the other's. It has what is outside the other on its left. The ends count
  // through the first side's crossings, and then through the second's.
  struct Cut {
    uint32_t face, from, to;
  };

  struct Side {
    std::vector<Crossing> crossings;  // Sorted by edge, and along it.
    std::vector<Cut> cuts;            // Sorted by face.
    std::vector<int> depths;          // Of each point: how often the other winds around it. 1 is inside.

    // On the edge between two points.
    std::span<const Crossing> crossings_on(uint32_t a, uint32_t b) const;
  };

  // Throws Error if it finds that the position is not general, or more than kMaxCuts pairs of faces that
  // meet.
  Meeting(const Polyhedron& first, const Polyhedron& second);

  std::array<Side, 2> sides;
};

}  // namespace rastrum::shapes
