#include <numeric>

#include <Eigen/Geometry>
#include <fmt/core.h>

#include <rastrum/bench/peer/gl_objects.h>
#include <rastrum/bench/peer/shaders.h>
#include <rastrum/bench/workloads/shapes.h>
#include <rastrum/pipeline/error.h>

namespace rastrum::bench {
namespace {

// A mipmap's rows from the bottom up. Both renderers get the same ones, since drivers round theirs unevenly.
std::vector<Rgba8> texels_of(const Texture& texture, int level, int width, int height) {
  std::vector<Rgba8> texels;
  for (int y = 0; y < height; ++y) {
    const Texture::TexelPair* row =
        texture.pairs() + texture.levels().first[level] + (y + 1) * (width + 2) + 1;
    for (int x = 0; x < width; ++x) texels.push_back({row[x][0], row[x][4], row[x][2], row[x][6]});
  }
  return texels;
}

MeshData with_own_corners(const MeshData& mesh, std::vector<Float3>& centroids) {
  MeshData facets{.indices = std::vector<uint32_t>(mesh.indices.size())};
  std::iota(facets.indices.begin(), facets.indices.end(), 0);
  for (size_t i = 0; i < mesh.indices.size(); ++i) {
    const auto corner = [&](int k) -> Vec3 {
      return Eigen::Vector3f(mesh.positions[mesh.indices[i / 3 * 3 + k]].data()).cast<double>();
    };
    facets.positions.push_back(mesh.positions[mesh.indices[i]]);
    facets.normals.push_back(narrowed((corner(1) - corner(0)).cross(corner(2) - corner(0)).normalized()));
    centroids.push_back(narrowed((corner(0) + corner(1) + corner(2)) / 3));
    if (!mesh.uvs.empty()) facets.uvs.push_back(mesh.uvs[mesh.indices[i]]);
    if (!mesh.colors.empty()) facets.colors.push_back(mesh.colors[mesh.indices[i]]);
  }
  return facets;
}

}  // namespace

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
    const std::array texts{"#version 330\n", type == GL_VERTEX_SHADER ? "#define VERTEX\n" : "",
                           source.c_str()};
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
  glBindTexture(GL_TEXTURE_2D, name = make(glGenTextures, glDeleteTextures));
  for (int level = 0; level < texture.level_count(); ++level) {
    const auto width = static_cast<int>(texture.levels().width[level]);
    const auto height = static_cast<int>(texture.levels().height[level]);
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels_of(texture, level, width, height).data());
  }
  const GLint filter = texture.sampling().filter() == Filter::kNearest ? GL_NEAREST : GL_LINEAR;
  const GLint wrap = std::array{GL_REPEAT, GL_CLAMP_TO_EDGE,
                                GL_MIRRORED_REPEAT}[static_cast<int>(texture.sampling().wrap_u)];
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                  texture.sampling().filter() == Filter::kTrilinear ? GL_LINEAR_MIPMAP_LINEAR : filter);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) glTexParameteri(GL_TEXTURE_2D, axis, wrap);
  return name;
}

GLuint GlObjects::vertex_array(const Mesh& mesh, bool faceted) {
  GLuint& name = arrays_[{&mesh, faceted}];
  if (name != 0) return name;
  glBindVertexArray(name = make(glGenVertexArrays, glDeleteVertexArrays));
  const auto attach = [&]<size_t kWidth>(Location location,
                                         const std::vector<std::array<float, kWidth>>& rows) {
    if (rows.empty()) return;
    upload(GL_ARRAY_BUFFER, rows);
    glVertexAttribPointer(static_cast<GLuint>(location), kWidth, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(static_cast<GLuint>(location));
  };
  std::vector<Float3> centroids;
  const MeshData data = faceted ? with_own_corners(mesh.data(), centroids) : mesh.data();
  attach(Location::kPosition, data.positions);
  attach(Location::kNormal, data.normals);
  attach(Location::kUv, data.uvs);
  attach(Location::kColor, data.colors);
  attach(Location::kCentroid, centroids);
  upload(GL_ELEMENT_ARRAY_BUFFER, data.indices);
  return name;
}

GLuint GlObjects::framebuffer(int width, int height, int samples) {
  const GLuint name = make(glGenFramebuffers, glDeleteFramebuffers);
  glBindFramebuffer(GL_FRAMEBUFFER, name);
  for (const auto& [attachment, format] :
       {std::pair{GL_COLOR_ATTACHMENT0, GL_RGBA8}, {GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F}}) {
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
