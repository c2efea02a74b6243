#pragma once

#include <array>
#include <string>

#include <rastrum/pipeline/pass.h>

namespace rastrum::bench {

// Where the shaders find a mesh's attributes.
enum class Location { kPosition, kNormal, kUv, kColor, kCentroid };

// The values of the uniform arrays `transform` and `material`.
using TransformUniforms = std::array<Float4, 10>;
using MaterialUniforms = std::array<Float4, 4>;

TransformUniforms transform_uniforms(const Mat4& to_clip, const Mat4& to_eye);
MaterialUniforms material_uniforms(const Material& material, const Color& ambient_light);

// The material's shading, unless points or lines lack what that needs.
Shading shading_of(const Draw& draw);

// GLSL with just the steps that the draw takes, and with the lights and the fog as constants. It lacks its
// version line, and is the vertex shader if VERTEX is defined and the fragment shader otherwise.
std::string shader_source(const Pass& pass, const Draw& draw);

}  // namespace rastrum::bench
