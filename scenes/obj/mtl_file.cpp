#include <algorithm>
#include <array>
#include <sstream>

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <rastrum/scenes/models/attributes.h>
#include <rastrum/scenes/models/classic_material.h>
#include <rastrum/scenes/obj/mtl_file.h>
#include <rastrum/scenes/obj/statements.h>

namespace rastrum {
namespace {

// An option of a map statement. It takes one word, or as many numbers as it has defaults.
struct MapOption {
  std::string_view name, defaults{};
  bool applies = false;
};

constexpr std::array<MapOption, 14> kMapOptions{{{"-blendu"},
                                                 {"-blendv"},
                                                 {"-bm", "1"},
                                                 {"-boost", "0"},
                                                 {"-cc"},
                                                 {"-clamp", "", true},
                                                 {"-colorspace"},
                                                 {"-imfchan", "", true},
                                                 {"-mm", "0 1", true},
                                                 {"-o", "0 0 0", true},
                                                 {"-s", "1 1 1", true},
                                                 {"-t", "0 0 0"},
                                                 {"-texres", "0"},
                                                 {"-type"}}};

bool names_an_image(std::string_view keyword) {
  constexpr std::array<std::string_view, 5> kOthers{"bump", "decal", "disp", "norm", "refl"};
  return keyword.starts_with("map_") ? keyword != "map_aat" : std::ranges::count(kOthers, keyword) > 0;
}

// From CIE XYZ to the primaries of sRGB, scaled so that equal X, Y and Z are a grey, as for a reflectance.
Double3 rgb_of(const Double3& xyz) {
  const auto [x, y, z] = xyz;
  return {3.0799 * x - 1.5371 * y - 0.5428 * z, -0.9212 * x + 1.8760 * y + 0.0452 * z,
          0.0529 * x - 0.2040 * y + 1.1511 * z};
}

// Rewrites a library into the plain form that tinyobjloader reads correctly, and notes what that form loses.
class Rewriter {
 public:
  Rewriter(const Text& text, MtlFile& file) : reader_(text.view(), text.name()), file_(file) {}

  std::string rewrite() {
    while (reader_.next()) {
      if (reader_.keyword() == "newmtl") start_material();
      if (!file_.entries.empty()) rewrite_statement(file_.entries.back());
    }
    return plain_;
  }

 private:
  // tinyobjloader drops a material without a name, and its defaults are black and dull.
  void start_material() {
    file_.entries.emplace_back().paint.material.name = reader_.text();
    plain_ += fmt::format("\nnewmtl {}\nNs {}\nillum 2", file_.entries.size(), Material().shininess);
  }

  void rewrite_statement(MtlFile::Entry& entry) {
    const std::string_view keyword = reader_.keyword();
    if (keyword == "kd") entry.has_color |= rewrite_color("Kd");
    if (keyword == "ks") rewrite_color("Ks");
    if (keyword == "ke") rewrite_color("Ke");
    if (keyword == "ns") rewrite_number("Ns");
    if (keyword == "d" || keyword == "tr") rewrite_number(keyword == "d" ? "d" : "Tr");
    if (keyword == "illum") rewrite_number("illum");
    entry.has_dissolve |= keyword == "d";
    if (names_an_image(keyword)) rewrite_map(entry);
  }

  void rewrite_number(std::string_view keyword) {
    auto words = reader_.words();
    const bool is_halo = !words.empty() && lower_case(words[0]) == "-halo";
    if (is_halo) words = words.subspan(1);
    if (words.empty()) reader_.fail(fmt::format("{} needs a number", keyword));
    const double value = reader_.number(words[0]);
    // A halo dissolves by n.v times (1 - value). Over the picture of a sphere, the mean of n.v is 2/3.
    plain_ += fmt::format("\n{} {}", keyword, is_halo ? (1 + 2 * value) / 3 : value);
  }

  // One number stands for all three channels. Returns false for a spectrum, which is passed over.
  bool rewrite_color(std::string_view keyword) {
    auto words = reader_.words();
    const std::string form = words.empty() ? "" : lower_case(words[0]);
    if (form == "spectral") return false;
    if (form == "xyz") words = words.subspan(1);
    if (words.size() < 3 && words.size() != 1) reader_.fail(fmt::format("{} needs 1 or 3 numbers", keyword));
    Double3 color{};
    for (size_t i = 0; i < 3; ++i) color[i] = reader_.number(words[words.size() == 1 ? 0 : i]);
    if (form == "xyz") color = rgb_of(color);
    plain_ += fmt::format("\n{} {} {} {}", keyword, color[0], color[1], color[2]);
    return true;
  }

