#include <Eigen/LU>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <rastrum/bench/peer/glsl.h>
#include <rastrum/bench/peer/shaders.h>
#include <rastrum/bench/peer/unit_shaders.h>
#include <rastrum/math/elementary.h>
#include <rastrum/math/transform.h>
#include <rastrum/pipeline/shadow_map.h>

namespace rastrum::bench {
namespace {

// Lighting is in eye space. The linker removes the attributes and varyings that a variant does not read.
constexpr const char* kShader = R"(
uniform vec4 transform[10];  // Rows: 4 to clip space, 3 to eye space, 3 for normals.
uniform vec4 material[4];    // Diffuse and opacity; specular and shininess; emissive; ambient times its light.

SHADOW_MAPS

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

// Moves a point against acne. `offsets` are along the normal and towards the light, in texels at w = 1.
vec4 in_map(mat4 to_map, vec3 axis, vec2 offsets, vec3 p, vec3 n, vec3 l) {
  float facing = dot(n, axis), w = (to_map * vec4(p, 1)).w;
  return to_map * vec4(p + w * (offsets.x * sqrt(max(1.0 - facing * facing, 0.0)) * n + offsets.y * l), 1);
}

float tap(sampler2DShadow map, float s, float t, float z) { return textureLod(map, vec3(s, t, z), 0.0); }

// A square of 3x3 texels touches 4x4, which are four bilinear comparisons.
float unshadowed(sampler2DShadow map, float side, bool filtered, vec4 at) {
  vec3 q = vec3(at.xy, min(at.z, at.w)) / at.w;
  vec2 corner = floor(q.xy * side - 0.5), f = q.xy * side - 0.5 - corner;
  vec2 first = 2.0 - f, second = 1.0 + f;
  vec2 a = (corner - 0.5 + 1.0 / first) / side, b = (corner + 1.5 + f / second) / side;
  float upper = first.x * tap(map, a.x, a.y, q.z) + second.x * tap(map, b.x, a.y, q.z);
  float lower = first.x * tap(map, a.x, b.y, q.z) + second.x * tap(map, b.x, b.y, q.z);
  vec2 nearest = (floor(q.xy * side) + 0.5) / side;
  float share = filtered ? (first.y * upper + second.y * lower) / 9.0 : tap(map, nearest.x, nearest.y, q.z);
  return at.w > 0.0 && q.xy == clamp(q.xy, 0.0, 1.0) ? share : 1.0;
}

void add_light(inout Shade sums, vec3 n, vec3 v, vec3 l, float k, vec3 color) {
  float facing = dot(n, l);
  sums.lit += color * (k * max(facing, 0.0));
#if SHINY
  float alignment = BLINN == 1 ? dot(n, normalize(l + v)) : 2.0 * facing * dot(n, v) - dot(l, v);
  float highlight = pow(max(alignment, 1e-20), material[1].w);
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
UNIT_DECLARATIONS

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec3 middle;
layout(location = 5) in vec2 second_uv;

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
  texture_position = MAPPED_UV;
  UNIT_COORDINATES
  CLIP_DISTANCES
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
  vec4 texel = TEXTURED == 1 ? texture(image, SPRITE == 1 ? gl_PointCoord : texture_position) : vec4(1);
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
  vec4 f = vec4(shade.lit, material[0].a * tint.a) * texel, t;
  UNIT_STEPS
  if (CUTOFF > 0.0 && f.a < CUTOFF) discard;
  vec3 rgb = SHINY == 1 ? min(f.rgb + shade.shine, 1.0) : f.rgb;
  result = COLORLESS == 1 ? vec4(1) : vec4(FOGGED(rgb, eye_depth), BLENDED == 1 ? f.a : 1.0);
}
#endif
)";

bool has_one_face(const Light& light) { return light.shadow && light.shadow->faces().size() == 1; }

// An expression for the share of a light that reaches `p`.
std::string shadow_call(const ShadowMap& map, const Mat4& view, int number) {
  const auto& [light_view, depths] = map.faces()[0];
  // The map's rows run from the top down.
  const Mat4 to_map = translation({0.5, 0.5, 0.5}) * scaling({0.5, -0.5, 0.5}) * map.projection() *
                      light_view * view.inverse();
  const double texel = 2 / (depths.width() * map.projection()(0, 0));
  return fmt::format("unshadowed(shadow{}, {}, {}, in_map({}, {}, vec2({}, {}), p, n, l))", number,
                     glsl(depths.width()), map.filtered, glsl(to_map),
                     glsl(narrowed(transform_direction(view * light_view.inverse(), Vec3::UnitZ()))),
                     glsl(map.normal_offset * texel), glsl(map.light_offset * texel));
}

std::string light_call(const Light& light, const Mat4& view, const std::string& shadow) {
  const std::string towards = glsl(narrowed(transform_direction(view, -light.direction).normalized()));
  std::string aim = fmt::format("l = {}; k = 1.0; ", towards);
  if (light.type != Light::Type::kDirectional) {
    aim = fmt::format("l = {} - p; k = aim(l, {}); ", glsl(narrowed(transform_point(view, light.position))),
                      glsl(light.attenuation));
  }
  if (light.type == Light::Type::kSpot) {
    aim += fmt::format("k *= cone(dot(l, {}), {}, {}); ", towards, glsl(cos_degrees(light.cutoff)),
                       glsl(light.exponent));
  }
  return fmt::format("{}add_light(sums, n, v, l, k * {}, {}); ", aim, shadow, glsl(light.color));
}

// An expression in `rgb` and `z`.
std::string fogged(const std::optional<Fog>& fog) {
  if (!fog) return "rgb";
  const std::string kept =
      fog->mode == Fog::Mode::kLinear
          ? fmt::format("clamp(({} - z) * {}, 0.0, 1.0)", glsl(fog->end), glsl(1 / (fog->end - fog->start)))
      : fog->mode == Fog::Mode::kExp ? fmt::format("exp(z * {})", glsl(-fog->density))
                                     : fmt::format("exp(z * z * {})", glsl(-fog->density * fog->density));
  return fmt::format("mix({}, rgb, {})", glsl(fog->color), kept);
}

std::string light_definitions(const Pass& pass, bool shadowed) {
  std::string maps, calls;
  int count = 0;
  for (const Light& light : pass.lights) {
    std::string shadow = "1.0";
    if (shadowed && has_one_face(light)) {
      maps += fmt::format("layout(binding = {}) uniform sampler2DShadow shadow{}; ", kFirstShadowUnit + count,
                          count);
      shadow = shadow_call(*light.shadow, pass.view, count++);
    }
    calls += light_call(light, pass.view, shadow);
  }
  return fmt::format("#define SHADOW_MAPS {}\n#define LIGHTS {}\n", maps, calls);
}

// Statements in `at`.
std::string clip_distances(const Pass& pass, const Material& material) {
  std::string statements;
  int count = 0;
  for (const auto* planes : {&pass.clip_planes, &material.clip_planes}) {
    for (const ClipPlaneEquation& plane : *planes) {
      const Vec4 seen = pass.view.inverse().transpose() * Vec4(plane.data());
      statements += fmt::format("gl_ClipDistance[{}] = dot(vec4({:e}), vec4(at, 1)); ", count++,
                                fmt::join(seen.data(), seen.data() + 4, ", "));
    }
  }
  return statements;
}

std::string mapped_uv(const UvMapping& mapping) {
  if (mapping == UvMapping{}) return "uv";
  return fmt::format("vec3({}, 1) * mat2x3({}, {})", mapping.set == 0 ? "uv" : "second_uv",
                     glsl(mapping.matrix[0]), glsl(mapping.matrix[1]));
}

}  // namespace

