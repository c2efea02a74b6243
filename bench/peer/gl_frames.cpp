#include <algorithm>
#include <optional>
#include <tuple>

#include <fmt/core.h>

#include <rastrum/bench/peer/gl_frames.h>
#include <rastrum/bench/peer/shaders.h>
#include <rastrum/math/transform.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/mesh/topology.h>
#include <rastrum/pipeline/stages/state.h>
#include <rastrum/scenes/graph/pass_builder.h>

namespace rastrum::bench {
namespace {

struct VisibleDraw {
  const Draw* draw;
  int run;  // Draws may change places within a run.
  GLuint program;
  double depth;
};

// The eye-space depth of the middle of a draw's bounding box, unless the box is out of view.
std::optional<double> depth_if_visible(const Pass& pass, const Draw& draw) {
  const auto& [low, high] = draw.mesh->bounds();
  Eigen::Matrix<double, 4, 8> box;
  for (int i = 0; i < 8; ++i) {
    box.col(i) << ((i & 1) != 0 ? high : low)[0], ((i & 2) != 0 ? high : low)[1],
        ((i & 4) != 0 ? high : low)[2], 1;
  }
  box = pass.view * draw.model * box;
  const double depth = -box.row(2).mean();
  box = pass.projection * box;
  for (int axis = 0; axis < 3; ++axis) {
    if ((box.row(3) - box.row(axis)).maxCoeff() < 0 || (box.row(3) + box.row(axis)).maxCoeff() < 0) return {};
  }
  return draw.mesh->primitive_count() > 0 ? std::optional(depth) : std::nullopt;
}

std::vector<VisibleDraw> cull_and_sort(const Pass& pass, DrawOrder order, GlObjects& objects) {
  std::vector<VisibleDraw> draws;
  int run = 0;
  for (const Draw& draw : pass.draws) {
    const std::optional<double> depth = depth_if_visible(pass, draw);
    if (!depth) continue;
    const int own_run = order_for(*draw.material) == PrimitiveOrder::kFree ? 0 : 1;
    draws.push_back({&draw, run + own_run, objects.program(shader_source(pass, draw)), *depth});
    run += 2 * own_run;
  }
  std::ranges::stable_sort(draws, {}, [&](const VisibleDraw& each) {
    const bool by_state = order == DrawOrder::kByState;
    return std::tuple(each.run, by_state ? each.program : 0, by_state ? each.draw->material : nullptr,
                      each.depth);
  });
  return draws;
}

// Lists calls, and leaves out those that would set a state to what it is.
class Recorder {
 public:
  template <class Function, class... Arguments>
  void call(Function function, Arguments... arguments) {
    calls.emplace_back([=] { function(arguments...); });
  }

  template <class Function, class Value>
  void set(const std::string& state, Function function, Value value) {
    const auto [known, fresh] = states_.try_emplace(state);
    if (fresh || known->second != static_cast<double>(value)) call(function, value);
    known->second = static_cast<double>(value);
  }

  void enable(GLenum capability, bool on) {
    set(
        std::to_string(capability), [=](bool enabled) { (enabled ? glEnable : glDisable)(capability); }, on);
  }

  // Of the program in use.
  template <size_t kCount>
  void set_uniform(GLuint program, const char* name, const std::array<Float4, kCount>& values) {
    const GLint location = glGetUniformLocation(program, name);
    std::vector<Float4>& known = uniforms_[{program, location}];
    if (std::ranges::equal(known, values)) return;
    known.assign(values.begin(), values.end());
    call([=] { glUniform4fv(location, kCount, values[0].data()); });
  }

  std::vector<std::function<void()>> calls;

