#pragma once

#include <rastrum/pipeline/options.h>
#include <rastrum/scenes/json/names.h>

// What the command line, the reports and the page call the algorithms, in the order of the enums' values.
namespace rastrum {

constexpr auto names_of(TriangleLoop) { return name_list("blocks", "bounding-box", "scanline"); }
constexpr auto names_of(LineAlgorithm) { return name_list("bresenham", "dda"); }
constexpr auto names_of(LineClipper) { return name_list("cohen-sutherland", "liang-barsky"); }

}  // namespace rastrum
