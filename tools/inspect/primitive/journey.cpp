#include <algorithm>
#include <cmath>

#include <rastrum/inspect/common/fates.h>
#include <rastrum/inspect/common/words.h>
#include <rastrum/inspect/primitive/journey.h>

namespace rastrum::inspect {
namespace {

std::string cause_of_fate(const PrimitivePass& pass) {
  switch (pass.fate) {
    case Fate::kCulled:
      return fmt::format("its corners run {} as seen",
                         pass.twice_area > 0 ? "clockwise" : "counter-clockwise");
    case Fate::kDegenerate:
      return "it has no area or length after snapping, or a position that is not finite";
    case Fate::kBetweenSamples:
      return "it covers none of them";
    case Fate::kDiscarded:
      return fmt::format(
          "it covers {}, but the scissor box, stipple, alpha, stencil or colour mask leaves it none",
          counted(pass.samples_covered, "sample"));
    case Fate::kHidden:
      return fmt::format("it covers {}, but {}", counted(pass.samples_covered, "sample"),
                         pass.samples_passed == 0 ? "none passes the depth test"
                                                  : "later primitives cover those that it wrote");
    case Fate::kVisible:
      return fmt::format("it shows at {} of the {} that it covers", pass.samples_visible,
                         counted(pass.samples_covered, "sample"));
    default:
      if (std::ranges::all_of(pass.corners, [](const CornerRecord& corner) { return corner.clip[3] <= 0; }))
        return "it is behind the camera";
      return "no part of it is in view";
  }
}

}  // namespace

const PrimitivePass* Journey::best_pass() const {
  return passes.empty() ? nullptr : &*std::ranges::max_element(passes, {}, &PrimitivePass::fate);
}

std::string Journey::why() const {
  if (passes.empty())
    return "It is never submitted: a technique culls its node, or draws other geometry for it.";
  return fate_sentence(*best_pass());
}

std::string_view Journey::clipper() const {
  return source.kind == PrimitiveKind::kLine ? name_of(algorithms.line_clipper) : "sutherland-hodgman";
}

bool Journey::is_clipped_by(LineClipper line_clipper) const {
  return source.kind == PrimitiveKind::kLine && algorithms.line_clipper == line_clipper;
}

std::string fate_sentence(const PrimitivePass& pass) {
  return fmt::format("It is {}: {}.", words_for(pass.fate, pass.draw.material).phrase, cause_of_fate(pass));
}

bool is_projected(const CornerRecord& corner, const PrimitivePass& pass) {
  return (corner.clip[3] > 0 || !pass.pass.rules.near_clipping) && is_finite(corner.ndc);
}

}  // namespace rastrum::inspect
