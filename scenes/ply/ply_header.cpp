#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/text.h>
#include <rastrum/scenes/files/words.h>
#include <rastrum/scenes/ply/ply_header.h>

namespace rastrum {
namespace {

// Both spellings of each Scalar.
constexpr std::array<std::string_view, 20> kTypeNames{
    "char", "int8",   "uchar", "uint8", "short", "int16",  "ushort", "uint16",  "int",    "int32",
    "uint", "uint32", "long",  "int64", "ulong", "uint64", "float",  "float32", "double", "float64"};

class HeaderParser {
 public:
  HeaderParser(std::string_view file, const std::string& name) : file_(file), rest_(file), name_(name) {}

  PlyHeader parse() {
    if (rest_.starts_with(kUtf8Mark)) rest_.remove_prefix(kUtf8Mark.size());
    if (next_keyword() != "ply") fail("not a PLY file, which starts with \"ply\"");
    bool has_format = false;
    // Programs write comments without saying so, so lines of other kinds are passed over.
    for (std::string keyword = next_keyword(); keyword != "end_header"; keyword = next_keyword()) {
      has_format |= keyword == "format";
      if (keyword == "format") parse_format();
      if (keyword == "element") parse_element();
      if (keyword == "property") parse_property();
      for (const std::string_view vital : {"element", "property"}) {  // Without one, the values would shift.
        if (keyword != vital && keyword.find(vital) != std::string::npos)
          fail(in_quotes(keyword) + " is not a keyword; words are parted by plain spaces");
      }
      if (keyword == "comment" && next_word() == "texturefile") header_.textures.emplace_back(trimmed(line_));
    }
    if (!has_format) fail("the header has no \"format\" line");
    header_.size = file_.size() - rest_.size();
    return std::move(header_);
  }

 private:
  // Binary data may start with an LF, which is not part of the line's end where a lone CR has been one.
  void next_line() {
    ++line_number_;
    if (rest_.empty()) fail("the header has no \"end_header\" line; the file is cut short");
    line_ = rest_.substr(0, rest_.find_first_of("\r\n"));
    rest_.remove_prefix(line_.size());
    const bool is_pair = rest_.starts_with("\r\n") && !ends_with_cr_;
    ends_with_cr_ = !is_pair && rest_.starts_with('\r');
    rest_.remove_prefix(std::min<size_t>(is_pair ? 2 : 1, rest_.size()));
  }

  std::string next_word() { return lower_case(take_word(line_)); }

  std::string next_keyword() {
    do next_line();
    while (trimmed(line_).empty());
    return next_word();
  }

  void parse_format() {
    const std::string format = next_word();
    if (format == "binary_little_endian") header_.byte_order = std::endian::little;
    if (format == "binary_big_endian") header_.byte_order = std::endian::big;
    if (format != "ascii" && !header_.byte_order) fail("unknown format " + in_quotes(format));
  }

  void parse_element() {
    const std::string name = next_word(), word = next_word();
    uint32_t count = 0;
    const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), count);
    if (error != std::errc() || *stop != '\0') {
      fail(fmt::format("{} is not a count from 0 to {}", in_quotes(word), UINT32_MAX));
    }
    header_.elements.push_back({name, count});
  }

  void parse_property() {
    if (header_.elements.empty()) fail("a property comes before any element");
    if (header_.elements.back().properties.size() == PlyElement::kMaxProperties)
      fail(fmt::format("an element has more than the limit of {} properties", PlyElement::kMaxProperties));
    std::string word = next_word();
    std::optional<Scalar> length_type;
    if (word == "list") {
      length_type = type_named(next_word());
      word = next_word();
    }
    const Scalar type = type_named(word);
    header_.elements.back().properties.push_back({next_word(), type, length_type});
  }

  Scalar type_named(std::string_view word) const {
    const auto* found = std::ranges::find(kTypeNames, word);
    if (found == kTypeNames.end()) fail("unknown type " + in_quotes(word));
    return static_cast<Scalar>((found - kTypeNames.begin()) / 2);
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("{}:{}: {}", name_, line_number_, cause));
  }

  std::string_view file_, rest_, line_;
  const std::string& name_;
  size_t line_number_ = 0;
  bool ends_with_cr_ = false;
  PlyHeader header_;
};

}  // namespace

int PlyElement::find(std::initializer_list<std::string_view> names, bool is_list) const {
  for (const std::string_view wanted : names) {
    for (int i = 0; i < std::ssize(properties); ++i) {
      if (properties[i].name == wanted && properties[i].length_type.has_value() == is_list) return i;
    }
  }
  return kAbsent;
}

PlyHeader parse_ply_header(std::string_view file, const std::string& name) {
  return HeaderParser(file, name).parse();
}

}  // namespace rastrum
