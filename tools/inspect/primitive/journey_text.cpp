#include <algorithm>
#include <cctype>

#include <rastrum/inspect/common/fates.h>
#include <rastrum/inspect/common/light_text.h>
#include <rastrum/inspect/common/words.h>
#include <rastrum/inspect/primitive/journey.h>

namespace rastrum::inspect {
namespace {

template <class Entry>
void write_matrix(Page& page, std::string_view heading, const Entry& entry) {
  const auto section = page.section("{}", heading);
  std::vector<Page::Row> rows(4, {"|"});
  for (int i = 0; i < 4; ++i) {
    // What rounding leaves of a 0 would only distract.
    for (int j = 0; j < 4; ++j) rows[i].push_back(number(std::abs(entry(i, j)) < 1e-12 ? 0 : entry(i, j), 4));
    rows[i].emplace_back("|");
  }
  page.table(rows, /*of_numbers=*/true);
}

template <class Describe>
void write_each_corner(Page& page, const PrimitivePass& pass, const Describe& describe) {
  for (size_t i = 0; i < pass.corners.size(); ++i)
    page.line("{} = {}", letter_of(i), describe(pass.corners[i]));
}

void write_transforms(Page& page, const PrimitivePass& pass) {
  const auto space = [&](std::string_view heading, std::string_view name, const Mat4* matrix, auto member) {
    page.skip_line();
    const auto section = page.section("{}", heading);
    if (matrix != nullptr) write_matrix(page, name, *matrix);
    write_each_corner(page, pass, [&](const CornerRecord& corner) {
      return numbers(corner.*member, 4) +
             (matrix != nullptr ? "" : fmt::format(", vertex {}", corner.vertex));
    });
  };
  space("Object space", "", nullptr, &CornerRecord::object);
  space("World space = model * object", "model =", &pass.draw.model, &CornerRecord::world);
  space("Eye space = view * world; the camera is at the origin and looks down -z", "view =", &pass.pass.view,
        &CornerRecord::eye);
  space("Clip space = projection * eye", "projection =", &pass.pass.projection, &CornerRecord::clip);
  page.skip_line();
  write_matrix(page, "The pipeline takes those three steps at once, with projection * view * model =",
               [&](int i, int j) { return pass.object_to_clip[i][j]; });
}

void write_corner_lights(Page& page, const PrimitivePass& pass) {
  for (size_t i = 0; i < pass.corners.size(); ++i) {
    if (pass.corners[i].lights.empty()) continue;
    page.skip_line();
    const auto section = page.section("Gouraud lighting at {}, in eye space", letter_of(i));
    write_lights(page, pass.corners[i].lights, pass.pass, pass.draw.material);
  }
}

void write_outcodes(Page& page, const PrimitivePass& pass) {
  page.skip_line();
  const auto section = page.section(
      "Outcodes: a bit for each side of -w <= x, y, z <= w, as far, near, top, bottom, right, left");
  write_each_corner(page, pass, [](const CornerRecord& corner) {
    return fmt::format("{:06b}, {}", corner.outcode,
                       corner.outcode == 0 ? "inside" : "outside " + listed(planes_of(corner.outcode)));
  });
  Outcode all = ~Outcode{0}, any = 0;
  for (const CornerRecord& corner : pass.corners) {
    all &= corner.outcode;
    any |= corner.outcode;
  }
  if (any == 0) return page.line("No bit is set, so it is accepted whole.");
  if (all != 0) return page.line("All share the bit of {}, so it is rejected whole.", listed(planes_of(all)));
  if (!pass.clip_steps.empty())
    return page.line("Some bits are set but none is shared, so it goes to the clipper.");
  if (!pass.pass.rules.near_clipping && (any & bit_of(ClipPlane::kNear)) != 0)
    return page.line("It crosses the near plane, but near clipping is switched off.");
  page.line("It stays within the guard band, {} by {} times the view, so the rasterizer trims it instead.",
            number(pass.cut_limits[0]), number(pass.cut_limits[1]));
}

// A user's plane is given in world space.
std::string distance_formula(ClipPlane plane, const PrimitivePass& pass) {
  const auto index = static_cast<size_t>(plane);
  if (plane < ClipPlane::kUser) {
    const float limit = pass.cut_limits[index / 2];
    return fmt::format("{}w {} {}", limit == 1 ? "" : number(limit) + ' ', "+-"[index % 2], "xyz"[index / 2]);
  }
  const size_t user = index - kClipPlanes.size(), of_pass = pass.pass.clip_planes.size();
  return numbers(user < of_pass ? pass.pass.clip_planes[user]
                                : pass.draw.material.clip_planes[user - of_pass]) +
         " . (world, 1)";
}

void write_clip_step(Page& page, const ClipStep& step, const PrimitivePass& pass, const Journey& journey) {
  const std::string heading = fmt::format("{} plane, {} = {}", word_for(step.plane),
                                          distance_formula(step.plane, pass), numbers(step.distances, 4));
  if (std::ranges::all_of(step.distances, [](double distance) { return distance >= 0; }))
    return page.line("{}: all inside", heading);
  const auto section = page.section("{}:", heading);
  if (journey.is_clipped_by(LineClipper::kLiangBarsky))
    page.line("t runs from {} to {}", number(step.enters, 4), number(step.leaves, 4));
  if (step.corners.empty()) return page.line("nothing is left");
  std::vector<Page::Row> rows;
  for (size_t i = 0; i < step.corners.size(); ++i) {
    std::vector<std::string> parts;
    for (size_t k = 0; k < 3; ++k) {
      const double weight = step.corners[i].weights[k];
      if (weight != 0) parts.push_back((weight == 1 ? "" : number(weight, 4) + ' ') + letter_of(k));
    }
    rows.push_back({numbers(step.corners[i].position, 4), "= " + joined(parts, " + "),
                    i < step.outcodes.size() ? fmt::format("outcode {:06b}", step.outcodes[i]) : ""});
  }
  page.table(rows);
}

// "liang-barsky" becomes "Liang-Barsky".
std::string title_of(std::string_view clipper) {
  std::string title(clipper);
  for (const size_t i : {size_t{0}, title.find('-') + 1})
    title[i] = static_cast<char>(std::toupper(title[i]));
  return title;
}

void write_clipping(Page& page, const PrimitivePass& pass, const Journey& journey) {
  if (pass.clip_steps.empty()) return;
  page.skip_line();
  const auto section =
      page.section("Clipping by {}. Each plane gives each corner a distance, which is negative outside.",
                   title_of(journey.clipper()));
  if (pass.cut_limits[0] != 1 || pass.cut_limits[1] != 1) page.line("The sides are those of the guard band.");
  for (const ClipStep& step : pass.clip_steps) write_clip_step(page, step, pass, journey);
}

std::string window_text(const Float3& window) {
  return fmt::format("({}, {}, {})", number(window[0]), number(window[1]), number(window[2], 6));
}

void write_projection(Page& page, const PrimitivePass& pass, PictureSize size) {
  page.skip_line();
  {
    const auto section = page.section("Normalised device coordinates = clip / w");
    write_each_corner(page, pass, [&](const CornerRecord& corner) {
      return is_projected(corner, pass)
                 ? numbers(corner.ndc, 4) + ", with 1/w = " + number(corner.inverse_w, 4)
                 : "none: with w = " + number(corner.clip[3]) + " it is not in front of the eye";
    });
  }
  if (is_out_of_view(pass.fate)) return;
  const auto [x, y, width, height] = viewport_of(pass.pass, size);
  const auto [near, far] = pass.pass.depth_range;
  page.skip_line();
  const auto section = page.section(
      "Window space: a viewport of {}x{} at ({}, {}), y down, depth from {} to {}, snapped to 1/256", width,
      height, x, y, number(near), number(far));
  if (pass.pieces.empty())
    write_each_corner(page, pass, [](const CornerRecord& corner) { return window_text(corner.window); });
  for (size_t i = 0; i < pass.pieces.size(); ++i) {
    std::vector<std::string> corners;
    for (size_t k = 0; k < pass.corners.size(); ++k) corners.push_back(window_text(pass.pieces[i].window[k]));
    page.line("piece {}: {}", i + 1, joined(corners));
  }
  if (!pass.twice_area || *pass.twice_area == 0) return;
  page.line("Twice its signed area is {}: {} as seen, and a {} face.", number(*pass.twice_area),
            *pass.twice_area > 0 ? "clockwise" : "counter-clockwise", pass.back ? "back" : "front");
}

void write_walk(Page& page, const LineWalk& walk, const Journey& journey) {
  constexpr size_t kMaxSteps = 40;
  if (walk.steps.empty()) return;
  const bool bresenham = journey.algorithms.line_algorithm == LineAlgorithm::kBresenham;
  page.skip_line();
  const auto section = page.section("The walk along {}, with rise {} and run {} in 1/256 pixel",
                                    walk.steep ? 'y' : 'x', walk.rise, walk.run);
  page.write(
      bresenham
          ? "Bresenham: the error grows by |rise|. At 0 or more the line moves over, and run is taken off."
          : "DDA: the fraction grows by rise / run. Where it wraps, the line moves over.");
  std::vector<Page::Row> rows{{"x", "y", bresenham ? "error" : "fraction", "moves over"}};
  for (size_t i = 0; i < std::min(walk.steps.size(), kMaxSteps); ++i) {
    const auto& [x, y, term, moves] = walk.steps[i];
    rows.push_back({std::to_string(x), std::to_string(y), number(term, 4), moves ? "yes" : "no"});
  }
  page.table(rows, /*of_numbers=*/true);
  if (walk.steps.size() > kMaxSteps)
    page.line("and {} more, which the JSON has", walk.steps.size() - kMaxSteps);
}

}  // namespace

std::string journey_text(const Journey& journey, PictureSize size) {
  Page page;
  page.line("The way of {}", journey.source.text());
  for (size_t i = 0; i < journey.passes.size(); ++i) {
    const PrimitivePass& pass = journey.passes[i];
    if (journey.passes.size() > 1) {
      page.skip_line();
      page.line("== Drawing {} of {}{}{} ==", i + 1, journey.passes.size(),
                pass.pass.label.empty() ? "" : ": ", pass.pass.label);
    }
    write_transforms(page, pass);
    write_corner_lights(page, pass);
    write_outcodes(page, pass);
    write_clipping(page, pass, journey);
    write_projection(page, pass, size);
    write_walk(page, pass.walk, journey);
    if (pass.samples_covered > 0) {
      page.skip_line();
      page.line("Samples: it covers {}; {} pass every test; {} still show at the end.", pass.samples_covered,
                pass.samples_passed, pass.samples_visible);
    }
    if (journey.passes.size() > 1) page.write(fate_sentence(pass));
  }
  page.skip_line();
  page.line("Fate: {}", journey.why());
  return page.text();
}

}  // namespace rastrum::inspect
