#include "oracle/reference_renderer.h"

#include <algorithm>
#include <cmath>

#include "oracle/reference_shader.h"

namespace rastrum::test {
namespace {

// What float arithmetic may do to a depth, and to an alpha before its test.
constexpr double kDepthRounding = 2e-6;
constexpr double kAlphaRounding = 2.0 / 255;

// Rounds to whole levels, both ways where it is close.
ColorRange stored(const ColorRange& range) {
  constexpr double kClose = 0.05;
  return {(range.low.array() - kClose).round().min(255), (range.high.array() + kClose).round().min(255)};
}

Vec4 blended(Blend blend, const Vec4& fragment, const Vec4& under) {
  const double alpha = blend == Blend::kNone ? 1 : fragment[3];
  Vec4 result;
  result << 255 * alpha * fragment.head<3>() + (blend == Blend::kAdd ? 1 : 1 - alpha) * under.head<3>(),
      255 * alpha + (1 - alpha) * under[3];
  return result;
}

bool passes(DepthTest test, double depth, double old) {
  switch (test) {
    case DepthTest::kNever:
      return false;
    case DepthTest::kLess:
      return depth < old;
    case DepthTest::kEqual:
      return depth == old;
    case DepthTest::kLessEqual:
      return depth <= old;
    case DepthTest::kGreater:
      return depth > old;
    case DepthTest::kNotEqual:
      return depth != old;
    case DepthTest::kGreaterEqual:
      return depth >= old;
    default:
      return true;
  }
}

}  // namespace

// The fragments of one piece.
struct ReferenceRenderer::Fragments {
  const Piece& piece;
  const Material& material;
  const ReferenceShader& shader;
  bool front;

  // A point, and those a hair from it.
  std::array<Vec2, 5> around(GridPoint point) const {
    const double hair = piece.hair();
    const Vec2 at(point.x, point.y);
    return {at, at + Vec2(hair, 0), at - Vec2(hair, 0), at + Vec2(0, hair), at - Vec2(0, hair)};
  }

  // The colours that a pixel's fragment may have. Past a line's end, they may or may not go on changing.
  // There is no telling past the end of a textured line, or beyond the horizon of the piece's plane.
  std::vector<Vec4> colors(int x, int y) const {
    std::vector<Vec4> all;
    for (const Vec2& at : around(sample_position(x, y, 0, 1))) {
      const Vec3 linear = piece.window_weights(at);
      const Vec3 bounded = piece.within_ends(linear);
      if (linear.dot(piece.inv_w) <= 0 || (bounded != linear && material.texture)) return {};
      const Vec3 weights = piece.corner_weights(linear);
      const auto slope = [&](const Vec2& axis) -> Vec3 {
        constexpr double kStep = 1e-3;
        return (piece.corner_weights(piece.window_weights(at + kStep * axis)) - weights) * (kPixel / kStep);
      };
      const Vec3 per_x = slope(Vec2::UnitX());
      const Vec3 per_y = slope(Vec2::UnitY());
      all.push_back(shader.color(weights, per_x, per_y, front));
      if (bounded != linear) all.push_back(shader.color(piece.corner_weights(bounded), per_x, per_y, front));
    }
    return all;
  }

  // Whether the sample passes the depth test, which then may store the depth.
  bool test_depth(GridPoint position, ReferenceSample& sample) const {
    const auto points = around(position);
    const double depth = piece.depth(piece.window_weights(points[0]));
    double error = 0;  // It stays so for level surfaces, which can tie exactly.
    if (piece.depths.minCoeff() != piece.depths.maxCoeff()) {
      for (const Vec2& at : points) {
        const double nearby = piece.depth(piece.within_ends(piece.window_weights(at)));
        error = std::max(error, std::abs(nearby - depth) + kDepthRounding);
      }
    }
    const double doubt = error + sample.depth_error + (depth == sample.depth ? 0 : kDepthRounding);
    const bool passed = passes(material.depth_test, depth, sample.depth);
    const bool compares =
        material.depth_test != DepthTest::kNever && material.depth_test != DepthTest::kAlways;
    if (compares && std::abs(depth - sample.depth) < doubt) sample.judged = false;
    if (passed && material.depth_write.value_or(material.blend == Blend::kNone)) {
      sample.depth = depth;
      sample.depth_error = error;
    }
    return passed;
  }

