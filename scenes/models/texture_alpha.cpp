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

void take_alpha_from(const Image& mask, Image& image) {
  const auto channel = guess_alpha_use(mask) == AlphaUse::kNone ? &Rgba8::g : &Rgba8::a;
  const auto nearest = [](int place, int size, int mask_size) {
    return (2 * place + 1) * mask_size / (2 * size);
  };
  for (int y = 0; y < image.height(); ++y) {
    const auto mask_row = mask.row(nearest(y, image.height(), mask.height()));
    for (int x = 0; x < image.width(); ++x)
      image.at(x, y).a = mask_row[nearest(x, image.width(), mask.width())].*channel;
  }
}

}  // namespace rastrum
