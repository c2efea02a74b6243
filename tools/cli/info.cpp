#include <fmt/format.h>

#include <rastrum/inspect/common/json.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/maps/view_record.h>
#include <rastrum/scenes/motion/animation.h>
#include <rastrum/scenes/motion/moment.h>
#include <rastrum/scenes/survey/census.h>

#include "arguments.h"
#include "messages.h"

namespace rastrum::cli {
namespace {

using inspect::Json;
using inspect::json_of;

Json describe_material(const NamedMaterial& material) {
  return {{"name", material.name},
          {"model", material.shading == Shading::kUnlit ? "unlit"
                    : material.physical                 ? "metallic-roughness"
                                                        : "classic"},
          {"color", json_of(material.diffuse)},
          {"opacity", json_of(material.opacity)},
          {"textured", material.texture != nullptr},
          {"blended", material.blend != Blend::kNone}};
}

Json materials_of(const Scene& scene) {
  std::set<const NamedMaterial*> seen;
  std::set<std::string> listed;  // Parts hold copies of their materials.
  Json materials = Json::array();
  for_each_object(scene.nodes, [&](const Node& node, const Mat4& /*world*/) {
    for (const Part& part : node.model->parts) {
      if (!seen.insert(&node.material_of(part)).second) continue;
      const Json material = describe_material(node.material_of(part));
      if (listed.insert(json_text(material)).second) materials.push_back(material);
    }
  });
  return materials;
}

Json problems_of(const Assets& assets, const Census& census) {
  Json problems = Json::array();
  const auto add = [&](std::string_view kind, size_t count, const std::string& message) {
    if (count > 0) problems.push_back({{"kind", kind}, {"count", count}, {"message", message}});
  };
  const auto add_counted = [&](std::string_view kind, size_t count, std::string_view what) {
    add(kind, count, fmt::format("{}: {}", what, count));
  };
  for (const std::string& warning : assets.warnings()) add("warning", 1, warning);
  add_counted("non_finite_vertices", census.non_finite_vertices, "vertices that are not finite");
  add_counted("degenerate_triangles", census.degenerate_triangles, "triangles without area");
  add_counted("open_edges", census.open_edges, "edges with only one face");
  add_counted("non_manifold_edges", census.non_manifold_edges, "edges with more than two faces");
  return problems;
}

Json describe_bounds(const Scene& scene) {
  const std::optional<Mesh::Bounds> box = bounds_of(scene);
  if (!box) return nullptr;
  const auto& [low, high] = *box;
  return {{"min", low}, {"max", high}, {"size", {high[0] - low[0], high[1] - low[1], high[2] - low[2]}}};
}

// A still picture needs no animation, so one that cannot be read is only a problem.
template <class Measure>
Json seconds_or_null(const Measure& measure, Assets& assets) {
  try {
    return json_of(static_cast<float>(measure()));
  } catch (const Error& error) {
    assets.warn(error.what());
    return nullptr;
  }
}

Json clips_of(const Scene& scene, Assets& assets) {
  Json clips = Json::array();
  if (!scene.animation) return clips;
  std::set<const Rig*> seen;
  for (const auto& entry : scene.animation->playbacks) {
    const Rig& rig = *entry.second.rig;
    if (!seen.insert(&rig).second) continue;
    for (size_t i = 0; i < rig.clip_names().size(); ++i) {
      clips.push_back({{"number", i},
                       {"name", rig.clip_names()[i]},
                       {"duration", seconds_or_null([&] { return rig.duration(i); }, assets)}});
    }
  }
  return clips;
}

Json describe_input(const Arguments& arguments) {
  const std::string& input = arguments.inputs[0];
  Assets assets(arguments.assets);
  Scene scene = read_input(input, assets, {}, arguments.overrides.time);
  if (arguments.overrides.clip) choose_clip(scene, *arguments.overrides.clip);
  if (arguments.overrides.time) scene = scene_at(scene, *arguments.overrides.time);
  const Census census = take_census(scene);
  return {
      {"file", input},
      {"objects", census.objects},
      {"vertices", census.vertices},
      {"faces", census.faces},
      {"triangles", census.triangles},
      {"lines", census.lines},
      {"points", census.points},
      {"cameras", scene.cameras.size()},
      {"lights", scene.lights.size()},
      {"up", scene.up.x() != 0   ? "x"
             : scene.up.y() != 0 ? "y"
                                 : "z"},
      {"duration", scene.animation ? seconds_or_null([&] { return duration_of(scene); }, assets) : Json()},
      {"clips", clips_of(scene, assets)},
      {"bounds", describe_bounds(scene)},
      {"materials", materials_of(scene)},
      {"files", assets.inputs()},
      {"problems", problems_of(assets, census)}};
}

std::string as_text(const Json& value) {
  if (value.is_string()) return printable(value.get<std::string>());
  if (value.is_number_float()) return fmt::format("{:.9g}", value.get<double>());
  if (!value.is_array()) return value.dump();
  std::string items;
  for (const Json& item : value) items.append(items.empty() ? "" : " ").append(as_text(item));
  return items;
}

std::string material_as_text(const Json& material) {
  const std::string name = as_text(material["name"]);
  std::string text = fmt::format("{}: {}, colour {}", name.empty() ? "(unnamed)" : name,
                                 as_text(material["model"]), as_text(material["color"]));
  if (material["textured"].get<bool>()) text += ", textured";
  if (material["blended"].get<bool>()) text += ", blended with opacity " + as_text(material["opacity"]);
  return text;
}

void print_text(const Json& facts) {
  const auto print = [](std::string_view label, const std::string& text) {
    fmt::print("{:<11}{}\n", label, text);
  };
  for (const auto& fact : facts.items()) {
    if (!fact.value().is_structured() && !fact.value().is_null()) print(fact.key(), as_text(fact.value()));
  }
  for (const auto& corner : facts["bounds"].items()) print(corner.key(), as_text(corner.value()));
  for (const Json& material : facts["materials"]) print("material", material_as_text(material));
  for (const Json& clip : facts["clips"])
    print("clip", fmt::format("{} {}: {} s", as_text(clip["number"]), as_text(clip["name"]),
                              as_text(clip["duration"])));
  for (const Json& file : facts["files"]) {
    if (file != facts["file"]) print("uses", as_text(file));
  }
  for (const Json& problem : facts["problems"]) print("problem", as_text(problem["message"]));
  if (facts["problems"].empty()) print("problems", "none");
}

}  // namespace

bool info(const Arguments& arguments) {
  const Json facts = describe_input(arguments);
  if (arguments.json) {
    fmt::print("{}", json_text(facts));
  } else {
    print_text(facts);
  }
  return true;
}

}  // namespace rastrum::cli