std::vector<const ShadowMap*> shadow_maps_of(const Pass& pass) {
  std::vector<const ShadowMap*> maps;
  for (const Light& light : pass.lights) {
    if (has_one_face(light)) maps.push_back(light.shadow.get());
  }
  return maps;
}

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

std::string shader_source(const Pass& pass, const Draw& draw, bool depth_only) {
  const Material& material = *draw.material;
  const MeshData& mesh = draw.mesh->data();
  Shading shading = shading_of(draw);
  const bool shadowed = material.receives_shadows && !shadow_maps_of(pass).empty();
  if (shadowed && shading == Shading::kGouraud) shading = Shading::kPhong;
  std::string source;
  for (const auto& [name, on] :
       {std::pair{"UNLIT", shading == Shading::kUnlit},
        {"FLAT", shading == Shading::kFlat},
        {"GOURAUD", shading == Shading::kGouraud},
        {"SHINY", shading != Shading::kUnlit && material.specular != Color{0, 0, 0}},
        {"TWO_SIDED", mesh.topology == Topology::kTriangles && material.cull != Cull::kBack},
        {"COLORED", !mesh.colors.empty()},
        {"TEXTURED", material.texture != nullptr},
        {"BLINN", material.highlight == Highlight::kBlinnPhong},
        {"SPRITE", material.point_sprite && mesh.topology == Topology::kPoints},
        {"COLORLESS", (depth_only || material.color_write == kNoChannels) && !material.alpha_to_coverage},
        {"BLENDED", material.is_blended() || material.alpha_to_coverage}}) {
    source += fmt::format("#define {} {:d}\n", name, on);
  }
  for (const auto& [name, text] : {std::pair{"CUTOFF", glsl(material.alpha_cutoff)},
                                   {"FOGGED(rgb, z)", fogged(pass.fog)},
                                   {"MAPPED_UV", mapped_uv(material.texture_mapping)},
                                   {"CLIP_DISTANCES", clip_distances(pass, material)}}) {
    source += fmt::format("#define {} {}\n", name, text);
  }
  return source + light_definitions(pass, shadowed) + unit_definitions(pass, draw) + kShader;
}

}  // namespace rastrum::bench
