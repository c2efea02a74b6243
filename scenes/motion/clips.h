#pragma once

#include <string_view>

#include <rastrum/scenes/graph/scene.h>
#include <rastrum/scenes/motion/track.h>

// The animations that model files bring with them.
namespace rastrum {

// A model's clips, and all that it takes to pose the model by one. Threads may share it. A clip is read when
// it is first used, so any call but the first may throw Error.
class Rig {
 public:
  virtual ~Rig() = default;

  // There is at least one clip. A name may be empty.
  virtual const std::vector<std::string>& clip_names() const = 0;
  virtual double duration(size_t clip) const = 0;
  // The model's tree is unfolded as the first children of `holder`. The model's cameras and lights, if they
  // are in use, are those of `fixtures`.
  virtual void pose(size_t clip, double time, Node& holder, Scene* fixtures) const = 0;
};

// How one placed model plays.
struct Playback {
  std::shared_ptr<const Rig> rig;
  bool has_fixtures = false;  // Whether the scene's cameras and lights are the model's.
  size_t clip = 0;
  double speed = 1;
  double offset = 0;  // The clip's own time when the scene's is 0.
  Repeat repeat = Repeat::kOnce;

  void apply(double time, Node& holder, Scene& scene) const;
  double duration() const;
};

// The clip that has this name, or else this number.
std::optional<size_t> find_clip(const Rig& rig, std::string_view clip);

// Has every model that has the clip play it, and poses the scene at its time. Throws Error if none has.
void choose_clip(Scene& scene, std::string_view clip);

}  // namespace rastrum
