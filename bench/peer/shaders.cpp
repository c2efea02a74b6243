#include <fmt/format.h>
#include <fmt/ranges.h>

#include <rastrum/bench/peer/shaders.h>
#include <rastrum/bench/workloads/shapes.h>
#include <rastrum/math/elementary.h>
#include <rastrum/math/transform.h>

namespace rastrum::bench {
namespace {

// Lighting is in eye space. The linker removes the attributes and varyings that a variant does not read.
constexpr const char* kShader = R"(
uniform vec4 transform[10];  // Rows: 4 to clip space, 3 to eye space, 3 for normals.
uniform vec4 material[4];    // Diffuse and opacity; specular and shininess; emissive; ambient times its light.

struct Shade { vec3 lit, shine; };

// Normalises the way to a light, and returns its attenuation.
float aim(inout vec3 l, vec3 falloff) {
  float square = dot(l, l), inverse = inversesqrt(square);
  l *= inverse;
  return 1.0 / (falloff.x + (falloff.y * inverse + falloff.z) * square);
}

float cone(float cosine, float least, float exponent) {
  return cosine < least ? 0.0 : exponent == 0.0 ? 1.0 : pow(cosine, exponent);
}

void add_light(inout Shade sums, vec3 n, vec3 v, vec3 l, float k, vec3 color) {
  float facing = dot(n, l);
  sums.lit += color * (k * max(facing, 0.0));
#if SHINY
  float highlight = pow(max(2.0 * facing * dot(n, v) - dot(l, v), 1e-20), material[1].w);
  sums.shine += color * (facing > 0.0 ? k * highlight : 0.0);
#endif
}

Shade light(vec3 p, vec3 n, vec3 tint) {
  Shade sums = Shade(vec3(0), vec3(0));
  vec3 v = normalize(-p), l;
  float k;
  LIGHTS
  vec3 lit = material[2].rgb + (material[3].rgb + material[0].rgb * sums.lit) * tint;
  return Shade(min(lit, 1.0), min(material[1].rgb * sums.shine, 1.0));
}

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif
VARYING vec3 eye_position, eye_normal, lit, shine, back_lit, back_shine;
flat VARYING vec3 face_centroid, face_normal;
VARYING vec2 texture_position;
VARYING vec4 vertex_color;
VARYING float eye_depth;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec3 middle;

vec3 times(int row, vec4 v) {
  return vec3(dot(transform[row], v), dot(transform[row + 1], v), dot(transform[row + 2], v));
}

void main() {
  vec4 p = vec4(position, 1);
  gl_Position = vec4(times(0, p), dot(transform[3], p));
  vec3 at = times(4, p), n = normalize(times(7, vec4(normal, 0)));
  eye_position = at;
  eye_depth = -at.z;
  eye_normal = face_normal = n;
  face_centroid = times(4, vec4(middle, 1));
  texture_position = uv;
  vertex_color = color;
  vec3 tint = COLORED == 1 ? color.rgb : vec3(1);
  Shade front = light(at, n, tint), back = light(at, -n, tint);
  lit = front.lit, shine = front.shine, back_lit = back.lit, back_shine = back.shine;
}
#else
uniform sampler2D image;
out vec4 result;

void main() {
  vec4 tint = COLORED == 1 ? vertex_color : vec4(1);
  vec4 texel = TEXTURED == 1 ? texture(image, texture_position) : vec4(1);
  float alpha = material[0].a * tint.a * texel.a;
  if (CUTOFF > 0.0 && alpha < CUTOFF) discard;
  bool back = TWO_SIDED == 1 && !gl_FrontFacing;
#if UNLIT
  Shade shade = Shade(min(material[0].rgb * tint.rgb, 1.0), vec3(0));
#elif FLAT
  Shade shade = light(face_centroid, back ? -face_normal : face_normal, tint.rgb);
#elif GOURAUD
  Shade shade = Shade(back ? back_lit : lit, back ? back_shine : shine);
#else
  Shade shade = light(eye_position, normalize(back ? -eye_normal : eye_normal), tint.rgb);
#endif
  vec3 rgb = SHINY == 1 ? min(shade.lit * texel.rgb + shade.shine, 1.0) : shade.lit * texel.rgb;
  result = vec4(FOGGED(rgb, eye_depth), BLENDED == 1 ? alpha : 1.0);
}
#endif
)";

std::string number(double value) { return fmt::format("{:e}", value); }
std::string vector(const Float3& v) { return fmt::format("vec3({:e})", fmt::join(v, ", ")); }

std::string light_call(const Light& light, const Mat4& view) {
  const std::string towards = vector(narrowed(transform_direction(view, -light.direction).normalized()));
  std::string aim = fmt::format("l = {}; k = 1.0; ", towards);
  if (light.type != Light::Type::kDirectional) {
    aim = fmt::format("l = {} - p; k = aim(l, {}); ", vector(narrowed(transform_point(view, light.position))),
                      vector(light.attenuation));
  }
  if (light.type == Light::Type::kSpot) {
    aim += fmt::format("k *= cone(dot(l, {}), {}, {}); ", towards, number(cos_degrees(light.cutoff)),
                       number(light.exponent));
  }
  return fmt::format("{}add_light(sums, n, v, l, k, {}); ", aim, vector(light.color));
}

// An expression in `rgb` and `z`.
std::string fogged(const std::optional<Fog>& fog) {
  if (!fog) return "rgb";
  const std::string kept =
      fog->mode == Fog::Mode::kLinear ? fmt::format("clamp(({} - z) * {}, 0.0, 1.0)", number(fog->end),
                                                    number(1 / (fog->end - fog->start)))
      : fog->mode == Fog::Mode::kExp  ? fmt::format("exp(z * {})", number(-fog->density))
                                      : fmt::format("exp(z * z * {})", number(-fog->density * fog->density));
  return fmt::format("mix({}, rgb, {})", vector(fog->color), kept);
}

}  // namespace

