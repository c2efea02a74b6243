#pragma once

#include <memory>

#include <rastrum/pipeline/options.h>
#include <rastrum/scenes/graph/scene.h>

#include "http/service.h"

namespace rastrum::teach {

struct Subject {
  Scene scene;
  std::string title;
};

// Answers the page's questions, which docs/teaching.md lists. Any thread may ask, and a request that is wrong
// gets a reply that says why.
class Tutor {
 public:
  Tutor(Subject subject, const RendererOptions& options);
  ~Tutor();

  // About the subject. A request that brings its own scene goes to a child process,
  Reply reply(std::string_view path, std::string_view json);
  // which calls this. So does a list of such requests.
  static Reply reply_about_own_scene(std::string_view path, std::string_view json,
                                     const RendererOptions& options);

 private:
  class Answers;
  std::unique_ptr<Answers> answers_;
};

}  // namespace rastrum::teach
