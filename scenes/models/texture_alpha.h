#pragma once

#include <rastrum/pipeline/image/image.h>
#include <rastrum/pipeline/material.h>

namespace rastrum {

// What a texture's alpha is for, where the model's format does not say.
enum class AlphaUse { kNone, kCutOut, kBlend };

// Mostly clear or solid texels make a cut-out, and many in between a blend. Alpha that is zero throughout was
// never filled in.
AlphaUse guess_alpha_use(const Image& image);

// Makes the material cut out or blend. One that blends already goes on doing so.
void apply_alpha_use(AlphaUse use, Material& material);

}  // namespace rastrum
