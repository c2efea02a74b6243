#include <cmath>
#include <numbers>

#include <Eigen/Core>
#include <tbb/parallel_for.h>

#include <rastrum/math/elementary.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/shapes/patterns.h>
#include <rastrum/scenes/shapes/size_limits.h>

namespace rastrum::shapes {
namespace {

double texel_count(const TextureSize& size) { return 1.0 * size[0] * size[1] * size[2]; }

template <class Pattern>
void check_pattern(const Pattern& pattern) {
  check_size(texel_count(pattern.size), "texels", kMaxPatternTexels);
  for (const int side : pattern.size) {
    check_at_least(side, 1, "the size");
    check_at_most(side, "texels along a side", Image::kMaxSide);
  }
  if (pattern.colors.empty()) throw Error("a pattern needs a colour");
  if constexpr (requires { pattern.noise; }) {
    check_at_least(pattern.noise.cells, 1, "the number of cells");
    check_at_most(pattern.noise.cells, "cells along a side", Noise::kMaxCells);
    check_at_most(pattern.noise.octaves, "octaves", Noise::kMaxOctaves);
  }
}

// The texels of one row, whose centres lie at (x(column), y, z).
struct TexelRow {
  std::span<Rgba8> texels;
  double y, z;

  double x(size_t column) const { return (column + 0.5) / texels.size(); }

  // Gives each texel color_of(column).
  template <class ColorOf>
  void fill(const ColorOf& color_of) const {
    for (size_t column = 0; column < texels.size(); ++column) {
      const Float4 color = color_of(column);
      const Eigen::Array4i levels = (Eigen::Array4f(color.data()).max(0).min(1) * 255 + 0.5F).cast<int>();
      const auto level = [&](int channel) { return static_cast<uint8_t>(levels[channel]); };
      texels[column] = {level(0), level(1), level(2), level(3)};
    }
  }
};

template <class Pattern, class FillRow>
std::vector<Image> sample_pattern(const Pattern& pattern, const FillRow& fill_row) {
  check(pattern);
  const int width = pattern.size[0], height = pattern.size[1], depth = pattern.size[2];
  std::vector<Image> slices;
  slices.reserve(depth);
  for (int z = 0; z < depth; ++z) slices.emplace_back(width, height);
  tbb::parallel_for(0, height * depth, [&](int line) {
    const int y = line % height, z = line / height;
    fill_row(TexelRow{slices[z].row(height - 1 - y), (y + 0.5) / height, (z + 0.5) / depth});
  });
  return slices;
}

// The colours go by share_at(point, the noise there).
template <class Pattern, class ShareAt>
std::vector<Image> sample_noisy_pattern(const Pattern& pattern, const ShareAt& share_at) {
  return sample_pattern(pattern, [&](const TexelRow& row) {
    NoiseRow noise(pattern.noise, row.y, row.z);
    std::vector<double> shares(row.texels.size());
    for (size_t i = 0; i < shares.size(); ++i) shares[i] = noise.at(row.x(i));
    for (size_t i = 0; i < shares.size(); ++i)
      shares[i] = share_at(Double3{row.x(i), row.y, row.z}, shares[i]);
    row.fill([&](size_t column) { return color_at(pattern.colors, shares[column]); });
  });
}

double fraction_of(double x) { return x - std::floor(x); }

// Whether c lies in the set's main cardioid or in the disc to its left, which are nine tenths of it.
bool is_in_largest_bulbs(double real, double imaginary) {
  const double x = real - 0.25, y_squared = imaginary * imaginary, q = x * x + y_squared;
  return q * (q + x) < y_squared / 4 || (real + 1) * (real + 1) + y_squared < 1.0 / 16;
}

// The path of z -> z^2 + c from 0, up to where it escapes.
struct Orbit {
  double real, imaginary;  // Of c.
  double x = 0, y = 0;
  int steps = 0;

