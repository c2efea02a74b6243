#include <algorithm>
#include <array>
#include <span>

#include <rastrum/scenes/assimp/bare_objects.h>
#include <rastrum/scenes/files/words.h>

namespace rastrum {
namespace {

// Calls visit(text) with what follows each '<' of the model part, until that returns false. False if there is
// no such part. The specification recommends its name, and slicers use it.
template <class Visit>
bool for_each_tag(const AssimpLibrary::Zip& zip, const std::filesystem::path& file, const Visit& visit) {
  constexpr int kInAnyCase = 2;
  void* const archive = zip.open(file.c_str());
  if (archive == nullptr) return false;
  const bool found = zip.locate(archive, "3D/3dmodel.model", kInAnyCase) == 0 && zip.open_entry(archive) == 0;
  std::array<char, 1 << 14> block{};
  std::string tag;
  for (bool goes_on = found; goes_on;) {
    std::string_view rest(block.data(), std::max(zip.read_entry(archive, block.data(), block.size()), 0));
    goes_on = !rest.empty();
    for (size_t end = 0; goes_on && (end = rest.find('<')) != std::string_view::npos; tag.clear()) {
      goes_on = visit(tag += rest.substr(0, end));
      rest.remove_prefix(end + 1);
    }
    tag += rest;
  }
  zip.close(archive);
  return found;
}

// Empty if the tag has no such attribute.
std::string_view attribute_in(std::string_view tag, std::string_view name) {
  for (size_t place = tag.find(name, 1); place != std::string_view::npos; place = tag.find(name, place + 1)) {
    std::string_view rest = tag.substr(place + name.size());
    skip_blanks(rest);
    if (!is_blank(tag[place - 1]) || !rest.starts_with('=')) continue;
    rest.remove_prefix(std::min(rest.find_first_not_of("= \t\r\n\"'"), rest.size()));
    return rest.substr(0, rest.find_first_of("\"'"));
  }
  return {};
}

// The names of the meshes that have the first material, if that is one of the file's.
std::set<std::string> suspects_in(const AssimpLibrary& assimp, const aiScene& scene) {
  aiString first;
  if (scene.HasMaterials()) assimp.material_string(scene.mMaterials[0], AI_MATKEY_NAME, &first);
  std::set<std::string> names;
  if (first == aiString(AI_DEFAULT_MATERIAL_NAME)) return names;
  for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
    if (mesh->mMaterialIndex == 0) names.emplace(mesh->mName.C_Str());
  }
  return names;
}

}  // namespace

// An object, or any of its triangles, names a group by "pid". assimp makes no materials of a colour group.
// Inflating the file again is slow, so it stops once no suspect is left.
std::set<std::string> bare_objects_of_3mf(const AssimpLibrary& assimp, const aiScene& scene,
                                          const std::filesystem::path& file) {
  std::set<std::string> suspects = suspects_in(assimp, scene);
  std::set<std::string, std::less<>> color_groups;
  std::string object;
  const auto note = [&](std::string_view tag) {
    const std::string_view element = take_word(tag);
    if (element == "object") object = attribute_in(tag, "id");
    if (element.ends_with("colorgroup")) color_groups.emplace(attribute_in(tag, "id"));
    const std::string_view group = attribute_in(tag, "pid");
    if (!group.empty() && !color_groups.contains(group)) suspects.erase(object);
    return !suspects.empty();
  };
  if (suspects.empty() || !assimp.zip || !for_each_tag(*assimp.zip, file, note)) return {};
  return suspects;
}

}  // namespace rastrum
