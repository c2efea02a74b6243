#include "oracle/random_corners.h"

#include <algorithm>
#include <bit>

namespace rastrum::test {

Corners random_corners(Random& random, int count, const GridBox& view, int reach) {
  const int octaves = static_cast<int>(std::bit_width(static_cast<unsigned>(reach)));
  const int size = std::min(reach, 1 << random.between(5, octaves));
  const int grid = random.pick({1, 1, 16, 32, kPixel / 2, kPixel});
  const auto within = [&](GridPoint low, GridPoint high) {
    const auto coordinate = [&](int64_t from, int64_t to) {
      return random.between(static_cast<int>(from), static_cast<int>(to)) / grid * grid;
    };
    return GridPoint{coordinate(low.x, high.x), coordinate(low.y, high.y)};
  };
  const GridPoint centre = within(view.low, view.high);
  Corners offsets;
  for (GridPoint& offset : offsets) offset = within({-size, -size}, {size, size});

  auto& [a, b, c] = offsets;
  const int shape = random.between(0, 11);
  if (shape == 0) a.y = b.y = 0;
  if (shape == 1) a.x = b.x = 0;
  if (shape == 2) a.y = a.x, b.y = b.x;
  if (shape == 3) a.y = -a.x, b.y = -b.x;
  if (shape >= 4 && shape <= 7) b = {-a.x, -a.y};  // However long, this edge goes through the view.
  if (shape == 7) c = within({-kPixel, -kPixel}, {kPixel, kPixel});
  if (shape == 8 || count == 1) a = {0, 0};

  Corners corners;
  const int first = random.between(0, count - 1);
  for (int i = 0; i < 3; ++i) corners[i] = centre + offsets[(first + std::min(i, count - 1)) % count];
  return corners;
}

}  // namespace rastrum::test
