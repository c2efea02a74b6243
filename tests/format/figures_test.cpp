#include <algorithm>
#include <cmath>
#include <set>

#include <rastrum/raster/figures/flood_fill.h>
#include <rastrum/raster/figures/midpoint.h>
#include <rastrum/raster/figures/scanline_fill.h>

#include "oracle/random.h"
#include "support/catch.h"

namespace rastrum::test {
namespace {

using namespace figures;
using PixelList = std::vector<std::pair<int, int>>;  // Sorted, with any repeats.

PixelList listed(const std::vector<Span>& spans) {
  PixelList list;
  for (const Span& span : spans) {
    for (int x = span.left; x <= span.right; ++x) list.emplace_back(x, span.y);
  }
  std::ranges::sort(list);
  return list;
}

PixelList listed(const std::vector<Pixel>& pixels) {
  std::vector<Span> spans;
  spans.reserve(pixels.size());
  for (const auto [x, y] : pixels) spans.push_back({y, x, x});
  return listed(spans);
}

PixelList nearest_to_ellipse(Pixel centre, int a, int b) {
  const auto reach = [](double at, double along, double across) {
    return static_cast<int>(
        std::lround(along == 0 ? across : across * std::sqrt(1 - at * at / (along * along))));
  };
  std::set<std::pair<int, int>> pixels;
  for (const int sign : {-1, 1}) {
    for (int x = -a; x <= a; ++x) pixels.emplace(centre.x + x, centre.y + sign * reach(x, a, b));
    for (int y = -b; y <= b; ++y) pixels.emplace(centre.x + sign * reach(y, b, a), centre.y + y);
  }
  return {pixels.begin(), pixels.end()};
}

TEST_CASE("midpoint outlines are the nearest pixels of each row and column") {
  const Pixel centre{3, -7};
  for (int16_t r = 0; r < 80; ++r)
    REQUIRE(listed(midpoint_circle(centre, r)) == nearest_to_ellipse(centre, r, r));
  for (int16_t a = 0; a < 24; ++a) {
    for (int16_t b = 0; b < 24; ++b)
      REQUIRE(listed(midpoint_ellipse(centre, a, b)) == nearest_to_ellipse(centre, a, b));
  }
  CHECK(listed(midpoint_ellipse(centre, 900, 1)) == nearest_to_ellipse(centre, 900, 1));
  CHECK(midpoint_ellipse(centre, INT16_MAX, INT16_MAX).size() == midpoint_circle(centre, INT16_MAX).size());
  CHECK((midpoint_circle(centre, -1).empty() && midpoint_ellipse(centre, 4, -1).empty()));
}

TEST_CASE("flood fill reaches what a walk from neighbour to neighbour does") {
  const PixelBox box{-3, 2, 20, 17};
  size_t filled = 0;
  for_each_seed(60, [&](Random& random) {
    const bool diagonal = random.one_in(2);
    std::set<std::pair<int, int>> walls, reached;
    for (int i = 0; i < (diagonal ? 300 : 170); ++i)
      walls.insert({random.between(-3, 20), random.between(2, 17)});
    const Pixel start{random.between(-4, 21), random.between(2, 17)};
    for (std::vector<Pixel> next{start}; !next.empty();) {
      const auto [x, y] = next.back();
      next.pop_back();
      const bool is_open =
          x >= box.left && x <= box.right && y >= box.top && y <= box.bottom && !walls.contains({x, y});
      if (!is_open || !reached.emplace(x, y).second) continue;
      for (int i = 0; i < 9; ++i) {
        if (diagonal || i % 2 == 1) next.push_back({x + i % 3 - 1, y + i / 3 - 1});
      }
    }
    const auto spans = flood_fill(
        start, box,
        [&](Pixel p) {
          return !walls.contains({p.x, p.y});
        },
        diagonal ? Neighbours::kEight : Neighbours::kFour);
    REQUIRE(listed(spans) == PixelList(reached.begin(), reached.end()));
    filled += reached.size();
  });
  CHECK(filled > 2000);
}

// Around a point that is a hair to the right of the pixel's centre, and by far less below it.
int winding_number(const std::vector<Outline>& outlines, int column, int row) {
  const int64_t x = 256 * column + 128, y = 256 * row + 128;
  int winding = 0;
  for (const Outline& outline : outlines) {
    for (size_t i = 0; i < outline.size(); ++i) {
      const SubpixelPoint a = outline[i], b = outline[(i + 1) % outline.size()];
      const int64_t side = (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
      if (a.y <= y && b.y > y && side > 0) ++winding;
      if (b.y <= y && a.y > y && side < 0) --winding;
    }
  }
  return winding;
}

TEST_CASE("scanline fill follows each pixel's winding number") {
  const PixelBox box{-2, 1, 17, 14};
  size_t only_by_winding = 0;
  for_each_seed(300, [&](Random& random) {
    const int step = random.pick({1, 128, 128, 1 << 18}),
              reach = step > 128 ? 4096 : 5000 / step;  // 128 makes ties.
    std::vector<Outline> outlines(random.between(1, 3));
    for (Outline& outline : outlines) {
      for (int i = random.between(0, 8); i > 0; --i)
        outline.push_back({step * random.between(-reach, reach), step * random.between(-reach, reach)});
    }
    PixelList odd, wound;
    for (int x = box.left; x <= box.right; ++x) {
      for (int y = box.top; y <= box.bottom; ++y) {
        const int winding = winding_number(outlines, x, y);
        if (winding % 2 != 0) odd.emplace_back(x, y);
        if (winding != 0) wound.emplace_back(x, y);
      }
    }
    REQUIRE(listed(scanline_fill(outlines, box, FillRule::kOddEven)) == odd);
    REQUIRE(listed(scanline_fill(outlines, box, FillRule::kWinding)) == wound);
    only_by_winding += wound.size() - odd.size();
  });
  CHECK(only_by_winding > 500);
}

}  // namespace
}  // namespace rastrum::test
