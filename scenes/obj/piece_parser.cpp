#include <algorithm>
#include <array>
#include <istream>
#include <utility>

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <rastrum/scenes/models/attributes.h>
#include <rastrum/scenes/models/recentring.h>
#include <rastrum/scenes/models/triangulator.h>
#include <rastrum/scenes/obj/piece_parser.h>
#include <rastrum/scenes/obj/statements.h>

namespace rastrum {
namespace {

// Free-form curves and surfaces, the patches that came before them, and the inclusion of another file.
constexpr std::array<std::string_view, 7> kUndrawn{"curv", "surf", "bsp", "bzp", "cdc", "cdp", "call"};

// Whether `word` has the form v, v/vt, v//vn or v/vt/vn, with numbers that fit an int.
bool is_corner(std::string_view word) {
  int slashes = 0, digits = 0;
  char previous = '/';
  for (const char c : word) {
    if (c >= '0' && c <= '9') {
      if (++digits > 9) return false;
    } else if (c == '/' && previous != '-') {
      digits = 0;
      ++slashes;
    } else if ((c != '-' && c != '+') || previous != '/') {
      return false;
    }
    previous = c;
  }
  return slashes <= 2 && previous != '-';
}

// How C libraries print what a division by zero left in a normal or texture coordinate.
bool is_not_finite(std::string_view word) {
  const std::string lower = lower_case(word);
  return lower.find("nan") <= 1 || lower.find("inf") <= 1 || lower.find(".#") != std::string::npos;
}

// Stands on both sides of tinyobjloader, which reports success on much that it misreads. As a stream, it
// hands over one statement at a time, checked and rewritten into the plain form that is read correctly. As
// the target of the callbacks, it checks the values while it still knows their line.
class PieceParser : public std::streambuf {
 public:
  PieceParser(ObjPiece& piece, std::string_view file_name, ObjFile& file)
      : reader_(piece.text, file_name, piece.before.lines), piece_(piece), file_(file), seen_(piece.before) {}

  void parse() {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = &forward<&PieceParser::add_position_or_color>;
    callbacks.normal_cb = &forward<&PieceParser::add_normal>;
    callbacks.texcoord_cb = &forward<&PieceParser::add_uv>;
    callbacks.index_cb = &forward<&PieceParser::add_element>;
    std::istream stream(this);
    stream.exceptions(std::ios::badbit);  // Lets our errors through.
    tinyobj::LoadObjWithCallback(stream, callbacks, this);
  }

 private:
  template <auto kMember, class... Values>
  static void forward(void* parser, Values... values) {
    (static_cast<PieceParser*>(parser)->*kMember)(values...);
  }

  int_type underflow() override {
    for (plain_.clear(); plain_.empty(); rewrite_statement()) {
      if (!reader_.next()) return traits_type::eof();
    }
    plain_ += '\n';
    setg(plain_.data(), plain_.data(), plain_.data() + plain_.size());
    return plain_.front();
  }

  // Groups, smoothing groups and display attributes are passed over.
  void rewrite_statement() {
    const std::string_view keyword = reader_.keyword();
    if (keyword == "v") return rewrite_position();
    if (keyword == "vt") return rewrite_attribute(1);
    if (keyword == "vn") return rewrite_attribute(3);
    if (keyword == "f" || keyword == "fo") return rewrite_element(Topology::kTriangles, "a face", 3);
    if (keyword == "l") return rewrite_element(Topology::kLines, "a line", 2);
    if (keyword == "p") return rewrite_element(Topology::kPoints, "a point element", 1);
    if (keyword == "usemtl") piece_.runs.push_back({Topology::kTriangles, name()});
    if (keyword == "mtllib") piece_.libraries.push_back(name());
    if (!piece_.undrawn && std::ranges::count(kUndrawn, keyword) > 0)
      piece_.undrawn = {std::string(keyword), reader_.place()};
  }

  ObjFile::Name name() const { return {std::string(reader_.text()), reader_.place()}; }

  // The callbacks know no colours, so a colour follows its position as a second `v`.
  void rewrite_position() {
    const auto words = reader_.words();
    if (words.size() < 3 || words.size() == 5 || words.size() > 7) {
      reader_.fail(
          fmt::format("a vertex has 3 coordinates and perhaps a colour, not {} values", words.size()));
    }
    plain_ += 'v';
    for (size_t i = 0; i < words.size(); ++i) {
      if (i == 3 && words.size() >= 6) plain_ += "\nv";
      reader_.append_number(words[i], plain_);
    }
    color_is_next_ = false;
  }

