#include "inputs.h"

#include <algorithm>
#include <iostream>
#include <set>

#include <rastrum/scenes/models/read_model.h>

namespace rastrum::cli {
namespace {

namespace fs = std::filesystem;

// Hidden entries are left out, such as the "._" files of macOS. So are links to folders, which can form
// loops, and devices and pipes, which might never end.
void add_models_under(const fs::path& top, const fs::path& folder, std::vector<Input>& files) {
  const size_t before = files.size();
  try {
    for (const fs::directory_entry& entry : fs::directory_iterator(top / folder)) {
      const fs::path name = entry.path().filename();
      std::error_code broken_link;
      if (name.native().starts_with('.')) continue;
      if (entry.is_directory(broken_link)) {
        if (!entry.is_symlink()) add_models_under(top, folder / name, files);
      } else if (is_model_file(name) && !entry.is_other(broken_link)) {
        files.push_back({entry.path(), folder});
      }
    }
  } catch (const fs::filesystem_error& error) {
    files.push_back({top / folder, folder, "cannot be read: " + error.code().message()});
  }
  if (folder.empty() && files.size() == before)
    files.push_back({top, "", "there is no model in this folder"});
}

void add(const std::string& name, bool is_listed, Inputs& inputs) {
  std::error_code missing;
  if (fs::is_directory(name, missing)) {
    inputs.is_batch = true;
    add_models_under(name, "", inputs.files);
  } else if (is_listed && is_scene_file(name)) {
    // A scene may read any path, and a list may well come from a search of strangers' folders.
    inputs.files.push_back({name, "", "a scene is read only if it is named on the command line"});
  } else {
    inputs.files.push_back({name});
  }
}

}  // namespace

Inputs gather_inputs(const Arguments& arguments) {
  Inputs inputs{{}, arguments.inputs.size() > 1 || arguments.inputs[0] == kStandardStream};
  for (const std::string& name : arguments.inputs) {
    if (name != kStandardStream) {
      add(name, false, inputs);
      continue;
    }
    for (std::string line; std::getline(std::cin, line, arguments.list_separator);) {
      if (arguments.list_separator == '\n' && line.ends_with('\r')) line.pop_back();
      if (!line.empty()) add(line, true, inputs);
    }
  }
  std::ranges::stable_sort(inputs.files, {}, &Input::path);
  std::set<std::string> seen;
  std::erase_if(inputs.files,
                [&](const Input& input) { return !seen.insert(normal_form(input.path)).second; });
  return inputs;
}

std::string normal_form(const std::string& path) { return fs::absolute(path).lexically_normal(); }

}  // namespace rastrum::cli