  void rewrite_map(MtlFile::Entry& entry) {
    std::string options;
    const MtlFile::Map map{std::string(split_map(options)), reader_.place()};
    if (map.file.empty()) return;
    file_.images.push_back(map.file);
    const bool is_color = reader_.keyword() == "map_kd";
    if (!is_color && reader_.keyword() != "map_d") return;
    (is_color ? entry.color_map : entry.opacity_map) = map;
    // tinyobjloader would keep the options of an earlier statement.
    plain_ += fmt::format("\n{} -clamp off -imfchan m -mm 0 1 -o 0 0 0 -s 1 1 1{} image",
                          is_color ? "map_Kd" : "map_d", options);
  }

  // Returns a map's file name, which may hold spaces and have options on either side. Appends those options
  // that change the picture to `options`, with all their numbers.
  std::string_view split_map(std::string& options) const {
    std::string_view rest = name_without_comment(reader_.text()), name;
    while (!rest.empty()) {
      const std::string_view word = take_word(rest);
      const auto* option = std::ranges::find(kMapOptions, lower_case(word), &MapOption::name);
      if (option == kMapOptions.end()) {
        name = {name.empty() ? word.data() : name.data(), word.data() + word.size()};
        continue;
      }
      std::string plain = fmt::format(" {}", option->name);
      if (option->defaults.empty()) plain += ' ' + lower_case(take_word(rest));
      for (std::string_view defaults = option->defaults; !defaults.empty();) {
        const std::string_view omitted = take_word(defaults);
        std::string_view ahead = rest;
        reader_.append_number(is_number(take_word(ahead)) ? take_word(rest) : omitted, plain);
      }
      if (option->applies) options += plain;
    }
    return name;
  }

  StatementReader reader_;
  MtlFile& file_;
  std::string plain_;
};

MtlFile::Range range_of(const tinyobj::texture_option_t& map) {
  return {to_float(map.brightness), to_float(map.contrast)};
}

void take_values(const tinyobj::material_t& parsed, MtlFile::Entry& entry) {
  Material& material = entry.paint.material;
  material.cull = Cull::kNone;
  material.diffuse = to_color(parsed.diffuse);
  material.emissive = to_color(parsed.emission);
  set_highlight(to_color(parsed.specular, parsed.illum > 1 ? 1 : 0), parsed.shininess, material);
  // Some programs write `Tr` for `d`, so a lone `Tr 1` is opaque and not invisible.
  set_opacity(parsed.dissolve > 0 || entry.has_dissolve ? parsed.dissolve : 1, material);

  const tinyobj::texture_option_t &color = parsed.diffuse_texopt, &opacity = parsed.alpha_texopt;
  const tinyobj::texture_option_t& map = entry.color_map.file.empty() ? opacity : color;
  const size_t channel = std::min<size_t>(std::string_view("rgbl").find(opacity.imfchan), 4);
  entry.map_options = {.wrap = map.clamp ? Wrap::kClamp : Wrap::kRepeat,
                       .color_range = range_of(color),
                       .opacity_range = range_of(opacity),
                       .opacity_channel = static_cast<MtlFile::Channel>(channel)};
  for (int axis = 0; axis < 2; ++axis) {
    entry.paint.uv_scale[axis] = clamped(map.scale[axis], -Recentring::kLimit, Recentring::kLimit);
    entry.paint.uv_offset[axis] = clamped(map.origin_offset[axis], -Recentring::kLimit, Recentring::kLimit);
  }
}

}  // namespace

MtlFile parse_mtl(const Text& text) {
  MtlFile file;
  std::istringstream plain(Rewriter(text, file).rewrite());
  std::map<std::string, int> places;
  std::vector<tinyobj::material_t> parsed;
  tinyobj::LoadMtl(&places, &parsed, &plain, nullptr, nullptr);
  for (size_t i = 0; i < file.entries.size(); ++i) take_values(parsed[i], file.entries[i]);
  return file;
}

}  // namespace rastrum
