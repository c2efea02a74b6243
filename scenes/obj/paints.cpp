#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/obj/mtl_file.h>
#include <rastrum/scenes/obj/paints.h>
#include <rastrum/scenes/obj/statements.h>
#include <rastrum/scenes/obj/texture_maps.h>

namespace rastrum {
namespace {

using Path = std::filesystem::path;

// `mtllib` may name several files, and a name may hold spaces: each ends at ".mtl".
std::vector<std::string> split_library_names(std::string_view text) {
  std::vector<std::string> names;
  const char* start = nullptr;
  for (text = name_without_comment(text); !text.empty();) {
    const std::string_view word = take_word(text);
    if (start == nullptr) start = word.data();
    if (text.empty() || word.ends_with('"') || lower_case(word).ends_with(".mtl")) {
      names.emplace_back(std::exchange(start, nullptr), text.data());
    }
  }
  return names;
}

std::string loose_spelling(std::string_view name) { return lower_case(name_without_comment(name)); }

class PaintLoader {
 public:
  PaintLoader(const Path& model, Assets& assets) : model_(model), assets_(assets) {}

  void read_libraries(const std::vector<ObjFile::Name>& statements) {
    std::set<std::string> seen;
    for (const ObjFile::Name& statement : statements) {
      for (const std::string& name : split_library_names(statement.text)) {
        if (!seen.insert(name).second) continue;
        const Path library = find(model_, {name, statement.place});
        library_is_missing_ |= library.empty();
        if (!library.empty()) read_library(library);
      }
    }
  }

  std::vector<ModelData::Paint> load(const std::vector<PaintRequest>& requests, const Material& bare) {
    std::vector<const Definition*> definitions;
    std::map<MtlMaps, MtlTexture> textures;
    std::vector<const MtlTexture*> texture_of;
    for (const auto& [material, has_uvs] : requests) {
      const Definition* definition = definitions.emplace_back(look_up(material));
      const MtlMaps source = definition != nullptr ? source_of(*definition) : MtlMaps();
      texture_of.push_back(&textures[has_uvs ? source : MtlMaps()]);
    }
    std::vector<std::pair<const MtlMaps, MtlTexture>*> jobs;
    jobs.reserve(textures.size());
    for (auto& job : textures) {
      jobs.push_back(&job);
      for (const Path& image : std::set{job.first.color, job.first.opacity})
        assets_.reserve_texture(model_, image);
    }
    run_jobs(jobs.size(), [&](size_t i) { jobs[i]->second = load_texture(jobs[i]->first, assets_); });

    std::vector<ModelData::Paint> paints;
    for (size_t i = 0; i < requests.size(); ++i) {
      paints.push_back(definitions[i] != nullptr ? finish(definitions[i]->entry, *texture_of[i], bare)
                                                 : ModelData::Paint{{bare, requests[i].material.text}});
    }
    return paints;
  }

 private:
  struct Definition {
    MtlFile::Entry entry;
    Path library;
  };

  // Empty if the file is missing, which is reported where it is first named.
  Path find(const Path& referrer, const MtlFile::Map& name) {
    try {
      return name.file.empty() ? Path() : assets_.find_for_model(model_, referrer, name.file);
    } catch (const Error& error) {
      if (missing_.insert(name.file).second) {
        assets_.warn(fmt::format("{}: {}", name.place, error.what()));
      }
      return {};
    }
  }

  // The first definition of a name counts.
  void read_library(const Path& library) {
    const MtlFile file = parse_mtl(assets_.read_text(library));
    for (const MtlFile::Entry& entry : file.entries) {
      const std::string& name = entry.paint.material.name;
      const Definition& definition = definitions_.try_emplace(name, Definition{entry, library}).first->second;
      loosely_spelt_.try_emplace(loose_spelling(name), &definition);
    }
    for (const std::string& image : std::set(file.images.begin(), file.images.end()))
      assets_.note_for_model(model_, library, image);
  }

  const Definition* look_up(const ObjFile::Name& name) {
    if (definitions_.contains(name.text)) return &definitions_.at(name.text);
    if (const auto loose = loosely_spelt_.find(loose_spelling(name.text)); loose != loosely_spelt_.end()) {
      return loose->second;
    }
    const bool means_none = name.text.empty() || name.text == "(null)";
    if (!means_none && !library_is_missing_ && undefined_.insert(name.text).second) {
      assets_.warn(fmt::format("{}: no material library defines {}", name.place, in_quotes(name.text)));
      library_is_missing_ = definitions_.empty();  // Then every name would get the same warning.
    }
    return nullptr;
  }

  MtlMaps source_of(const Definition& definition) {
    const auto& [entry, library] = definition;
    return {find(library, entry.color_map), find(library, entry.opacity_map), entry.map_options};
  }

  static ModelData::Paint finish(const MtlFile::Entry& entry, const MtlTexture& loaded,
                                 const Material& bare) {
    ModelData::Paint paint = entry.paint;
    Material& material = paint.material;
    // Exporters leave `Kd` black, or out, when they mean the texture to give the colour.
    if (!entry.has_color || (!entry.color_map.file.empty() && material.diffuse == Color{0, 0, 0})) {
      material.diffuse = loaded.has_color ? Color{1, 1, 1} : bare.diffuse;
    }
    material.texture = loaded.texture;
    apply_alpha_use(loaded.alpha, material);
    return paint;
  }

  const Path& model_;
  Assets& assets_;
  std::map<std::string, Definition> definitions_;
  std::map<std::string, const Definition*> loosely_spelt_;
  std::set<std::string> missing_, undefined_;  // The files and materials that have had their warning.
  bool library_is_missing_ = false;
};

}  // namespace

std::vector<ModelData::Paint> load_paints(const Path& model, const std::vector<ObjFile::Name>& libraries,
                                          const std::vector<PaintRequest>& requests, const Material& bare,
                                          Assets& assets) {
  PaintLoader loader(model, assets);
  loader.read_libraries(libraries);
  return loader.load(requests, bare);
}

}  // namespace rastrum
