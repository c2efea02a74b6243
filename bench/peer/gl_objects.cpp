#include <numeric>

#include <Eigen/Geometry>
#include <fmt/format.h>

#include <rastrum/bench/peer/gl_objects.h>
#include <rastrum/bench/peer/shaders.h>
#include <rastrum/math/vector.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/mesh/topology.h>

namespace rastrum::bench {
namespace {

// A mipmap's layers, with rows from the bottom up, but for a cube map's. Both renderers get the same mipmaps,
// since drivers round theirs unevenly.
void upload_level(const Texture& texture, int level) {
  const Texture::Levels& levels = texture.levels();
  const auto width = static_cast<int>(levels.width[level]), height = static_cast<int>(levels.height[level]);
  const auto layers = static_cast<int>(levels.layers[level]);
  const bool cube = texture.kind() == Texture::Kind::kCube;
  std::vector<Rgba8> texels;
  for (int layer = 0; layer < layers; ++layer) {
    for (int y = 0; y < height; ++y) {
      const Texture::TexelPair* row = texture.pairs() + levels.first[level] +
                                      layer * levels.per_layer[level] +
                                      (cube ? height - y : y + 1) * (width + 2) + 1;
      for (int x = 0; x < width; ++x) texels.push_back({row[x][0], row[x][4], row[x][2], row[x][6]});
    }
  }
  if (texture.kind() == Texture::Kind::kSolid) {
    glTexImage3D(GL_TEXTURE_3D, level, GL_RGBA8, width, height, layers, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels.data());
    return;
  }
  for (int layer = 0; layer < layers; ++layer) {
    glTexImage2D(cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer : GL_TEXTURE_2D, level, GL_RGBA8, width,
                 height, 0, GL_RGBA, GL_UNSIGNED_BYTE, &texels[layer * width * height]);
  }
}

void set_sampling(GLenum target, const Sampling& sampling) {
  constexpr std::array<std::array<GLint, 2>, 3> kFilters{
      {{GL_NEAREST, GL_LINEAR},
       {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
       {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR}}};
  constexpr std::array kWraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  glTexParameteri(target, GL_TEXTURE_MAG_FILTER, kFilters[0][sampling.smooth_magnified]);
  glTexParameteri(target, GL_TEXTURE_MIN_FILTER,
                  kFilters[static_cast<int>(sampling.mipmaps)][sampling.smooth_minified]);
  for (const auto& [axis, wrap] : {std::pair{GL_TEXTURE_WRAP_S, sampling.wrap_u},
                                   {GL_TEXTURE_WRAP_T, sampling.wrap_v},
                                   {GL_TEXTURE_WRAP_R, sampling.wrap_r}})
    glTexParameteri(target, axis,
                    target == GL_TEXTURE_CUBE_MAP ? GL_CLAMP_TO_EDGE : kWraps[static_cast<int>(wrap)]);
  if (sampling.anisotropy > 1) glTexParameteri(target, GL_TEXTURE_MAX_ANISOTROPY, sampling.anisotropy);
}

std::vector<uint32_t> as_strips(const std::vector<uint32_t>& lines) {
  std::vector<uint32_t> strips;
  for (size_t i = 0; i < lines.size(); i += 2) {
    if (i == 0 || lines[i] != lines[i - 1]) strips.insert(strips.end(), {GlObjects::kRestart, lines[i]});
    strips.push_back(lines[i + 1]);
  }
  return strips;
}

MeshData with_own_corners(const MeshData& mesh, std::vector<Float3>& centroids) {
  MeshData facets{.indices = std::vector<uint32_t>(mesh.indices.size())};
  std::iota(facets.indices.begin(), facets.indices.end(), 0);
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    const auto corner = [&](int k) -> Vec3 { return widened(mesh.positions[mesh.indices[i / 3 * 3 + k]]); };
    facets.positions.push_back(mesh.positions[mesh.indices[i]]);
    facets.normals.push_back(narrowed((corner(1) - corner(0)).cross(corner(2) - corner(0)).normalized()));
    centroids.push_back(narrowed((corner(0) + corner(1) + corner(2)) / 3));
    if (!mesh.uvs.empty()) facets.uvs.push_back(mesh.uvs[mesh.indices[i]]);
    if (!mesh.second_uvs.empty()) facets.second_uvs.push_back(mesh.second_uvs[mesh.indices[i]]);
    if (!mesh.colors.empty()) facets.colors.push_back(mesh.colors[mesh.indices[i]]);
  }
  return facets;
}

}  // namespace

GLenum target_of(const Texture& texture) {
  return std::array{GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D}[static_cast<int>(texture.kind())];
}

GlObjects::~GlObjects() {
  for (const auto& [source, name] : programs_) glDeleteProgram(name);
  for (const auto& [destroy, name] : made_) destroy(1, &name);
}

GLuint GlObjects::program(const std::string& source) {
  GLuint& name = programs_[source];
  if (name != 0) return name;
  name = glCreateProgram();
  std::array<char, 1024> log{};
  std::string logs;
  for (const GLenum type : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const std::array texts{"#version 330\n#extension GL_ARB_shading_language_420pack : require\n",
                           type == GL_VERTEX_SHADER ? "#define VERTEX\n" : "", source.c_str()};
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, texts.size(), texts.data(), nullptr);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    logs += log.data();
    glAttachShader(name, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(name);
  GLint linked = 0;
  glGetProgramiv(name, GL_LINK_STATUS, &linked);
  if (linked == 0) throw Error("a shader does not compile: " + logs);
  return name;
}

GLuint GlObjects::texture(const Texture& texture) {
  GLuint& name = textures_[&texture];
  if (name != 0) return name;
  glBindTexture(target_of(texture), name = make(glGenTextures, glDeleteTextures));
  for (int level = 0; level < texture.level_count(); ++level) upload_level(texture, level);
  set_sampling(target_of(texture), texture.sampling());
  return name;
}

GlObjects::VertexArray GlObjects::vertex_array(const Mesh& mesh, bool faceted, bool joined) {
  VertexArray& array = arrays_[{&mesh, faceted, joined}];
  if (array.name != 0) return array;
  glBindVertexArray(array.name = make(glGenVertexArrays, glDeleteVertexArrays));
  const auto attach = [&]<size_t kWidth>(Location location,
                                         const std::vector<std::array<float, kWidth>>& rows) {
    if (rows.empty()) return;
    upload(GL_ARRAY_BUFFER, rows);
    glVertexAttribPointer(static_cast<GLuint>(location), kWidth, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(static_cast<GLuint>(location));
  };
  std::vector<Float3> centroids;
  MeshData data = faceted ? with_own_corners(mesh.data(), centroids) : mesh.data();
  attach(Location::kPosition, data.positions);
  attach(Location::kNormal, data.normals);
  attach(Location::kUv, data.uvs);
  attach(Location::kColor, data.colors);
  attach(Location::kCentroid, centroids);
  attach(Location::kSecondUv, data.second_uvs);
  array.mode = std::array{GL_POINTS, GL_LINES, GL_TRIANGLES}[static_cast<int>(kind_of(data.topology)) - 1];
  if (joined && array.mode == GL_LINES) {
    array.mode = GL_LINE_STRIP;
    data.indices = as_strips(data.indices);
  }
  upload(GL_ELEMENT_ARRAY_BUFFER, data.indices);
  array.count = static_cast<GLsizei>(data.indices.size());
  return array;
}

GLuint GlObjects::framebuffer(int width, int height, int samples, bool stencil) {
  const GLuint name = make(glGenFramebuffers, glDeleteFramebuffers);
  glBindFramebuffer(GL_FRAMEBUFFER, name);
  for (const auto& [attachment, format] :
       {std::pair{GL_COLOR_ATTACHMENT0, GL_RGBA8},
        stencil ? std::pair{GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8}
                : std::pair{GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F}}) {
    const GLuint buffer = make(glGenRenderbuffers, glDeleteRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  }
  GLint given = 0;
  glGetIntegerv(GL_SAMPLES, &given);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE || std::max(given, 1) != samples) {
    throw Error(fmt::format("llvmpipe cannot draw {}x{} pixels with {} samples", width, height, samples));
  }
  return name;
}

GlObjects::DepthMap GlObjects::depth_map(const Framebuffer& face) {
  DepthMap& map = depth_maps_[{&face, face.width()}];
  if (map.texture != 0) return map;
  glBindTexture(GL_TEXTURE_2D, map.texture = make(glGenTextures, glDeleteTextures));
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, face.width(), face.height(), 0, GL_DEPTH_COMPONENT,
               GL_FLOAT, nullptr);
  set_sampling(GL_TEXTURE_2D, Sampling::of(Filter::kBilinear, Wrap::kClamp));
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glBindFramebuffer(GL_FRAMEBUFFER, map.framebuffer = make(glGenFramebuffers, glDeleteFramebuffers));
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map.texture, 0);
  glDrawBuffer(GL_NONE);
  return map;
}

GLuint GlObjects::make(void (*generate)(GLsizei, GLuint*), Delete destroy) {
  GLuint name = 0;
  generate(1, &name);
  made_.emplace_back(destroy, name);
  return name;
}

template <class Row>
void GlObjects::upload(GLenum target, const std::vector<Row>& rows) {
  glBindBuffer(target, make(glGenBuffers, glDeleteBuffers));
  glBufferData(target, static_cast<GLsizeiptr>(rows.size() * sizeof(Row)), rows.data(), GL_STATIC_DRAW);
}

}  // namespace rastrum::bench
