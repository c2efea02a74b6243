#include "oracle/reference_texture.h"

#include <algorithm>
#include <cmath>

namespace rastrum::test {
namespace {

// The share of texel `coarse`, of `coarse_size`, that texel `fine`, of `fine_size`, makes up.
double share(int coarse, int coarse_size, int fine, int fine_size) {
  const int overlap = std::min((coarse + 1) * fine_size, (fine + 1) * coarse_size) -
                      std::max(coarse * fine_size, fine * coarse_size);
  return std::max(overlap, 0) / static_cast<double>(fine_size);
}

ReferenceTexture::Level halved(const ReferenceTexture::Level& fine) {
  ReferenceTexture::Level coarse{std::max(fine.width / 2, 1), std::max(fine.height / 2, 1), {}};
  for (int y = 0; y < coarse.height; ++y) {
    for (int x = 0; x < coarse.width; ++x) {
      Vec4 mean = Vec4::Zero();
      for (int v = 2 * y; v < std::min(2 * y + 4, fine.height); ++v) {
        for (int u = 2 * x; u < std::min(2 * x + 4, fine.width); ++u) {
          mean +=
              fine.at(u, v) * share(x, coarse.width, u, fine.width) * share(y, coarse.height, v, fine.height);
        }
      }
      coarse.texels.push_back(mean);
    }
  }
  return coarse;
}

int wrapped(double index, int size, Wrap wrap) {
  if (wrap == Wrap::kClamp) return static_cast<int>(std::clamp(index, 0.0, size - 1.0));
  const int period = wrap == Wrap::kRepeat ? size : 2 * size;
  const int phase = (static_cast<int>(std::fmod(index, period)) + period) % period;
  return phase < size ? phase : period - 1 - phase;
}

}  // namespace

ReferenceTexture::ReferenceTexture(const Image& image, Filter filter, Wrap wrap)
    : levels_{{image.width(), image.height(), {}}}, filter_(filter), wrap_(wrap) {
  for (int y = image.height() - 1; y >= 0; --y) {
    for (const auto [r, g, b, a] : image.row(y)) levels_[0].texels.emplace_back(Vec4(r, g, b, a) / 255);
  }
  while (levels_.back().texels.size() > 1) levels_.push_back(halved(levels_.back()));
}

Vec4 ReferenceTexture::sample(const Vec2& uv, const Vec2& per_x, const Vec2& per_y) const {
  const Level& base = levels_[0];
  if (filter_ == Filter::kNearest) {
    return texel(base, std::floor(uv.x() * base.width), std::floor(uv.y() * base.height));
  }
  if (filter_ == Filter::kBilinear) return bilinear(base, uv);

  const Vec2 size(base.width, base.height);
  const double stretch = std::max(per_x.cwiseProduct(size).norm(), per_y.cwiseProduct(size).norm());
  const double detail = std::clamp(std::log2(stretch), 0.0, static_cast<double>(levels_.size() - 1));
  const double fraction = detail - std::floor(detail);
  return (1 - fraction) * bilinear(level(static_cast<int>(detail)), uv) +
         fraction * bilinear(level(static_cast<int>(std::ceil(detail))), uv);
}

const Vec4& ReferenceTexture::texel(const Level& level, double x, double y) const {
  return level.at(wrapped(x, level.width, wrap_), wrapped(y, level.height, wrap_));
}

Vec4 ReferenceTexture::bilinear(const Level& level, const Vec2& uv) const {
  const double u = uv.x() * level.width - 0.5;
  const double v = uv.y() * level.height - 0.5;
  const double x = std::floor(u);
  const double y = std::floor(v);
  const auto row = [&](double at) -> Vec4 {
    return (x + 1 - u) * texel(level, x, at) + (u - x) * texel(level, x + 1, at);
  };
  return (y + 1 - v) * row(y) + (v - y) * row(y + 1);
}

}  // namespace rastrum::test
