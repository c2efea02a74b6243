#pragma once

#include <functional>

#include <rastrum/pipeline/pass.h>
#include <rastrum/scenes/visibility/polygon.h>

namespace rastrum {

// The primitives of a pass as polygons. They are numbered through all its draws.
class PassPolygons {
 public:
  explicit PassPolygons(const Pass& pass);

  size_t count() const { return starts_.back(); }
  // Where the lines of sight meet, in eye space. For a parallel projection it is the direction towards the
  // viewer.
  const Vec4& eye() const { return eye_; }

  // Leaves out those that are not finite, and those that the pipeline is sure to cull.
  void for_each_between(size_t begin, size_t end, const std::function<void(const Polygon&)>& visit) const;

 private:
  const Pass& pass_;
  Vec4 eye_;
  std::vector<size_t> starts_{0};  // Of each draw, and then the end.
};

}  // namespace rastrum
