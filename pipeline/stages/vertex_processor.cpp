#include <algorithm>

#include <rastrum/pipeline/shading/lighting.h>
#include <rastrum/pipeline/stages/cluster_culling.h>
#include <rastrum/pipeline/stages/vertex_processor.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {
namespace {

// Maps clip space to the window.
class Viewport {
 public:
  explicit Viewport(const PassState& pass)
      : half_width_(pass.width * kHalfPixel), half_height_(pass.height * kHalfPixel) {}

  HWY_INLINE void project(const std::array<Floats, 4>& clip, VertexBatch& out, int i) const {
    const Floats inv_w = splat(1.0F) / clip[3];
    store(splat(half_width_) + snap(clip[0] * inv_w, half_width_), &out.x[i]);
    store(splat(half_height_) - snap(clip[1] * inv_w, half_height_), &out.y[i]);
    store(clamp(clip[2] * inv_w * splat(0.5F) + splat(0.5F), 0, 1), &out.depth[i]);
    store(inv_w, &out.inv_w[i]);
  }

 private:
  static HWY_INLINE Ints snap(Floats ndc, int half_side) {
    constexpr float kLimit = kGuardBandRadius * kSubpixels;
    return round_to_ints(clamp(ndc * splat(static_cast<float>(half_side)), -kLimit, kLimit));
  }

  int half_width_, half_height_;  // In subpixels.
};

class Vertices final : public VertexProcessor {
 public:
  ClusterVerdict cull(const PassState& pass, const DrawState& draw, int group) override {
    return cull_clusters(pass, draw, group);
  }

  void transform(const PassState& pass, const DrawState& draw, const Cluster& cluster,
                 VertexBatch& out) override {
    const Viewport viewport(pass);
    const auto matrix = draw.object_to_clip;
    const Planes<const float> positions{cluster.planes, cluster.stride};
    const int count = out.count = cluster.vertex_count;
    for (int i = 0; i < count; i += kLanes) {
      const Floats3 position = load3(positions, i);
      std::array<Floats, 4> clip;
      for (int row = 0; row < 4; ++row)
        store(clip[row] = times_point(matrix[row], position), &out.clip_position[row][i]);
      viewport.project(clip, out, i);
    }
  }

  void project(const PassState& pass, VertexBatch& vertices) override {
    const Viewport viewport(pass);
    const auto& [x, y, z, w] = vertices.clip_position;
    for (int i = 0; i < vertices.count; i += kLanes) {
      viewport.project({load(&x[i]), load(&y[i]), load(&z[i]), load(&w[i])}, vertices, i);
    }
  }

  void shade(const PassState& pass, const DrawState& draw, const Cluster& cluster,
             VertexBatch& out) override {
    const AttributeLayout& layout = draw.layout;
    const ClusterSet::Planes& has = draw.clusters->planes();
    const Planes<const float> in{cluster.planes, cluster.stride};
    const Planes<float> attributes{out.attributes[0].data(), kBatchVertices};
    const int count = cluster.vertex_count;
    const auto scale = [&](int from, int to, float factor) {
      for (int i = 0; i < count; i += kLanes) store(load(in[from] + i) * splat(factor), attributes[to] + i);
    };

    for (int k = 0; k < 2 * layout.uv_sets; ++k) {
      const int from = k < 2 ? has.uv : has.second_uv;
      scale(from + k % 2, k, from != 0 ? 1 : 0);
    }
    if (layout.color >= 0) {
      for (int k = 0; k < 3; ++k) scale(has.color + k, layout.color + k, 1);
    }
    if (layout.alpha >= 0) scale(has.color + 3, layout.alpha, draw.material->opacity);
    if (layout.eye_z >= 0) {
      for (int i = 0; i < count; i += kLanes)
        store(times_point(draw.object_to_eye[2], load3(in, i)), attributes[layout.eye_z] + i);
    }
    if (layout.position >= 0) move_points(draw, in, count, attributes.from(layout.position));
    if (layout.normal >= 0)
      turn(draw.normal_to_eye, in.from(has.normal), count, attributes.from(layout.normal));
    if (layout.tangent >= 0) {
      turn(draw.object_to_eye, in.from(has.tangent), count, attributes.from(layout.tangent));
      scale(has.tangent + 3, layout.tangent + 3,
            -draw.front_sign);  // A mirror changes the frame's handedness.
    }
    if (draw.shading == Shading::kGouraud) {
      light_vertices(pass, draw, in, count, attributes);
    } else if (layout.lit >= 0) {
      for (int k = 0; k < 3; ++k) scale(has.color + k, layout.lit + k, draw.material->diffuse[k]);
    }
  }

 private:
  // These two fill three planes, in eye space.
  static HWY_INLINE void move_points(const DrawState& draw, Planes<const float> in, int count,
                                     Planes<float> out) {
    const auto [x, y, z] = draw.object_to_eye;
    for (int i = 0; i < count; i += kLanes) {
      const Floats3 p = load3(in, i);
      store3({times_point(x, p), times_point(y, p), times_point(z, p)}, out, i);
    }
  }

  template <class Matrix>
  static HWY_INLINE void turn(const Matrix matrix, Planes<const float> directions, int count,
                              Planes<float> out) {
    for (int i = 0; i < count; i += kLanes) {
      const Floats3 direction = load3(directions, i);
      const auto row = [&](int k) { return dot(splat3(matrix[k].data()), direction); };
      store3(normalized({row(0), row(1), row(2)}), out, i);
    }
  }

  void light_vertices(const PassState& pass, const DrawState& draw, Planes<const float> in, int count,
                      Planes<float> attributes) {
    const Planes<float> surface{surface_[0].data(), kBatchVertices};
    move_points(draw, in, count, surface);
    turn(draw.normal_to_eye, in.from(draw.clusters->planes().normal), count, surface.from(3));
    const int color = draw.clusters->planes().color;
    const SurfacePoints points{
        count, surface, surface.from(3), {color != 0 ? in[color] : nullptr, in.stride}, surface.from(6)};
    light<false>(pass, draw, points, attributes.from(draw.layout.lit));
    if (!draw.shows_back) return;
    for (int i = 0; i < count; i += kLanes) store3(load3(points.normal, i) * splat(-1.0F), points.normal, i);
    light<false>(pass, draw, points, attributes.from(draw.layout.back_lit));
  }

  std::array<PerVertex<float>, 9> surface_;
};

}  // namespace
}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

RASTRUM_IMPLEMENT(VertexProcessor, Vertices);
