#pragma once

#include <array>
#include <cstdint>

#include <rastrum/math/tuples.h>

namespace rastrum::shapes {

// Random bits that depend on the seed and the place alone, so that no order of work can change them. The
// mixing is the finaliser of SplitMix64.
inline uint64_t random_bits(uint64_t seed, uint64_t place) {
  uint64_t bits = (seed * 0xD1342543DE82EF95 + place + 1) * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

// From -1 to 1.
inline double random_signed(uint64_t seed, uint64_t place) {
  return static_cast<double>(random_bits(seed, place) >> 11) * 0x1p-52 - 1;
}

// A sum of octaves of Perlin's gradient noise ("Improving Noise", 2002), each twice as fine and half as
// strong as the one before. It repeats from one unit cube to the next, and lies within about -1 to 1.
struct Noise {
  static constexpr int kMaxCells = 4096, kMaxOctaves = 8;

  int cells = 4;  // Along a side of the cube, in the first octave.
  int octaves = 4;
  uint32_t seed = 0;

  // `point` lies in the unit cube.
  double at(const Double3& point) const;
};

// The noise along a line of constant y and z. It is fastest for an x in the same cells as the last one.
class NoiseRow {
 public:
  NoiseRow(const Noise& noise, double y, double z) : noise_(noise), y_(y), z_(z) {}

  double at(double x);

 private:
  // What the four corners in a lattice plane give at a distance d from it along the row: slope * d + level.
  struct Wall {
    double slope, level;
  };

  struct Cell {
    int place = -2;  // None, and next to none.
    Wall before{}, after{};
  };

  Wall wall_at(int plane, int octave) const;

  Noise noise_;
  double y_, z_;
  std::array<Cell, Noise::kMaxOctaves> cells_{};
};

}  // namespace rastrum::shapes