  void rewrite_attribute(size_t least) {
    const auto words = reader_.words();
    if (words.size() < least) {
      reader_.fail(
          fmt::format("{} needs {} or more numbers, and has {}", reader_.keyword(), least, words.size()));
    }
    plain_ = reader_.keyword();
    for (const std::string_view word : words) {
      reader_.append_number(!is_number(word) && is_not_finite(word) ? "0" : word, plain_);
    }
  }

  // The callbacks know no lines or points either, so every element is handed over as a face.
  void rewrite_element(Topology topology, std::string_view noun, size_t least) {
    const auto words = reader_.words();
    if (words.size() < least) {
      reader_.fail(fmt::format("{} needs {} or more vertices, and has {}", noun, least, words.size()));
    }
    plain_ += 'f';
    for (std::string_view word : words) {
      while (word.size() > 1 && word.ends_with('/'))
        word.remove_suffix(1);  // Or the next word would fill the gap.
      if (!is_corner(word))
        reader_.fail(in_quotes(word) + " is not a vertex reference such as 7, 7/2 or 7/2/5");
      (plain_ += ' ') += word;
    }
    if (piece_.runs.empty() || piece_.runs.back().topology != topology) piece_.runs.push_back({topology});
  }

  void add_position_or_color(double x, double y, double z, double /*w*/) {
    if (std::exchange(color_is_next_, true)) {
      piece_.colors.resize(seen_.positions - piece_.before.positions, ObjPiece::kNoColor);
      const auto channel = [](double value) { return std::max(to_float(value), 0.0F); };
      piece_.colors.back() = {channel(x), channel(y), channel(z), -1};
      return;
    }
    if (!Recentring::can_hold({x, y, z})) reader_.fail(Recentring::kBeyondLimit);
    file_.positions[seen_.positions++] = {x, y, z};
  }

  void add_normal(double x, double y, double z) { file_.normals[seen_.normals++] = unit_normal(x, y, z); }

  void add_uv(double u, double v, double /*w*/) { file_.uvs[seen_.uvs++] = {to_float(u), to_float(v)}; }

  // A positive index counts from the start of the file, and a negative one back from this line.
  uint32_t resolve(int index, size_t so_far, size_t in_file, std::string_view keyword) const {
    const int64_t place = index < 0 ? static_cast<int64_t>(so_far) + index : index - 1;
    if (place < 0 || place >= static_cast<int64_t>(in_file)) {
      reader_.fail(fmt::format("there is no {} number {}: the file has {}{}, counted from 1", keyword, index,
                               index < 0 ? so_far : in_file, index < 0 ? " up to here" : ""));
    }
    return static_cast<uint32_t>(place);
  }

  // Exporters that leave out all `vt` or `vn` statements often still write their indices.
  uint32_t resolve_optional(int index, size_t so_far, size_t in_file, std::string_view keyword) const {
    return index == 0 || in_file == 0 ? ObjFile::kAbsent : resolve(index, so_far, in_file, keyword);
  }

  void add_element(tinyobj::index_t* indices, int count) {
    const bool has_uvs = indices[0].texcoord_index != 0 && !file_.uvs.empty();
    if (const ObjFile::Run& last = piece_.runs.back();
        !last.list.corners.empty() && last.has_uvs() != has_uvs)
      piece_.runs.push_back({last.topology});
    ObjFile::Run& run = piece_.runs.back();
    auto& list = run.list.corners;
    const size_t corners = count;
    for (size_t i = 0; i < corners; ++i) {
      if (run.topology == Topology::kLines && i > 1) list.push_back(list.back());
      list.push_back({resolve(indices[i].vertex_index, seen_.positions, file_.positions.size(), "vertex"),
                      resolve_optional(indices[i].texcoord_index, seen_.uvs, file_.uvs.size(), "vt"),
                      resolve_optional(indices[i].normal_index, seen_.normals, file_.normals.size(), "vn")});
    }
    if (run.topology != Topology::kTriangles) return;
    if (!Triangulator::can_cut(corners)) reader_.fail(Triangulator::refusal(corners));
    run.list.end_face(corners);
  }

  StatementReader reader_;
  ObjPiece& piece_;
  ObjFile& file_;
  ObjPiece::Counts seen_;
  std::string plain_;
  bool color_is_next_ = false;
};

}  // namespace

void parse_piece(ObjPiece& piece, std::string_view file_name, ObjFile& file) {
  PieceParser(piece, file_name, file).parse();
}

}  // namespace rastrum
