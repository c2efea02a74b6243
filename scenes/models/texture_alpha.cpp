#include <rastrum/scenes/models/texture_alpha.h>

namespace rastrum {

AlphaUse guess_alpha_use(const Image& image) {
  size_t clear = 0, solid = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (const Rgba8& texel : image.row(y)) {
      clear += texel.a < 16 ? 1 : 0;
      solid += texel.a >= 240 ? 1 : 0;
    }
  }
  const size_t all = static_cast<size_t>(image.width()) * image.height();
  if (clear == all || solid == all) return AlphaUse::kNone;
  return all - clear - solid > solid ? AlphaUse::kBlend : AlphaUse::kCutOut;
}

void apply_alpha_use(AlphaUse use, Material& material) {
  if (use == AlphaUse::kBlend) material.blend = Blend::kAlpha;
  if (use == AlphaUse::kCutOut && material.blend == Blend::kNone) material.alpha_cutoff = 0.5F;
}

}  // namespace rastrum
