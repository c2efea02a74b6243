#pragma once

#include <deque>
#include <map>

#include <rastrum/pipeline/shadow_map.h>
#include <rastrum/scenes/techniques/painter.h>
#include <rastrum/scenes/techniques/shadows/adjacency.h>

namespace rastrum {

// The renderer, and a home for what the techniques make while they draw: passes only point at things.
class Workshop {
 public:
  // What is kept or borrowed during its life ends with it.
  class Scope {
   public:
    explicit Scope(Workshop& workshop)
        : workshop_(workshop),
          materials_(workshop.materials_.size()),
          meshes_(workshop.meshes_.size()),
          borrowed_(workshop.borrowed_) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      workshop_.materials_.resize(materials_);
      workshop_.meshes_.resize(meshes_);
      workshop_.borrowed_ = borrowed_;
    }

   private:
    Workshop& workshop_;
    size_t materials_, meshes_, borrowed_;
  };

  explicit Workshop(const RendererOptions& options) : renderer(options) {}

  const Material* keep(Material material) { return &materials_.emplace_back(std::move(material)); }
  const Mesh* keep(std::unique_ptr<const Mesh> mesh) { return meshes_.emplace_back(std::move(mesh)).get(); }

  // Frames that ask for the same sizes in the same order allocate nothing.
  Framebuffer& borrow_framebuffer(PictureSize size, int samples) {
    if (borrowed_ == framebuffers_.size()) framebuffers_.emplace_back();
    std::optional<Framebuffer>& slot = framebuffers_[borrowed_++];
    if (!slot || slot->width() != size.width || slot->height() != size.height || slot->samples() != samples)
      slot.emplace(size.width, size.height, samples);
    return *slot;
  }

  // Gives each draw change(its material). It is asked once for each material.
  template <class Change>
  void change_materials(std::span<Draw> draws, const Change& change) {
    std::map<const Material*, const Material*> changed;
    for (Draw& draw : draws) {
      const Material*& result = changed[draw.material];
      if (result == nullptr) result = keep(change(*draw.material));
      draw.material = result;
    }
  }

  Renderer renderer;
  FrameOptions aside;  // For the passes that do not draw into the picture.
  std::map<size_t, std::shared_ptr<ShadowMap>> shadow_maps;  // By light.
  AdjacencyCache adjacency;

 private:
  std::deque<Material> materials_;
  std::vector<std::unique_ptr<const Mesh>> meshes_;
  std::deque<std::optional<Framebuffer>> framebuffers_;
  size_t borrowed_ = 0;
};

}  // namespace rastrum
