#include "outside_view.h"

#include <algorithm>
#include <bit>
#include <map>

#include <Eigen/Geometry>

#include <rastrum/inspect/common/fates.h>
#include <rastrum/inspect/common/observing.h>
#include <rastrum/math/transform.h>
#include <rastrum/scenes/graph/pass_builder.h>

namespace rastrum::teach {
namespace {

enum TintPlace { kVisibleTint, kHiddenTint, kCulledTint, kCutTint, kGhostTint, kVolumeTint };

constexpr Float4 kOutsideBackground{0.055F, 0.07F, 0.1F, 1};

Material tinted(TintPlace tint, Shading shading) {
  return {.shading = shading,
          .diffuse = kTints[tint].color,
          .cull = Cull::kNone,
          .point_size = 3,
          .line_width = 2};
}

// It lies a little behind the surface that it doubles, so that it shows only where that is cut away.
Material ghost_material() {
  Material material = tinted(kGhostTint, Shading::kUnlit);
  material.blend = Blend::kAlpha;
  material.opacity = 0.18F;
  material.depth_offset = {2, 64};
  return material;
}

// -w <= x, y, z <= w, as planes in world space.
std::vector<ClipPlaneEquation> view_volume_planes(const Mat4& world_to_clip) {
  std::vector<ClipPlaneEquation> planes;
  for (int i = 0; i < 6; ++i) {
    const Vec4 plane = world_to_clip.row(3) + (i % 2 == 0 ? 1 : -1) * world_to_clip.row(i / 2);
    planes.push_back({plane[0], plane[1], plane[2], plane[3]});
  }
  return planes;
}

std::optional<Vec3> eye_of(const Pass& pass) {
  if (!is_perspective(pass.projection)) return std::nullopt;
  return pass.view.inverse().topRightCorner<3, 1>();
}

// NDC is left-handed. Turning z round shows the cube as the camera has it.
Mat4 ndc_as_seen() { return scaling({1, 1, -1}); }

// Takes a recorded clip position to the space that is shown.
class Unprojection {
 public:
  Unprojection(const Pass& pass, Sight sight) : to_ndc_(sight == Sight::kNdc) {
    // Under perspective w gives the depth, since z has lost most of its digits.
    depth_row_ = is_perspective(pass.projection) ? 3 : 2;
    Mat4 forwards = pass.projection * pass.view;
    forwards.row(2) = forwards.row(depth_row_).eval();
    forwards.row(3) = Vec4::UnitW();
    backwards_ = forwards.inverse();
  }

  Float3 operator()(const Float4& clip) const {
    if (to_ndc_) return narrowed(transform_point(ndc_as_seen(), Vec3(clip[0], clip[1], clip[2]) / clip[3]));
    return narrowed(transform_point(backwards_, {clip[0], clip[1], clip[depth_row_]}));
  }

