#include <cmath>

#include <rastrum/scenes/shapes/noise.h>

namespace rastrum::shapes {
namespace {

// The middles of a cube's edges, four of them twice.
// clang-format off
constexpr std::array<Double3, 16> kGradients{{{1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0},
                                              {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1},
                                              {0, 1, 1}, {0, -1, 1}, {0, 1, -1}, {0, -1, -1},
                                              {1, 1, 0}, {-1, 1, 0}, {0, -1, 1}, {0, -1, -1}}};
// clang-format on

// The weight of a lattice plane at a distance of 1 - t.
double fade(double t) { return t * t * t * (t * (t * 6 - 15) + 10); }

}  // namespace

NoiseRow::Wall NoiseRow::wall_at(int plane, int octave) const {
  const int cells = noise_.cells << octave;
  const auto bits_of = [&](int place) { return static_cast<uint64_t>(place - (place >= cells ? cells : 0)); };
  const double y = y_ * cells, z = z_ * cells;
  Wall wall{0, 0};
  for (int corner = 0; corner < 4; ++corner) {
    const int row = static_cast<int>(y) + corner % 2, slice = static_cast<int>(z) + corner / 2;
    const uint64_t place = bits_of(plane) | bits_of(row) << 20 | bits_of(slice) << 40;
    const Double3& gradient =
        kGradients[random_bits(uint64_t{noise_.seed} * Noise::kMaxOctaves + octave, place) >> 60];
    const double weight = fade(1 - std::abs(y - row)) * fade(1 - std::abs(z - slice)) / (1 << octave);
    wall.slope += weight * gradient[0];
    wall.level += weight * (gradient[1] * (y - row) + gradient[2] * (z - slice));
  }
  return wall;
}

double NoiseRow::at(double x) {
  double sum = 0;
  for (int octave = 0; octave < noise_.octaves; ++octave) {
    const double along = x * (noise_.cells << octave);
    const int place = static_cast<int>(along);
    Cell& cell = cells_[octave];
    if (place != cell.place)
      cell = {place, place == cell.place + 1 ? cell.after : wall_at(place, octave),
              wall_at(place + 1, octave)};
    const double t = along - place;
    const double before = cell.before.slope * t + cell.before.level,
                 after = cell.after.slope * (t - 1) + cell.after.level;
    sum += before + fade(t) * (after - before);
  }
  return sum;
}

double Noise::at(const Double3& point) const { return NoiseRow(*this, point[1], point[2]).at(point[0]); }

}  // namespace rastrum::shapes
