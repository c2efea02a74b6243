// A frame is the mean of its sub-frames; a sub-frame is its views, and then its pixels. view.cpp goes on from
// there.

#include <algorithm>

#include <rastrum/pipeline/image/accumulation.h>
#include <rastrum/scenes/graph/pass_builder.h>
#include <rastrum/scenes/motion/moment.h>
#include <rastrum/scenes/techniques/drawn_textures.h>
#include <rastrum/scenes/techniques/geometry.h>
#include <rastrum/scenes/techniques/shadows/maps.h>
#include <rastrum/scenes/techniques/sub_frame.h>
#include <rastrum/scenes/techniques/view.h>

namespace rastrum {
namespace {

std::vector<CameraView> views_for(const Techniques& techniques, size_t camera) {
  const std::vector<CameraView>& views = techniques.views;
  const bool listed = std::ranges::find(views, camera, &CameraView::camera) != views.end();
  return listed || (camera == 0 && !views.empty()) ? views : std::vector<CameraView>{{camera}};
}

// Has a pass draw over the views before it.
void overlay(CameraView::Clears clears, Pass& pass) {
  if (pass.viewport) pass.scissor = overlap(*pass.viewport, pass.scissor.value_or(*pass.viewport));
  pass.clear.stencil = 0;
  if (clears != CameraView::Clears::kNothing) pass.clear.depth = 1;
  if (clears == CameraView::Clears::kAll) pass.clear.color = pass.background;
  pass.background.reset();
}

}  // namespace

struct Painter::Implementation {
  Workshop workshop;
  PassBuilder pass_builder{};
  std::optional<AccumulationBuffer> sum{};

  const Image& draw_frame(const Scene& scene, size_t camera, const FrameOptions& options) {
    const Workshop::Scope scope(workshop);
    workshop.aside = {.statistics = options.statistics, .after_pass = options.after_pass};
    Framebuffer& framebuffer = workshop.borrow_framebuffer(scene.size, scene.samples);
    if (!scene.techniques) {
      Pass& pass = pass_builder.build(scene, camera, scene.size);
      pass.label = "scene";
      draw_pass(workshop.renderer, pass, framebuffer, options);
      return framebuffer.image();
    }
    check_techniques(scene);
    const std::optional<Accumulation> accumulation = scene.techniques->accumulation_in_effect();
    if (accumulation) return accumulate(scene, camera, *accumulation, framebuffer, options);
    draw_views(scene, camera, nullptr, framebuffer, options);
    return framebuffer.image();
  }

  const Image& accumulate(const Scene& scene, size_t camera, const Accumulation& accumulation,
                          Framebuffer& framebuffer, const FrameOptions& options) {
    using Alpha = AccumulationBuffer::Alpha;
    const Alpha alpha = scene.background[3] < 1 ? Alpha::kWeighted : Alpha::kPlain;
    const auto [width, height] = scene.size;
    if (!sum || !sum->suits(width, height, alpha)) sum.emplace(width, height, alpha);
    for (int i = 0; i < accumulation.frames; ++i) {
      const SubFrame sub_frame(accumulation, i);
      FrameOptions own = options;
      if (!options.observe_all_sub_frames && i + 1 < accumulation.frames) own.observer = nullptr;
      if (scene.animation && accumulation.shutter > 0) {
        draw_views(scene_at(scene, scene.time + sub_frame.delay()), camera, &sub_frame, framebuffer, own);
      } else {
        draw_views(scene, camera, &sub_frame, framebuffer, own);
      }
      if (i == 0) {
        sum->load(framebuffer.image(), 1);
      } else {
        sum->accumulate(framebuffer.image(), 1);
      }
    }
    return sum->picture(1.0F / accumulation.frames);
  }

  void draw_views(const Scene& scene, size_t camera, const SubFrame* sub_frame, Framebuffer& framebuffer,
                  const FrameOptions& options) {
    Setting setting(workshop, scene);
    const std::vector<CameraView> views = views_for(setting.techniques, camera);
    for (const CameraView& view : views) {
      const bool first = &view == &views.front(), last = &view == &views.back();
      Pass pass = pass_builder.build(scene, view.camera, scene.size);
      pass.label = "scene";
      if (sub_frame != nullptr) sub_frame->vary(scene, scene.cameras[view.camera], pass);
      if (!first) overlay(view.clears, pass);
      draw_shadow_maps(setting, pass);
      if (first) draw_textures(pass, setting);
      draw_view(setting, std::move(pass), framebuffer,
                {.frame = options,
                 .keep_samples = !last || !setting.techniques.pixels.empty(),
                 .backdrop = first || view.clears == CameraView::Clears::kAll});
    }
    draw_all_pixels(setting, framebuffer, options);
  }

  void draw_all_pixels(const Setting& setting, Framebuffer& framebuffer, const FrameOptions& options) {
    for (const Pixels& pixels : setting.techniques.pixels) {
      const PixelRectangle rectangle =
          pixels.texture ? PixelRectangle(as_drawn(setting, pixels.texture), pixels.position)
                         : PixelRectangle(read_pixels(framebuffer, pixels.copied), pixels.position);
      Pass pass = rectangle.pass_over(framebuffer);
      pass.keep_samples = &pixels != &setting.techniques.pixels.back();
      draw_pass(workshop.renderer, pass, framebuffer, options);
    }
  }
};

Painter::Painter(const RendererOptions& options) : implementation_(new Implementation{Workshop(options)}) {}

Painter::~Painter() = default;

Renderer& Painter::renderer() { return implementation_->workshop.renderer; }

const Image& Painter::draw(const Scene& scene, size_t camera, const FrameOptions& options) {
  if (!scene.techniques) implementation_->workshop.shadow_maps.clear();
  return implementation_->draw_frame(scene, camera, options);
}

const ShadowMap* Painter::shadow_map(size_t light) const {
  const auto& maps = implementation_->workshop.shadow_maps;
  const auto entry = maps.find(light);
  return entry == maps.end() ? nullptr : entry->second.get();
}

}  // namespace rastrum
