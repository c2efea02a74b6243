#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/files/words.h>
#include <rastrum/scenes/models/attributes.h>
#include <rastrum/scenes/models/face_list.h>
#include <rastrum/scenes/stl/shared_corners.h>
#include <rastrum/scenes/stl/text_stl.h>

namespace rastrum {
namespace {

// Each piece ends with the line that ends a facet.
std::vector<std::string_view> cut_between_facets(std::string_view text) {
  constexpr size_t kPieceBytes = size_t{256} << 10;
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    std::string_view rest = text.substr(std::min(kPieceBytes, text.size()));
    while (!rest.empty() && !is_keyword(trimmed(take_line(rest)), "endfacet")) continue;
    pieces.push_back(text.substr(0, text.size() - rest.size()));
    text = rest;
  }
  return pieces;
}

// `rest` follows the word "vertex".
Double3 take_position(std::string_view& rest, const Text& text) {
  Double3 position{};
  const char* const place = rest.data();
  for (double& coordinate : position) {
    if (!take_number(rest, coordinate)) {
      text.fail_at(place, "a vertex needs 3 numbers, and " + in_quotes(take_word(rest)) + " is not one");
    }
  }
  if (!Recentring::can_hold(position)) text.fail_at(place, Recentring::kBeyondLimit);
  return position;
}

// A solid's name may hold any words. It ends with its line, or at a facet on the same line.
void skip_name(std::string_view& rest) {
  for (std::string_view ahead = rest;; rest = ahead) {
    const std::string_view word = take_word(ahead);
    if (word.empty() || std::find(rest.data(), word.data(), '\n') != word.data()) return;
    std::string_view next = ahead;
    if (is_keyword(word, "facet") && is_keyword(take_word(next), "normal")) return;
  }
}

// Only the vertices and the ends of facets matter. A few programs write facets with more than three.
FaceList<Double3> parse_piece(std::string_view rest, const Text& text) {
  FaceList<Double3> faces;
  size_t corners = 0;
  bool in_facet = false;
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
    if (is_keyword(word, "vertex")) {
      faces.corners.push_back(take_position(rest, text));
      ++corners;
    } else if (is_keyword(word, "solid") || is_keyword(word, "endsolid")) {
      skip_name(rest);
    } else if (is_keyword(word, "facet") && corners == 0) {
      in_facet = true;
    } else if (is_keyword(word, "endloop") || ((in_facet || corners > 0) && is_keyword(word, "endfacet"))) {
      if (!Triangulator::can_cut(corners)) text.fail_at(word.data(), Triangulator::refusal(corners));
      faces.end_face(std::exchange(corners, 0));
      in_facet = false;
    }
  }
  if (in_facet || corners > 0) text.fail_at(rest.data() - 1, "the file is cut short, within a facet");
  return faces;
}

}  // namespace

ModelData::Geometry read_text_stl(const Text& text) {
  const std::vector<std::string_view> pieces = cut_between_facets(text.view());
  std::vector<FaceList<Double3>> parsed(pieces.size());
  run_jobs(pieces.size(), [&](size_t i) { parsed[i] = parse_piece(pieces[i], text); });
  auto faces = FaceList<Double3>::join(std::move(parsed));
  if (faces.corners.empty()) throw Error(text.name() + ": there are no facets in it, so nothing to draw");
  faces.triangulate([](const Double3& corner) { return corner; });

  MeshData mesh;
  store_positions(faces.corners, text.name(), mesh);
  const auto source = [&](size_t first, std::span<Float3> corners) {
    std::copy_n(&mesh.positions[3 * first], corners.size(), corners.begin());
  };
  mesh.positions = share_corners(faces.corners.size() / 3, source, mesh.indices);
  return {.mesh = std::move(mesh), .face_numbers = faces.face_numbers()};
}

}  // namespace rastrum
