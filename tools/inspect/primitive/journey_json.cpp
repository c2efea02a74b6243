#include <rastrum/inspect/common/fates.h>
#include <rastrum/inspect/common/json.h>
#include <rastrum/inspect/common/words.h>
#include <rastrum/inspect/primitive/journey.h>

namespace rastrum::inspect {
namespace {

Json corner_json(const CornerRecord& corner, const PrimitivePass& pass) {
  const bool projected = is_projected(corner, pass);
  const bool in_window = projected && std::abs(corner.ndc[0]) <= pass.cut_limits[0] &&
                         std::abs(corner.ndc[1]) <= pass.cut_limits[1];
  const auto [x, y, depth] = corner.window;
  return {{"vertex", corner.vertex},
          {"object", json_of(corner.object)},
          {"world", json_of(corner.world)},
          {"eye", json_of(corner.eye)},
          {"clip", json_of(corner.clip)},
          {"inverse_w", json_of(corner.inverse_w)},
          {"ndc", projected ? json_of(corner.ndc) : Json()},
          {"window", in_window ? Json::array({x, y, json_of(depth)}) : Json()},
          {"outcode", corner.outcode},
          {"outside", planes_of(corner.outcode)},
          {"lights", json_of(corner.lights, pass.pass)}};
}

Json clip_step_json(const ClipStep& step, const Journey& journey) {
  const auto vertex_json = [](const ClipVertex& vertex) -> Json {
    return {{"clip", vertex.position}, {"weights", vertex.weights}};
  };
  Json result{{"plane", word_for(step.plane)},
              {"distances", step.distances},
              {"corners", json_list(step.corners, vertex_json)}};
  if (journey.is_clipped_by(LineClipper::kCohenSutherland)) result["outcodes"] = step.outcodes;
  if (journey.is_clipped_by(LineClipper::kLiangBarsky))
    result.update({{"enters", step.enters}, {"leaves", step.leaves}});
  return result;
}

Json walk_json(const LineWalk& walk, std::string_view algorithm) {
  if (walk.steps.empty()) return {};
  const auto step_json = [](const LineStep& step) -> Json {
    return {{"x", step.x}, {"y", step.y}, {"term", step.term}, {"moves", step.moves}};
  };
  return {{"algorithm", algorithm},
          {"steep", walk.steep},
          {"rise", walk.rise},
          {"run", walk.run},
          {"steps", json_list(walk.steps, step_json)}};
}

Json journey_pass_json(const PrimitivePass& pass, const Journey& journey, PictureSize size) {
  const auto corner = [&](const CornerRecord& record) { return corner_json(record, pass); };
  const auto step = [&](const ClipStep& record) { return clip_step_json(record, journey); };
  const auto piece = [&](const Corners& corners) { return json_of(corners, pass.draw.kind); };
  const auto [x, y, width, height] = viewport_of(pass.pass, size);
  return {{"label", pass.pass.label},
          {"matrices",
           {{"model", json_of(pass.draw.model)},
            {"view", json_of(pass.pass.view)},
            {"projection", json_of(pass.pass.projection)},
            {"object_to_clip", json_of(pass.object_to_clip)}}},
          {"viewport", std::array{x, y, width, height}},
          {"depth_range", json_of(pass.pass.depth_range)},
          {"corners", json_list(pass.corners, corner)},
          {"clipper", journey.clipper()},
          {"cut_limits", json_of(pass.cut_limits)},
          {"clip_steps", json_list(pass.clip_steps, step)},
          {"pieces", json_list(pass.pieces, piece)},
          {"twice_area", pass.twice_area ? Json(*pass.twice_area) : Json()},
          {"back", pass.back},
          {"walk", walk_json(pass.walk, name_of(journey.algorithms.line_algorithm))},
          {"samples",
           {{"covered", pass.samples_covered},
            {"passed", pass.samples_passed},
            {"visible", pass.samples_visible}}},
          {"fate", words_for(pass.fate, pass.draw.material).key},
          {"why", fate_sentence(pass)}};
}

}  // namespace

std::string journey_json(const Journey& journey, PictureSize size) {
  const PrimitivePass* best = journey.best_pass();
  Json result = json_of(journey.source);
  result["fate"] = best != nullptr ? Json(words_for(best->fate, best->draw.material).key) : Json();
  result["why"] = journey.why();
  result["passes"] = json_list(
      journey.passes, [&](const PrimitivePass& pass) { return journey_pass_json(pass, journey, size); });
  return readable_json(result);
}

}  // namespace rastrum::inspect