  double squared_length() const { return x * x + y * y; }
  bool has_escaped() const { return squared_length() > 1 << 16; }
  void step() {
    const double next_x = x * x - y * y + real;
    y = 2 * x * y + imaginary;
    x = next_x;
    ++steps;
  }
};

// A step must wait for the one before it, so a few orbits take turns.
void follow_orbits(std::span<Orbit> orbits, int iterations) {
  constexpr size_t kAtOnce = 8;
  std::vector<Orbit*> open;
  for (Orbit& orbit : orbits) {
    if (!is_in_largest_bulbs(orbit.real, orbit.imaginary)) open.push_back(&orbit);
  }
  while (!open.empty()) {
    for (size_t i = open.size(), last = i - std::min(i, kAtOnce); i-- > last;) {
      open[i]->step();
      if (!open[i]->has_escaped() && open[i]->steps < iterations) continue;
      open[i] = open.back();
      open.pop_back();
    }
  }
}

}  // namespace

void check(const Checker& checker) {
  check_pattern(checker);
  check_at_least(checker.cells, 1, "the number of cells");
}

void check(const Clouds& clouds) { check_pattern(clouds); }
void check(const Wood& wood) { check_pattern(wood); }
void check(const Marble& marble) { check_pattern(marble); }

void check(const Mandelbrot& mandelbrot) {
  check_pattern(mandelbrot);
  check_at_least(mandelbrot.iterations, 2, "the number of iterations");
  check_size(texel_count(mandelbrot.size) * mandelbrot.iterations, "iterations", Mandelbrot::kMaxSteps);
}

std::vector<Image> make_images(const Checker& checker) {
  const auto cell = [&](double place) { return static_cast<size_t>(place * checker.cells); };
  return sample_pattern(checker, [&](const TexelRow& row) {
    const size_t first = cell(row.y) + (checker.size[2] > 1 ? cell(row.z) : 0);
    row.fill(
        [&](size_t column) { return checker.colors[(first + cell(row.x(column))) % checker.colors.size()]; });
  });
}

std::vector<Image> make_images(const Clouds& clouds) {
  return sample_noisy_pattern(clouds,
                              [](const Double3& /*point*/, double noise) { return 0.5 + 0.6 * noise; });
}

std::vector<Image> make_images(const Wood& wood) {
  return sample_noisy_pattern(wood, [&](const Double3& point, double noise) {
    const double x = point[0] - 0.5, y = point[1] - 0.5;
    const double year = fraction_of(std::sqrt(x * x + y * y) * wood.rings + wood.turbulence * noise);
    constexpr double kDarkest = 0.75;  // Wood darkens slowly through a year, and starts the next one light.
    return std::min(year / kDarkest, (1 - year) / (1 - kDarkest));
  });
}

std::vector<Image> make_images(const Marble& marble) {
  return sample_noisy_pattern(marble, [&](const Double3& point, double noise) {
    const double sheet = (point[0] + point[1] + point[2]) * marble.veins + marble.turbulence * noise;
    const double nearness = std::abs(2 * fraction_of(sheet) - 1);
    return nearness * nearness * nearness;
  });
}

std::vector<Image> make_images(const Mandelbrot& mandelbrot) {
  const double height = mandelbrot.width * mandelbrot.size[1] / mandelbrot.size[0];
  const double longest = natural_log(mandelbrot.iterations);
  return sample_pattern(mandelbrot, [&](const TexelRow& row) {
    std::vector<Orbit> orbits(row.texels.size());
    for (size_t i = 0; i < orbits.size(); ++i)
      orbits[i] = {mandelbrot.center[0] + (row.x(i) - 0.5) * mandelbrot.width,
                   mandelbrot.center[1] + (row.y - 0.5) * height};
    follow_orbits(orbits, mandelbrot.iterations);

    // The time is the steps, less a fraction for how far the last overshoots. Each logarithm has its own
    // loop, so that the processor can overlap the calls.
    std::vector<double> logs(orbits.size());
    for (size_t i = 0; i < logs.size(); ++i)
      logs[i] = natural_log(orbits[i].has_escaped() ? orbits[i].squared_length() : 0);
    for (double& log : logs) log = natural_log(log / 2);
    for (size_t i = 0; i < logs.size(); ++i)
      logs[i] = natural_log(std::max(1.0, orbits[i].steps - logs[i] / std::numbers::ln2));
    row.fill([&](size_t i) {
      return orbits[i].has_escaped() ? color_at(mandelbrot.colors, logs[i] / longest) : Float4{0, 0, 0, 1};
    });
  });
}

}  // namespace rastrum::shapes
