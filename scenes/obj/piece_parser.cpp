#include <array>
#include <cmath>

#include <fmt/core.h>

#include <rastrum/scenes/models/attributes.h>
#include <rastrum/scenes/obj/piece_parser.h>
#include <rastrum/scenes/obj/statements.h>

namespace rastrum {
namespace {

// The indices of a position, a texture coordinate and a normal as written, with 0 for one that is left out.
using Reference = std::array<int, 3>;

// Takes a word of the form v, v/vt, v//vn or v/vt/vn, with numbers that fit an int. False if it is not one.
bool take_reference(std::string_view& text, Reference& indices) {
  constexpr int kMostDigits = 9;
  const char *at = text.data(), *const end = at + text.size();
  for (int& index : indices) {
    const bool is_negative = at != end && *at == '-';
    if (is_negative || (at != end && *at == '+')) ++at;
    const char* const start = at;
    for (; at != end && *at >= '0' && *at <= '9' && at - start < kMostDigits; ++at)
      index = 10 * index + (*at - '0');
    if (is_negative && at == start) return false;
    if (is_negative) index = -index;
    if (at == end || *at != '/') break;
    ++at;
  }
  if (at != end && !is_blank(*at)) return false;
  text.remove_prefix(at - text.data());
  return true;
}

class PieceParser {
 public:
  PieceParser(ObjPiece& piece, std::string_view file_name, ObjFile& file)
      : reader_(piece.text, file_name, piece.before.lines), piece_(piece), file_(file), seen_(piece.before) {}

  void parse() {
    while (reader_.next()) parse_statement();
  }

 private:
  // Groups, smoothing groups and free-form geometry do not change the picture, and are passed over.
  void parse_statement() {
    const std::string_view keyword = reader_.keyword();
    if (keyword == "v") return parse_position();
    if (keyword == "vt") return parse_uv();
    if (keyword == "vn") return parse_normal();
    if (keyword == "f" || keyword == "fo") return parse_element(Topology::kTriangles, "a face", 3);
    if (keyword == "l") return parse_element(Topology::kLines, "a line", 2);
    if (keyword == "p") return parse_element(Topology::kPoints, "a point element", 1);
    if (keyword == "usemtl") piece_.runs.push_back({Topology::kTriangles, name()});
    if (keyword == "mtllib") piece_.libraries.push_back(name());
  }

  ObjFile::Name name() const { return {std::string(reader_.text()), reader_.place()}; }

  // Fills `numbers_`, and returns how many the statement has. A division by zero leaves NaN in the normals
  // and texture coordinates of many files, so it may be allowed.
  size_t parse_numbers(bool allow_nan) {
    size_t count = 0;
    for (std::string_view rest = reader_.values(); !rest.empty(); ++count) {
      std::string_view word = rest;
      double& value = numbers_[std::min(count, numbers_.size() - 1)];
      if (!take_number(rest, value) || (!allow_nan && std::isnan(value))) {
        reader_.fail(in_quotes(take_word(word)) + " is not a number");
      }
    }
    return count;
  }

  size_t parse_attribute(size_t least) {
    const size_t count = parse_numbers(true);
    if (count < least) {
      reader_.fail(fmt::format("{} needs {} or more numbers, and has {}", reader_.keyword(), least, count));
    }
    return count;
  }

  void parse_position() {
    const size_t count = parse_numbers(false);
    if (count < 3 || count == 5 || count > 7) {
      reader_.fail(fmt::format("a vertex has 3 coordinates and perhaps a colour, not {} values", count));
    }
    const Double3 position{numbers_[0], numbers_[1], numbers_[2]};
    if (!Recentring::can_hold(position)) reader_.fail(Recentring::kBeyondLimit);
    file_.positions[seen_.positions++] = position;
    if (count < 6) return;
    const auto channel = [&](int i) { return std::max(to_float(numbers_[3 + i]), 0.0F); };
    piece_.colors.resize(seen_.positions - piece_.before.positions, ObjPiece::kNoColor);
    piece_.colors.back() = {channel(0), channel(1), channel(2), -1};
  }

  void parse_uv() {
    const size_t count = parse_attribute(1);
    file_.uvs[seen_.uvs++] = {to_float(numbers_[0]), count > 1 ? to_float(numbers_[1]) : 0};
  }

  void parse_normal() {
    parse_attribute(3);
    file_.normals[seen_.normals++] = unit_normal(numbers_[0], numbers_[1], numbers_[2]);
  }

  void parse_element(Topology topology, std::string_view noun, size_t least) {
    if (piece_.runs.empty() || piece_.runs.back().topology != topology) piece_.runs.push_back({topology});
    FaceList<ObjFile::Corner>& list = piece_.runs.back().list;
    size_t count = 0;
    for (std::string_view rest = reader_.values(); !rest.empty(); ++count, skip_blanks(rest)) {
      Reference indices{};
      if (!take_reference(rest, indices)) {
        reader_.fail(in_quotes(take_word(rest)) + " is not a vertex reference such as 7, 7/2 or 7/2/5");
      }
      if (topology == Topology::kLines && count > 1) list.corners.push_back(list.corners.back());
      list.corners.push_back({resolve(indices[0], seen_.positions, file_.positions.size(), "vertex"),
                              resolve_optional(indices[1], seen_.uvs, file_.uvs.size(), "vt"),
                              resolve_optional(indices[2], seen_.normals, file_.normals.size(), "vn")});
    }
    if (count < least)
      reader_.fail(fmt::format("{} needs {} or more vertices, and has {}", noun, least, count));
    if (topology != Topology::kTriangles) return;
    if (!Triangulator::can_cut(count)) reader_.fail(Triangulator::refusal(count));
    list.end_face(count);
  }

  // A positive index counts from the start of the file, and a negative one back from this line.
  uint32_t resolve(int index, size_t so_far, size_t in_file, std::string_view keyword) const {
    const size_t place = index < 0 ? so_far + index : index - size_t{1};  // Too low a one wraps round.
    if (place >= in_file) fail_to_resolve(index, index < 0 ? so_far : in_file, keyword);
    return static_cast<uint32_t>(place);
  }

  // Exporters that leave out all `vt` or `vn` statements often still write their indices.
  uint32_t resolve_optional(int index, size_t so_far, size_t in_file, std::string_view keyword) const {
    return index == 0 || in_file == 0 ? ObjFile::kAbsent : resolve(index, so_far, in_file, keyword);
  }

  [[noreturn]] void fail_to_resolve(int index, size_t available, std::string_view keyword) const {
    reader_.fail(fmt::format("there is no {} number {}: the file has {}{}, counted from 1", keyword, index,
                             available, index < 0 ? " up to here" : ""));
  }

  StatementReader reader_;
  ObjPiece& piece_;
  ObjFile& file_;
  ObjPiece::Counts seen_;
  std::array<double, 7> numbers_{};
};

}  // namespace

void parse_piece(ObjPiece& piece, std::string_view file_name, ObjFile& file) {
  PieceParser(piece, file_name, file).parse();
}

}  // namespace rastrum
