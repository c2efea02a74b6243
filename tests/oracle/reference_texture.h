#pragma once

#include <vector>

#include <rastrum/math/vector.h>
#include <rastrum/pipeline/texture/texture.h>

namespace rastrum::test {

using Vec2 = Eigen::Matrix<double, 2, 1, Eigen::DontAlign>;

// Texture filtering as in OpenGL 4.6, section 8.14, in double. Colours are RGBA from 0 to 1.
class ReferenceTexture {
 public:
  // An image with row 0 at the bottom.
  struct Level {
    int width, height;
    std::vector<Vec4> texels;

    const Vec4& at(int x, int y) const { return texels[y * width + x]; }
  };

  ReferenceTexture(const Image& image, Filter filter, Wrap wrap);

  const Level& level(int index) const { return levels_[index]; }
  // `per_x` and `per_y` are the changes of `uv` from one pixel to the next.
  Vec4 sample(const Vec2& uv, const Vec2& per_x, const Vec2& per_y) const;

 private:
  const Vec4& texel(const Level& level, double x, double y) const;
  Vec4 bilinear(const Level& level, const Vec2& uv) const;

  std::vector<Level> levels_;
  Filter filter_;
  Wrap wrap_;
};

}  // namespace rastrum::test
