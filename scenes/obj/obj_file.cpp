#include <algorithm>
#include <iterator>

#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/models/attributes.h>
#include <rastrum/scenes/obj/piece_parser.h>
#include <rastrum/scenes/obj/statements.h>

namespace rastrum {
namespace {

std::vector<ObjPiece> cut_into_pieces(std::string_view text) {
  constexpr size_t kPieceBytes = size_t{128} << 10;
  std::vector<ObjPiece> pieces;
  while (!text.empty()) {
    pieces.push_back({text.substr(0, whole_statements(text, kPieceBytes))});
    text.remove_prefix(pieces.back().text.size());
  }
  return pieces;
}

ObjPiece::Counts count_statements(std::string_view text) {
  ObjPiece::Counts counts;
  StatementReader reader(text, "");
  while (reader.next()) {
    if (reader.keyword() == "v") ++counts.positions;
    if (reader.keyword() == "vt") ++counts.uvs;
    if (reader.keyword() == "vn") ++counts.normals;
  }
  counts.lines = reader.lines_read();
  return counts;
}

}  // namespace

// Counting first tells each piece its line numbers, where its vertices go and which indices are valid.
ObjFile parse_obj(const Text& text) {
  std::vector<ObjPiece> pieces = cut_into_pieces(text.view());
  std::vector<ObjPiece::Counts> counts(pieces.size());
  run_jobs(pieces.size(), [&](size_t i) { counts[i] = count_statements(pieces[i].text); });
  ObjPiece::Counts total;
  for (size_t i = 0; i < pieces.size(); ++i) {
    pieces[i].before = total;
    total = {total.lines + counts[i].lines, total.positions + counts[i].positions, total.uvs + counts[i].uvs,
             total.normals + counts[i].normals};
  }

  ObjFile file;
  file.positions.resize(total.positions);
  file.uvs.resize(total.uvs);
  file.normals.resize(total.normals);
  run_jobs(pieces.size(), [&](size_t i) { parse_piece(pieces[i], text.name(), file); });

  for (ObjPiece& piece : pieces) {
    if (!piece.colors.empty()) {
      file.colors.resize(total.positions, ObjPiece::kNoColor);
      std::ranges::copy(piece.colors, &file.colors[piece.before.positions]);
    }
    std::ranges::move(piece.runs, std::back_inserter(file.runs));
    std::ranges::move(piece.libraries, std::back_inserter(file.libraries));
    if (!file.undrawn) file.undrawn = piece.undrawn;
  }
  scale_colors(file.colors);
  return file;
}

}  // namespace rastrum