 private:
  std::map<std::string, double> states_;
  std::map<std::pair<GLuint, GLint>, std::vector<Float4>> uniforms_;
};

void record_material(const Material& material, GlObjects& objects, Recorder& recorder) {
  recorder.enable(GL_CULL_FACE, material.cull != Cull::kNone);
  recorder.set("culled face", glCullFace, material.cull == Cull::kFront ? GL_FRONT : GL_BACK);
  recorder.set("depth test", glDepthFunc, GL_NEVER + static_cast<int>(material.depth_test));
  recorder.set("depth write", glDepthMask, material.writes_depth());
  recorder.set("point size", glPointSize, std::max(material.point_size, 1.0F));
  recorder.enable(GL_BLEND, material.blend != Blend::kNone);
  recorder.set(
      "blend", [](GLenum under) { glBlendFuncSeparate(GL_SRC_ALPHA, under, GL_ONE, GL_ONE_MINUS_SRC_ALPHA); },
      material.blend == Blend::kAdd ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
  if (material.texture) {
    recorder.set(
        "texture", [](GLuint name) { glBindTexture(GL_TEXTURE_2D, name); },
        objects.texture(*material.texture));
  }
}

void record_draw(const Pass& pass, const Draw& draw, GLuint program, GlObjects& objects, Recorder& recorder) {
  const MeshData& mesh = draw.mesh->data();
  const Mat4 to_eye = pass.view * draw.model * translation(Vec3(mesh.origin.data()));
  // y is flipped so that the top row comes first in memory, as in Rastrum. That swaps the windings.
  const Mat4 to_clip = scaling({1, -1, 1}) * pass.projection * to_eye;
  recorder.set("winding", glFrontFace, mirrors(to_eye) ? GL_CCW : GL_CW);
  recorder.set("program", glUseProgram, program);
  recorder.set("vertices", glBindVertexArray,
               objects.vertex_array(*draw.mesh, shading_of(draw) == Shading::kFlat));
  record_material(*draw.material, objects, recorder);
  recorder.set_uniform(program, "material", material_uniforms(*draw.material, pass.ambient));
  recorder.set_uniform(program, "transform", transform_uniforms(to_clip, to_eye));
  const GLenum mode =
      std::array{GL_POINTS, GL_LINES, GL_TRIANGLES}[static_cast<int>(kind_of(mesh.topology)) - 1];
  recorder.call(glDrawElements, mode, static_cast<GLsizei>(mesh.indices.size()), GL_UNSIGNED_INT, nullptr);
}

}  // namespace

GlFrames::GlFrames(const Scene& scene)
    : scene_(scene),
      resolved_(objects_.framebuffer(scene.size.width, scene.size.height, 1)),
      target_(scene.samples == 1 ? resolved_
                                 : objects_.framebuffer(scene.size.width, scene.size.height, scene.samples)) {
  const auto [red, green, blue, alpha] = scene.background;
  glClearColor(red * alpha, green * alpha, blue * alpha, alpha);
  glViewport(0, 0, scene.size.width, scene.size.height);
  glEnable(GL_DEPTH_TEST);
  glDisable(GL_DITHER);
}

void GlFrames::record(DrawOrder order) {
  PassBuilder builder;
  frames_.clear();
  for (size_t camera = 0; camera < scene_.cameras.size(); ++camera) {
    frames_.push_back(calls_for(builder.build(scene_, camera, scene_.size), order));
  }
}

GlFrames::Calls GlFrames::calls_for(const Pass& pass, DrawOrder order) {
  Recorder recorder;
  recorder.call(glBindFramebuffer, GL_FRAMEBUFFER, target_);
  recorder.set("depth write", glDepthMask, true);
  recorder.call(glClear, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  for (const VisibleDraw& visible : cull_and_sort(pass, order, objects_)) {
    record_draw(pass, *visible.draw, visible.program, objects_, recorder);
  }
  if (target_ != resolved_) {
    const auto [width, height] = scene_.size;
    recorder.call(glBindFramebuffer, GL_DRAW_FRAMEBUFFER, resolved_);
    recorder.call(glBlitFramebuffer, 0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                  GL_NEAREST);
  }
  recorder.call(glFinish);
  return std::move(recorder.calls);
}

void GlFrames::draw(size_t camera) const {
  for (const auto& call : frames_[camera]) call();
}

Image GlFrames::picture() const {
  Image image(scene_.size.width, scene_.size.height);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_);
  glPixelStorei(GL_PACK_ROW_LENGTH, static_cast<GLint>(image.stride()));
  glReadPixels(0, 0, image.width(), image.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.row(0).data());
  if (const GLenum error = glGetError()) throw Error(fmt::format("OpenGL reports error {:#x}", error));
  for (int y = 0; y < image.height(); ++y) {
    for (Rgba8& pixel : image.row(y)) {
      const auto straight = [&](int value) {
        return static_cast<uint8_t>(std::min(value * 255 / std::max<int>(pixel.a, 1), 255));
      };
      pixel = {straight(pixel.r), straight(pixel.g), straight(pixel.b), pixel.a};
    }
  }
  return image;
}

}  // namespace rastrum::bench
