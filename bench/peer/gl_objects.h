#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include <rastrum/bench/peer/llvmpipe.h>
#include <rastrum/pipeline/pass.h>

namespace rastrum::bench {

// Uploads each mesh and texture and compiles each shader once, and deletes them in the end.
class GlObjects {
 public:
  GlObjects() = default;
  GlObjects(const GlObjects&) = delete;
  GlObjects& operator=(const GlObjects&) = delete;
  ~GlObjects();

  GLuint program(const std::string& source);
  GLuint texture(const Texture& texture);
  // With static buffers. If `faceted`, each triangle has its own corners, with its normal and centroid.
  GLuint vertex_array(const Mesh& mesh, bool faceted);
  // With RGBA8 colour and float depth, as Rastrum has.
  GLuint framebuffer(int width, int height, int samples);

 private:
  using Delete = void (*)(GLsizei, const GLuint*);

  GLuint make(void (*generate)(GLsizei, GLuint*), Delete destroy);
  template <class Row>
  void upload(GLenum target, const std::vector<Row>& rows);

  std::map<std::string, GLuint> programs_;
  std::map<const Texture*, GLuint> textures_;
  std::map<std::pair<const Mesh*, bool>, GLuint> arrays_;
  std::vector<std::pair<Delete, GLuint>> made_;
};

}  // namespace rastrum::bench
