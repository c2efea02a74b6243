#include <algorithm>
#include <limits>
#include <type_traits>

#include <rastrum/math/aligned_vector.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/models/attributes.h>

namespace rastrum {
namespace {

// Float positions are the mesh's own, and mostly need no change.
template <class Number>
void place(std::span<const std::array<Number, 3>> positions, const std::string& name, MeshData& mesh) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  Recentring recentring;
  size_t held = 0;
  for (const auto& [x, y, z] : positions) {
    if (!Recentring::can_hold({x, y, z})) continue;
    recentring.include({x, y, z});
    ++held;
  }
  if (held == 0)
    throw Error(name + ": there are no vertices with a finite position in it, so nothing to draw");
  mesh.origin = recentring.origin();
  if (std::is_same_v<Number, float> && held == positions.size() && mesh.origin == Double3{}) return;
  for (size_t i = 0; i < positions.size(); ++i) {
    const Double3 position{positions[i][0], positions[i][1], positions[i][2]};
    mesh.positions[i] =
        Recentring::can_hold(position) ? relative_to(mesh.origin, position) : Float3{kNan, kNan, kNan};
  }
}

}  // namespace

void scale_colors(std::span<Float4> colors, float least_range, float least_alpha_range) {
  float brightest = 0, most_opaque = 0;
  for (const auto& [r, g, b, a] : colors) {
    brightest = std::max({brightest, r, g, b});
    most_opaque = std::max(most_opaque, a);
  }
  // Values a little over a range are only too bright.
  const auto range_for = [](float most, float least) {
    return most > 510 ? 65535.0F : most > 2 ? 255.0F : least;
  };
  const float range = range_for(brightest, least_range),
              alpha_range = range_for(most_opaque, least_alpha_range);
  for (Float4& color : colors) {
    for (int i = 0; i < 3; ++i) color[i] = color[i] < 0 ? 1 : std::min(color[i] / range, 1.0F);
    color[3] = color[3] < 0 || most_opaque == 0 ? 1 : std::min(color[3] / alpha_range, 1.0F);
  }
}

void show_vertex_colors(std::span<const Float4> colors, Material& material) {
  if (!colors.empty()) material.diffuse = {1, 1, 1};
  if (std::ranges::any_of(colors, [](const Float4& color) { return color[3] < 0.99F; })) {
    material.blend = Blend::kAlpha;
  }
}

void store_positions(std::span<const Double3> positions, const std::string& name, MeshData& mesh) {
  resize_large(mesh.positions, positions.size());
  place(positions, name, mesh);
}

void recentre(const std::string& name, MeshData& mesh) { place<float>(mesh.positions, name, mesh); }

}  // namespace rastrum
