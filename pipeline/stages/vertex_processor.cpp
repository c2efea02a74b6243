#include <algorithm>

#include <rastrum/pipeline/shading/lighting.h>
#include <rastrum/pipeline/stages/cluster_culling.h>
#include <rastrum/pipeline/stages/texture_coordinates.h>
#include <rastrum/pipeline/stages/vertex_processor.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {
namespace {

// Maps clip space to the window.
HWY_INLINE void to_window(const Viewport& viewport, const std::array<Floats, 4>& clip, VertexBatch& out,
                          int i) {
  const Floats inv_w = splat(1.0F) / clip[3];
  const auto snap = [&](Floats coordinate, int half_side, int limit) RASTRUM_INLINE_LAMBDA {
    const auto reach = static_cast<float>(limit);
    return round_to_ints(clamp(coordinate * inv_w * splat(static_cast<float>(half_side)), -reach, reach));
  };
  store(splat(viewport.centre.x) + snap(clip[0], viewport.half_size.x, viewport.limit.x), &out.x[i]);
  store(splat(viewport.centre.y) - snap(clip[1], viewport.half_size.y, viewport.limit.y), &out.y[i]);
  store(clamp(clip[2] * inv_w * splat(viewport.depth_scale) + splat(viewport.depth_middle),
              viewport.least_depth, viewport.greatest_depth),
        &out.depth[i]);
  store(inv_w, &out.inv_w[i]);
}

HWY_NOINLINE void move_to_pixel_centres(VertexBatch& vertices) {
  for (int i = 0; i < vertices.count; i += kLanes) {
    for (int32_t* coordinates : {&vertices.x[i], &vertices.y[i]})
      store((load(coordinates) & splat(-kSubpixels)) + splat(kHalfPixel), coordinates);
  }
}

class Vertices final : public VertexProcessor {
 public:
  ClusterVerdict cull(const PassState& pass, const DrawState& draw, int group) override {
    return cull_clusters(pass, draw, group);
  }

  void transform(const PassState& pass, const DrawState& draw, const Cluster& cluster,
                 VertexBatch& out) override {
    const Viewport viewport = pass.viewport;
    const auto matrix = draw.object_to_clip;
    const Planes<const float> positions = planes_of(draw, cluster);
    const int count = out.count = cluster.vertex_count;
    for (int i = 0; i < count; i += kLanes) {
      const Floats3 position = load3(positions, i);
      std::array<Floats, 4> clip;
      for (int row = 0; row < 4; ++row)
        store(clip[row] = times_point(matrix[row], position), &out.clip_position[row][i]);
      to_window(viewport, clip, out, i);
    }
    if (!pass.rules.subpixel_precision) move_to_pixel_centres(out);
  }

  void project(const PassState& pass, VertexBatch& vertices) override {
    const Viewport viewport = pass.viewport;
    const auto& [x, y, z, w] = vertices.clip_position;
    for (int i = 0; i < vertices.count; i += kLanes) {
      to_window(viewport, {load(&x[i]), load(&y[i]), load(&z[i]), load(&w[i])}, vertices, i);
    }
    if (!pass.rules.subpixel_precision) move_to_pixel_centres(vertices);
  }

  void shade(const PassState& pass, const DrawState& draw, const Cluster& cluster,
             VertexBatch& out) override {
    const AttributeLayout& layout = draw.layout;
    if (layout.count == 0) return;
    const ClusterSet::Planes& has = draw.clusters->planes();
    const Planes<const float> in = planes_of(draw, cluster);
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
    if (layout.own_position >= 0) move_points(draw, in, count, attributes.from(layout.own_position));
    if (layout.own_normal >= 0)
      turn(draw.normal_to_eye, in.from(has.normal), count, attributes.from(layout.own_normal));
    if (layout.count > layout.plain_count) {
      for (const UnitState& unit : draw.units())
        generate_coordinates(draw, unit, in, count, attributes.from(unit.plane));
    }
    if (layout.tangent >= 0 && has.tangent == 0) {
      for (int k = 0; k < 4; ++k) scale(0, layout.tangent + k, 0);  // The fragments get those of their faces.
    } else if (layout.tangent >= 0) {
      turn(draw.object_to_eye, in.from(has.tangent), count, attributes.from(layout.tangent));
      // A mirror changes the frame's handedness.
      scale(has.tangent + 3, layout.tangent + 3, -draw.front_sign);
    }
    if (draw.shading == Shading::kGouraud) {
      light_vertices(pass, draw, in, count, attributes);
    } else if (layout.lit >= 0) {
      for (int k = 0; k < 3; ++k) scale(has.color + k, layout.lit + k, draw.material->diffuse[k]);
    }
  }

