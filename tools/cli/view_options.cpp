#include "view_options.h"

#include <climits>

#include <fmt/format.h>

#include "messages.h"
#include "option_values.h"

namespace rastrum::cli {
namespace {

constexpr int kMaxTurntable = 10'000;
constexpr double kIsometricElevation = 35.264389682754654;  // atan(1 / sqrt(2)).

Choices<Viewpoint> named_viewpoints() {
  return {{"default", {}},    {"front", {0, 0}}, {"back", {180, 0}},   {"left", {-90, 0}},
          {"right", {90, 0}}, {"top", {0, 90}},  {"bottom", {0, -90}}, {"iso", {45, kIsometricElevation}}};
}

}  // namespace

void ViewOptions::add_to(Command& command) {
  command.begin_group("Views");
  command.add_list(
      {"--camera", "N,...", "Which of the input's own cameras to use [a scene's first]",
       "whole numbers from 0"},
      [this](const std::string& text) { return read_integer(text, 0, INT_MAX, cameras_.emplace_back()); });
  const std::string names = alternatives(named_viewpoints());
  command.add_list({"--view", "NAME,...", "One or more of " + names, names}, [this](const std::string& text) {
    named_.push_back({text, {}});
    return read_choice(text, named_viewpoints(), named_.back().viewpoint);
  });
  command.add_value(
      {"--azimuth", "DEGREES", "Round from the front towards the right [35]", "degrees from -360 to 360"},
      [this](const std::string& text) { return read_decimal(text, -360, 360, azimuth_.emplace()); });
  command.add_value(
      {"--elevation", "DEGREES", "Above the horizon [22]", "degrees from -90 to 90"},
      [this](const std::string& text) { return read_decimal(text, -90, 90, elevation_.emplace()); });
  add_choice<Vec3>(command, "--up", "The axis that points up [that of the model's format]",
                   {{"x", {1, 0, 0}},
                    {"y", {0, 1, 0}},
                    {"z", {0, 0, 1}},
                    {"-x", {-1, 0, 0}},
                    {"-y", {0, -1, 0}},
                    {"-z", {0, 0, -1}}},
                   up_);
  command.add_flag("--orthographic", "No perspective", [this] { orthographic_ = true; });
  add_integer(command, "--turntable", "This many views, once round the up axis", 1, kMaxTurntable,
              turntable_);
}

void ViewOptions::apply(Arguments& arguments) const {
  SceneOverrides& overrides = arguments.overrides;
  if (named_.empty() && !azimuth_ && !elevation_ && !up_ && !orthographic_ && turntable_ == 0) {
    overrides.own_cameras = !cameras_.empty();
    for (const size_t camera : cameras_) arguments.views.push_back({fmt::format("camera{}", camera), camera});
    if (cameras_.empty()) arguments.views = {{"default", 0}};
    return;
  }
  if (!cameras_.empty())
    throw UsageError("--camera takes a camera as it is, so no other option of views goes with it");
  if (turntable_ > 0 && named_.size() > 1) throw UsageError("--turntable starts from one view, not several");

  overrides.up = up_;
  overrides.turntable = turntable_;
  for (const auto& [name, viewpoint] :
       named_.empty() ? std::vector<NamedViewpoint>{{"default", {}}} : named_) {
    overrides.viewpoints.push_back(
        {azimuth_.value_or(viewpoint.azimuth), elevation_.value_or(viewpoint.elevation),
         orthographic_ ? Camera::Projection::kOrthographic : Camera::Projection::kPerspective});
    if (turntable_ == 0) arguments.views.push_back({name, arguments.views.size()});
  }
  for (size_t i = 0; i < static_cast<size_t>(turntable_); ++i)
    arguments.views.push_back({fmt::format("{:04}", i), i});
}

}  // namespace rastrum::cli