TransformUniforms transform_uniforms(const Mat4& to_clip, const Mat4& to_eye) {
  TransformUniforms rows{};
  Eigen::Matrix<double, 10, 4> stacked;
  stacked << to_clip, to_eye.topRows<3>(), normal_matrix(to_eye), Vec3::Zero();
  for (int row = 0; row < 10; ++row)
    Eigen::Map<Eigen::RowVector4f>(rows[row].data()) = stacked.row(row).cast<float>();
  return rows;
}

MaterialUniforms material_uniforms(const Material& material, const Color& ambient_light) {
  const auto with = [](const Color& color, float last) { return Float4{color[0], color[1], color[2], last}; };
  Color ambient = material.ambient.value_or(material.diffuse);
  for (int k = 0; k < 3; ++k) ambient[k] *= ambient_light[k];
  return {with(material.diffuse, material.opacity), with(material.specular, material.shininess),
          with(material.emissive, 0), with(ambient, 0)};
}

Shading shading_of(const Draw& draw) {
  const MeshData& mesh = draw.mesh->data();
  if (mesh.normals.empty()) return Shading::kUnlit;
  const bool faceless = draw.material->shading == Shading::kFlat && mesh.topology != Topology::kTriangles;
  return faceless ? Shading::kGouraud : draw.material->shading;
}

std::string shader_source(const Pass& pass, const Draw& draw) {
  const Material& material = *draw.material;
  const MeshData& mesh = draw.mesh->data();
  const Shading shading = shading_of(draw);
  std::string source;
  for (const auto& [name, on] :
       {std::pair{"UNLIT", shading == Shading::kUnlit},
        {"FLAT", shading == Shading::kFlat},
        {"GOURAUD", shading == Shading::kGouraud},
        {"SHINY", shading != Shading::kUnlit && material.specular != Color{0, 0, 0}},
        {"TWO_SIDED", mesh.topology == Topology::kTriangles && material.cull != Cull::kBack},
        {"COLORED", !mesh.colors.empty()},
        {"TEXTURED", material.texture != nullptr},
        {"BLENDED", material.blend != Blend::kNone}}) {
    source += fmt::format("#define {} {:d}\n", name, on);
  }
  std::string lights;
  for (const Light& light : pass.lights) lights += light_call(light, pass.view);
  return fmt::format("{}#define CUTOFF {}\n#define LIGHTS {}\n#define FOGGED(rgb, z) {}\n{}", source,
                     number(material.alpha_cutoff), lights, fogged(pass.fog), kShader);
}

}  // namespace rastrum::bench
