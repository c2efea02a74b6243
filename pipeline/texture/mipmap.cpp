#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <rastrum/pipeline/texture/mipmap.h>

namespace rastrum {
namespace {

// How a side of `size` texels shrinks. Texel i of the result covers 2i and 2i + 1 and, if the size is odd,
// parts of 2i + 2; the weights are the lengths covered, scaled to whole numbers.
struct Halving {
  int size;

  int result() const { return std::max(size / 2, 1); }
  int total_weight() const { return size % 2 == 0 ? 2 : size; }
  int source(int i, int tap) const { return std::min(2 * i + tap, size - 1); }
  std::array<int, 3> weights(int i) const {
    return size % 2 == 0 ? std::array{1, 1, 0} : std::array{size / 2 - i, size / 2, i + 1};
  }
};

}  // namespace

Image next_mipmap(const Image& image) {
  const Halving columns{image.width()};
  const Halving rows{image.height()};
  Image half(columns.result(), rows.result());
  const double total_weight = columns.total_weight() * rows.total_weight();
  const auto bytes_of = [&](int y) { return reinterpret_cast<const uint8_t*>(image.row(y).data()); };

  std::vector<int> sums(4 * static_cast<size_t>(image.width()));
  for (int y = 0; y < half.height(); ++y) {
    const std::array from{bytes_of(rows.source(y, 0)), bytes_of(rows.source(y, 1)),
                          bytes_of(rows.source(y, 2))};
    const auto down = rows.weights(y);
    for (size_t i = 0; i < sums.size(); ++i)
      sums[i] = down[0] * from[0][i] + down[1] * from[1][i] + down[2] * from[2][i];

    for (int x = 0; x < half.width(); ++x) {
      const auto across = columns.weights(x);
      const auto mean = [&](int channel) {
        double sum = 0;
        for (int tap = 0; tap < 3; ++tap)
          sum += static_cast<double>(across[tap]) * sums[4 * columns.source(x, tap) + channel];
        // Ties go to even, or each level would be brighter than the last.
        return static_cast<uint8_t>(std::lrint(sum / total_weight));
      };
      half.at(x, y) = {mean(0), mean(1), mean(2), mean(3)};
    }
  }
  return half;
}

}  // namespace rastrum
