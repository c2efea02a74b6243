#pragma once

// Reads a texture: maps the coordinates, chooses the levels, and takes as many samples as anisotropy asks
// for.

#include <string_view>

#include <rastrum/pipeline/shading/texel_locator.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

class Sampler {
 public:
  using Coordinates = TexelLocator::Coordinates;
  using Layers = TexelLocator::Layers;

  // Without `mipmaps` it reads only level 0. The record, if any, gets the first fragment's values.
  HWY_INLINE void prepare(bool mipmaps, ShadingRecord* record) {
    mipmaps_ = mipmaps;
    record_ = record;
  }

  // At the mesh's own coordinates. An empty `role` leaves it out of the record.
  HWY_INLINE void sample(std::string_view role, const Texture& texture, const UvMapping& mapping,
                         const FragmentBatch& fragments, FragmentBatch::Colors& out) {
    sample(role, texture, mapping, fragments.uvs[mapping.set == 1 ? 1 : 0], nullptr, fragments.count, out);
  }

  // Without `layers`, it reads the texture's first.
  HWY_NOINLINE void sample(std::string_view role, const Texture& texture, const UvMapping& mapping,
                           const Coordinates& given, const Layers* layers, int count,
                           FragmentBatch::Colors& out) {
    const Sampling& sampling = texture.sampling();
    const bool gradients = sampling.needs_gradients() && (mipmaps_ || texture.level_count() == 1);
    const Coordinates& uvs =
        mapping.matrix == UvMapping().matrix ? given : transform(mapping, given, gradients, count);
    if (texture.kind() == Texture::Kind::kFlat) layers = nullptr;
    const bool solid = layers != nullptr && texture.kind() == Texture::Kind::kSolid;
    const int taps = gradients && sampling.anisotropy > 1 ? stretch(texture, uvs, count) : 1;
    const Coordinates& first = gradients && sampling.anisotropy > 1 ? tap_ : uvs;
    LevelRange levels;
    if (gradients)
      levels = solid ? locator_.choose_levels<true>(texture, first, layers, count)
                     : locator_.choose_levels<false>(texture, first, layers, count);
    filter(texture, locator_.locate(texture, levels, first, layers, count), count, out);
    TextureRecord* record =
        record_ != nullptr && !role.empty() ? &note(role, texture, gradients, levels, uvs, layers) : nullptr;
    for (int tap = 2; tap <= taps; ++tap) add_tap(texture, levels, uvs, tap, count, out);
    if (record != nullptr) record->color = first_color(out);
  }

 private:
  using LevelRange = TexelLocator::LevelRange;

  HWY_INLINE const Coordinates& transform(const UvMapping mapping, const Coordinates& uvs, bool gradients,
                                          int count) {
    for (int plane = 0; plane < (gradients ? 6 : 2); ++plane) {
      const Float3& row = mapping.matrix[plane % 2];
      for (int i = 0; i < count; i += kLanes) {
        const Floats3 uv{load(&uvs[plane & ~1][i]), load(&uvs[plane | 1][i]), splat(plane < 2 ? 1.0F : 0.0F)};
        store(dot(splat(row), uv), &mapped_[plane][i]);
      }
    }
    return mapped_;
  }

  // Anisotropic filtering takes several samples along a pixel's longer side, from the level that suits their
  // spacing. This finds how many, and sets tap_ to the first. Returns the most that any fragment takes.
  HWY_NOINLINE int stretch(const Texture& texture, const Coordinates& uvs, int count) {
    const Floats most = splat(static_cast<float>(texture.sampling().anisotropy));
    Floats greatest = splat(1.0F);
    for (int i = 0; i < count; i += kLanes) {
      const Floats along_x = TexelLocator::squared_side(texture, uvs, 2, i),
                   along_y = TexelLocator::squared_side(texture, uvs, 4, i);
      const Floats ratio = hn::Max(along_x, along_y) / at_least(hn::Min(along_x, along_y), 1);
      const Floats taps = hn::Min(hn::Ceil(hn::Sqrt(at_least(ratio, 1))), most);
      const Floats per_tap = splat(1.0F) / taps, spacing = splat(1.0F) / (taps + splat(1.0F));
      for (int k = 0; k < 2; ++k) {
        const Floats longer = select(along_x > along_y, load(&uvs[2 + k][i]), load(&uvs[4 + k][i]));
        store(longer * spacing, &tap_steps_[k][i]);
        store(longer * per_tap, &tap_[2 + k][i]);
        store(splat(0.0F), &tap_[4 + k][i]);
      }
      store(taps, &tap_counts_[i]);
      greatest = hn::Max(greatest, taps);
    }
    move_to_tap(uvs, 1, count);
    return highest(round_to_ints(greatest));
  }

  HWY_INLINE void move_to_tap(const Coordinates& uvs, int tap, int count) {
    for (int i = 0; i < count; i += kLanes) {
      const Floats steps = splat(static_cast<float>(tap) - 0.5F) - load(&tap_counts_[i]) * splat(0.5F);
      for (int k = 0; k < 2; ++k) store(load(&uvs[k][i]) + load(&tap_steps_[k][i]) * steps, &tap_[k][i]);
    }
  }

  // Keeps `mean` the mean of each fragment's taps so far.
  HWY_NOINLINE void add_tap(const Texture& texture, const LevelRange& levels, const Coordinates& uvs, int tap,
                            int count, FragmentBatch::Colors& mean) {
    move_to_tap(uvs, tap, count);
    filter(texture, locator_.locate(texture, levels, tap_, nullptr, count), count, tap_colors_);
    const Ints weight = as_ints(splat_short(static_cast<int16_t>((1 << 15) / tap)));
    for (int i = 0; i < count; i += kLanes) {
      const Mask takes = where(load(&tap_counts_[i]) >= splat(static_cast<float>(tap)));
      mean.set(i, mix(mean.get(i), tap_colors_.get(i), as_shorts(hn::IfThenElseZero(takes, weight))));
    }
  }

  // Records all but the colour.
  HWY_NOINLINE TextureRecord& note(std::string_view role, const Texture& texture, bool gradients,
                                   const LevelRange& levels, const Coordinates& uvs,
                                   const Layers* layers) const {
    TextureRecord& record =
        record_->textures.emplace_back(TextureRecord{.role = role, .uv = {uvs[0][0], uvs[1][0]}});
    if (gradients) {
      record.per_x = {uvs[2][0], uvs[3][0]};
      record.per_y = {uvs[4][0], uvs[5][0]};
      if (texture.sampling().anisotropy > 1) record.taps = static_cast<int>(tap_counts_[0]);
    }
    const bool solid = layers != nullptr && texture.kind() == Texture::Kind::kSolid;
    if (solid) record.r = layers->r[0][0];
    locator_.note(texture, levels, solid, record);
    return record;
  }

  bool mipmaps_ = true;
  ShadingRecord* record_ = nullptr;
  TexelLocator locator_;
  Coordinates mapped_, tap_;
  FragmentPlanes<2> tap_steps_;
  FragmentBatch::Plane<float> tap_counts_;
  FragmentBatch::Colors tap_colors_;
};

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
