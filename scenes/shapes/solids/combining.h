#pragma once

#include <rastrum/scenes/shapes/solids/csg.h>
#include <rastrum/scenes/shapes/solids/polyhedron.h>

namespace rastrum::shapes {

// Which edges the result has follows from the crossings and depths alone, as in Smith and Dodgson's "A
// topologically robust algorithm for Boolean operations on polyhedral shapes using approximate arithmetic"
// (2007). So it is closed, however its new points are rounded. The two must be in general position.
Polyhedron combined(Solid::Operation operation, Polyhedron first, const Polyhedron& second);

}  // namespace rastrum::shapes