  std::vector<LightRecord> lights_at(const PassState& pass, const DrawState& draw, const Cluster& cluster,
                                     int vertex) override {
    std::array<PerVertex<float>, 6> sums;
    ShadingRecord record;
    light<false>(pass, draw, surface_of(draw, planes_of(draw, cluster), cluster.vertex_count),
                 {sums[0].data(), kBatchVertices}, {&record, vertex});
    return record.lights;
  }

 private:
  HWY_INLINE Planes<const float> planes_of(const DrawState& draw, const Cluster& cluster) {
    return {draw.moves_vertices ? take_users_step(draw, cluster) : cluster.planes, cluster.stride};
  }

  HWY_NOINLINE const float* take_users_step(const DrawState& draw, const Cluster& cluster) {
    const ClusterSet::Planes& has = draw.clusters->planes();
    std::copy_n(cluster.planes, has.count * cluster.stride, stepped_.data());
    const Planes<float> copy{stepped_.data(), cluster.stride};
    StepVertices vertices{cluster.vertex_count, {copy[0], copy[1], copy[2]}, {}, {}, {}};
    const auto offer = [&](int first, auto& pointers) {
      for (size_t k = 0; first != 0 && k < pointers.size(); ++k)
        pointers[k] = copy[first + static_cast<int>(k)];
    };
    offer(has.normal, vertices.normal);
    offer(has.uv, vertices.uv);
    offer(has.color, vertices.color);
    draw.material->vertex_step(vertices);
    return stepped_.data();
  }

  // These two fill three planes, in eye space.
  static HWY_INLINE void move_points(const DrawState& draw, Planes<const float> in, int count,
                                     Planes<float> out) {
    const auto matrix = draw.object_to_eye;
    for (int i = 0; i < count; i += kLanes) store3(times_point(matrix, load3(in, i)), out, i);
  }

  template <class Matrix>
  static HWY_INLINE void turn(const Matrix matrix, Planes<const float> directions, int count,
                              Planes<float> out) {
    for (int i = 0; i < count; i += kLanes)
      store3(normalized(times_direction(matrix, load3(directions, i))), out, i);
  }

  HWY_INLINE SurfacePoints surface_of(const DrawState& draw, Planes<const float> in, int count) {
    const Planes<float> surface{surface_[0].data(), kBatchVertices};
    move_points(draw, in, count, surface);
    turn(draw.normal_to_eye, in.from(draw.clusters->planes().normal), count, surface.from(3));
    const int color = draw.clusters->planes().color;
    return {count, surface, surface.from(3), {color != 0 ? in[color] : nullptr, in.stride}, surface.from(6)};
  }

  void light_vertices(const PassState& pass, const DrawState& draw, Planes<const float> in, int count,
                      Planes<float> attributes) {
    const SurfacePoints points = surface_of(draw, in, count);
    light<false>(pass, draw, points, attributes.from(draw.layout.lit));
    if (!draw.shows_back) return;
    for (int i = 0; i < count; i += kLanes) store3(load3(points.normal, i) * splat(-1.0F), points.normal, i);
    light<false>(pass, draw, points, attributes.from(draw.layout.back_lit));
  }

  std::array<PerVertex<float>, 9> surface_;
  alignas(kVectorBytes) std::array<float, ClusterSet::Planes::kMost * kBatchVertices> stepped_;
};

}  // namespace
}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

RASTRUM_IMPLEMENT(VertexProcessor, Vertices);