  void write(const std::vector<Vec4>& candidates, GridPoint position, ReferenceSample& sample) const {
    if (candidates.empty()) {
      sample.judged = false;
      return;
    }
    const auto near_cutoff = [&](const Vec4& color) {
      return std::abs(color[3] - material.alpha_cutoff) < kAlphaRounding ||
             (color[3] < material.alpha_cutoff) != (candidates[0][3] < material.alpha_cutoff);
    };
    if (material.alpha_cutoff > 0 && std::ranges::any_of(candidates, near_cutoff)) sample.judged = false;
    if (candidates[0][3] < material.alpha_cutoff || !test_depth(position, sample)) return;
    ColorRange range;
    for (const Vec4& color : candidates) {
      range.include(blended(material.blend, color, sample.color.low));
      range.include(blended(material.blend, color, sample.color.high));
    }
    sample.color = stored(range);
    sample.drawn = true;
  }
};

ReferenceRenderer::ReferenceRenderer(const TestScene& scene, bool guard_band)
    : window_{scene.width, scene.height, guard_band}, sample_count_(scene.samples) {
  draw(scene);
}

void ReferenceRenderer::draw(const TestScene& scene) {
  if (scene.pass.background) {
    const auto [r, g, b, a] = *scene.pass.background;
    const Vec4 color = blended(Blend::kAlpha, Vec4(r, g, b, a), Vec4::Zero());
    samples_.assign(first_of(0, window_.height), {.color = stored({color, color})});
  }
  for (const Object& object : scene.objects) {
    const Material& material = object.material;
    const int count = corner_count(object.mesh.topology);
    ReferenceShader shader(scene.pass, object);
    for (const auto& indices : primitives_of(object.mesh)) {
      shader.begin(indices, count == 3);
      const std::array corners{shader.clip_position(0), shader.clip_position(1), shader.clip_position(2)};
      for (const Piece& piece : pieces_of(corners, count, material.point_size, window_)) {
        const bool front = count < 3 || (twice_area(piece.snapped) < 0) != shader.mirrored();
        const bool culled = count == 3 && material.cull == (front ? Cull::kFront : Cull::kBack);
        rasterize({piece, material, shader, front}, culled);
      }
    }
  }
}

void ReferenceRenderer::rasterize(const Fragments& fragments, bool culled) {
  const auto [low, high] = fragments.piece.bounds();
  const auto pixel_at = [](int64_t subpixels, int side) {
    return static_cast<int>(std::clamp<int64_t>(subpixels / kPixel, 0, side - 1));
  };
  for (int y = pixel_at(low.y, window_.height); y <= pixel_at(high.y, window_.height); ++y) {
    for (int x = pixel_at(low.x, window_.width); x <= pixel_at(high.x, window_.width); ++x) {
      std::vector<Vec4> colors;
      for (int index = 0; index < sample_count_; ++index) {
        ReferenceSample& sample = samples_[first_of(x, y) + index];
        const GridPoint position = sample_position(x, y, index, sample_count_);
        if (fragments.piece.grazes(position)) sample.judged = false;
        if (culled || !sample.judged || !fragments.piece.covers(position)) continue;
        if (colors.empty()) colors = fragments.colors(x, y);
        fragments.write(colors, position, sample);
      }
    }
  }
}

ReferenceSample ReferenceRenderer::pixel(int x, int y) const {
  ReferenceSample mean{.color = {Vec4::Zero(), Vec4::Zero()}};
  for (int index = 0; index < sample_count_; ++index) {
    const ReferenceSample& one = sample(x, y, index);
    mean.color.low += one.color.low / sample_count_;
    mean.color.high += one.color.high / sample_count_;
    mean.judged = mean.judged && one.judged;
    mean.drawn = mean.drawn || one.drawn;
  }
  mean.color = stored(mean.color);
  return mean;
}

}  // namespace rastrum::test
