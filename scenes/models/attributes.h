#pragma once

#include <cmath>
#include <span>
#include <string>
#include <vector>

#include <rastrum/pipeline/material.h>
#include <rastrum/pipeline/mesh/mesh_data.h>
#include <rastrum/scenes/models/recentring.h>

// Turns the numbers in a model file into vertex attributes, whatever the format.
namespace rastrum {

// NaN, and numbers beyond the limit, become 0.
inline float to_float(double value) {
  return std::abs(value) <= Recentring::kLimit ? static_cast<float>(value) : 0;
}

// Zero if the normal has no direction.
inline Float3 unit_normal(double x, double y, double z) {
  const double scale = 1 / std::sqrt(x * x + y * y + z * z);
  return {to_float(x * scale), to_float(y * scale), to_float(z * scale)};
}

// Brings colours into the range 0 to 1 from one that ends at 1, 255 or 65,535: the first that they fit, and
// at least `least_range`, or `least_alpha_range` for alpha. A negative channel is one that the file lacks,
// and becomes 1, as does alpha that is zero throughout.
void scale_colors(std::span<Float4> colors, float least_range = 1, float least_alpha_range = 1);

// Lets `material` show the vertex colours `colors`, if there are any, as they are.
void show_vertex_colors(std::span<const Float4> colors, Material& material);

// Sets the mesh's origin and positions. One that is beyond the limit becomes NaN, and is not drawn. Throws an
// Error that starts with `name` if that leaves none.
void store_positions(std::span<const Double3> positions, const std::string& name, MeshData& mesh);

// The same, for positions that a file gives as floats, and that are in the mesh already.
void recentre(const std::string& name, MeshData& mesh);

}  // namespace rastrum