 private:
  bool to_ndc_;
  int depth_row_;
  Mat4 backwards_;
};

// Makes a mesh of recorded corners. Most that are equal to a recent one share its vertex, which leaves the
// pipeline a fraction of the work.
class Welder {
 public:
  void add(const Float4& clip, const Unprojection& unproject) {
    const auto [low, high] = std::bit_cast<Bits>(clip);
    Recent& recent = recent_[(low + 3 * high) * 0x9e37'79b9'7f4a'7c15 >> (64 - kSlotBits)];
    if (recent.vertex == kNone || recent.low != low || recent.high != high) {
      recent = {low, high, static_cast<uint32_t>(mesh_.positions.size())};
      mesh_.positions.push_back(unproject(clip));
    }
    mesh_.indices.push_back(recent.vertex);
  }

  MeshData finish(Topology topology) && {
    mesh_.topology = topology;
    return std::move(mesh_);
  }

 private:
  using Bits = std::array<uint64_t, 2>;
  static constexpr int kSlotBits = 10;
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Recent {
    uint64_t low = 0, high = 0;
    uint32_t vertex = kNone;
  };

  std::array<Recent, 1 << kSlotBits> recent_{};
  MeshData mesh_;
};

TintPlace tint_of(Fate fate) {
  if (inspect::is_out_of_view(fate)) return kGhostTint;
  if (fate == Fate::kCulled) return kCulledTint;
  return fate == Fate::kVisible ? kVisibleTint : kHiddenTint;
}

Topology topology_of(PrimitiveKind kind) {
  if (kind == PrimitiveKind::kTriangle) return Topology::kTriangles;
  return kind == PrimitiveKind::kLine ? Topology::kLines : Topology::kPoints;
}

}  // namespace

Camera outside_camera(const Camera& camera, Sight sight) {
  if (sight == Sight::kNdc) return {.eye = {4.6, 2.4, 2.2}, .fov = 38};
  const Mat4 view = camera.view_matrix();
  const Vec3 right = view.row(0).head<3>(), up = camera.up.normalized(), back = view.row(2).head<3>();
  const double reach = (camera.target - camera.eye).norm();
  // It takes in the eye and the far plane, unless that is so far that the target would be lost.
  const double depth = std::clamp(camera.far.value_or(1.4 * reach), reach, 2.2 * reach);
  const Vec3 target = camera.eye - depth * (0.58 * back + 0.06 * up);
  return {
      .eye = target + depth * (1.4 * right + 0.55 * up + 0.6 * back), .target = target, .up = up, .fov = 40};
}

OutsideView::OutsideView(inspect::Shot shot, Sight sight) : has_own_lights_(sight == Sight::kScene) {
  if (sight == Sight::kScene) {
    show_scene(std::move(shot));
  } else {
    show_fates(std::move(shot), sight);
  }
}

void OutsideView::show_scene(inspect::Shot shot) {
  scene_ = std::move(shot.scene);
  PassBuilder builder;
  const Pass& inside = builder.build_for_z_buffer(scene_, shot.camera, scene_.size);
  pass_ = {.ambient = inside.ambient, .lights = inside.lights};
  const Mat4 world_to_clip = inside.projection * inside.view;
  std::vector<ClipPlaneEquation> planes = view_volume_planes(world_to_clip);
  planes.insert(planes.end(), inside.clip_planes.begin(), inside.clip_planes.end());

  std::map<const Material*, const Material*> clipped;
  for (Draw draw : inside.draws) {
    const Material*& copy = clipped[draw.material];
    if (copy == nullptr) {
      Material& material = materials_.emplace_back(*draw.material);
      material.clip_planes.insert(material.clip_planes.begin(), planes.begin(), planes.end());
      material.clip_planes.resize(std::min(material.clip_planes.size(), Pass::kMaxClipPlanes));
      material.cull = Cull::kNone;
      material.stencil.reset();
      copy = &material;
    }
    draw.material = copy;
    pass_.draws.push_back(draw);
  }
  add_view_volume(world_to_clip.inverse(), eye_of(inside));
  const Material& ghost = materials_.emplace_back(ghost_material());
  for (const Draw& draw : inside.draws) pass_.draws.push_back({draw.mesh, &ghost, draw.model});
}

void OutsideView::show_fates(inspect::Shot shot, Sight sight) {
  shot.renderer.algorithms.guard_band = false;  // So that all six planes cut.
  Painter painter(shot.renderer);
  FrameRecord record;
  inspect::draw_observed(painter, shot, *watch_primitives(record), /*all_sub_frames=*/false);
  pass_.ambient = {0.5F, 0.5F, 0.5F};
  if (record.passes.empty()) return;
  // Of a technique's passes, the one that draws the most stands for the frame.
  const PassSummary& summary = *std::ranges::max_element(
      record.passes, {}, [](const PassSummary& each) { return each.primitives.size(); });
  if (sight == Sight::kNdc) {
    add_view_volume(ndc_as_seen(), std::nullopt);
  } else {
    add_view_volume((summary.pass.projection * summary.pass.view).inverse(), eye_of(summary.pass));
  }
  add_primitives(summary, sight);
}

void OutsideView::add(MeshData data, const Material& material) {
  // Flat shading takes each face's own normal, so none need be made.
  if (data.topology == Topology::kTriangles) data.normals.assign(data.positions.size(), {0, 0, 1});
  const Mesh& mesh = meshes_.emplace_back(std::move(data));
  mesh.clusters(
      PrimitiveOrder::kAsSubmitted);  // It may be drawn only once, which would not repay sorting it.
  pass_.draws.push_back({&mesh, &materials_.emplace_back(material)});
}

void OutsideView::add_primitives(const PassSummary& summary, Sight sight) {
  const Unprojection unproject(summary.pass, sight);
  std::map<std::pair<TintPlace, PrimitiveKind>, Welder> groups;  // The ghosts come last.
  const auto put = [&](TintPlace tint, uint32_t primitive, const Corners& corners) {
    if (tint == kGhostTint && sight == Sight::kNdc) return;
    const size_t draw =
        std::ranges::upper_bound(summary.first_primitives, primitive) - summary.first_primitives.begin() - 1;
    const PrimitiveKind kind = summary.draws[draw].kind;
    Welder& group = groups[{tint, kind}];
    for (int i = 0; i < static_cast<int>(kind); ++i) group.add(corners.clip[i], unproject);
  };
  for (uint32_t i = 0; i < summary.primitives.size(); ++i) {
    const PrimitiveSummary& primitive = summary.primitives[i];
    put(primitive.cut ? kGhostTint : tint_of(primitive.fate), i, primitive.corners);
  }
  for (const auto& [primitive, corners] : summary.pieces) {
    put(tint_of(summary.primitives[primitive].fate), primitive, corners);
    put(kCutTint, primitive, corners);
  }

  for (auto& [group, welder] : groups) {
    const auto [tint, kind] = group;
    Material material = tint == kGhostTint ? ghost_material() : tinted(tint, Shading::kFlat);
    if (tint == kCutTint) {
      material.shading = Shading::kUnlit;
      material.polygon_mode = PolygonMode::kLines;
      material.line_width = 1;
    } else if (tint != kGhostTint) {
      material.depth_offset = {1, 16};
    }
    add(std::move(welder).finish(topology_of(kind)), material);
  }
}

void OutsideView::add_view_volume(const Mat4& ndc_to_world, const std::optional<Vec3>& eye) {
  MeshData edges{.topology = Topology::kLines};
  // Bits 0, 1 and 2 of a corner's number say whether x, y and z are 1 or -1.
  for (uint32_t corner = 0; corner < 8; ++corner) {
    const auto side = [&](uint32_t bit) { return (corner & bit) != 0 ? 1.0 : -1.0; };
    const Vec4 point = ndc_to_world * Vec4(side(1), side(2), side(4), 1);
    edges.positions.push_back(narrowed(point.head<3>() / point.w()));
    for (const uint32_t bit : {1, 2, 4}) {
      if ((corner & bit) == 0) edges.indices.insert(edges.indices.end(), {corner, corner | bit});
    }
  }
  Material material = tinted(kVolumeTint, Shading::kUnlit);
  add(edges, material);
  if (!eye) return;

  edges.positions.push_back(narrowed(*eye));
  edges.indices = {8, 0, 8, 1, 8, 2, 8, 3};
  material.line_width = 1;
  material.point_size = 9;
  add(edges, material);
  add({.topology = Topology::kPoints, .positions = {narrowed(*eye)}}, material);
}

Image OutsideView::draw(const Camera& camera, PictureSize size, Renderer& renderer) const {
  constexpr double kDepthRatio = 40;
  const double distance = (camera.target - camera.eye).norm();
  Pass pass = pass_;
  pass.background = kOutsideBackground;
  pass.view = camera.view_matrix();
  pass.projection = camera.projection_matrix(size, {distance / kDepthRatio, distance * kDepthRatio});
  if (!has_own_lights_) {
    const Vec3 downwards = (camera.target - camera.eye) / distance - 0.6 * camera.up;
    pass.lights = {{.color = {0.5F, 0.5F, 0.5F}, .direction = downwards.normalized()}};
  }
  Framebuffer framebuffer(size.width, size.height, 4);
  renderer.render(pass, framebuffer);
  return framebuffer.image();
}

}  // namespace rastrum::teach
