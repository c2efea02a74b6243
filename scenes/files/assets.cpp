#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/image/decode.h>
#include <rastrum/scenes/files/assets.h>

namespace rastrum {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

// Whether `path` is under the canonical folder `root` once links are followed.
bool lies_under(const fs::path& path, const fs::path& root) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  return !error && std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first == root.end();
}

// Devices and pipes do not count: reading one might never end.
bool is_file(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

void refuse_pipe_or_device(const fs::path& path, std::string_view name) {
  std::error_code error;
  if (fs::is_other(path, error)) throw Error(in_quotes(name) + ' ' + InputFile::kNotAFile);
}

// The entry of `folder` called `name`, or else the first in sorted order that differs from it in letter case
// only.
std::optional<fs::path> entry_like(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return folder / name;
  const std::string wanted = lower_case(name.string());
  std::optional<fs::path> found;
  for (const fs::path& entry : fs::directory_iterator(folder, error)) {
    if (lower_case(entry.filename().string()) == wanted && (!found || entry < *found)) found = entry;
  }
  return found;
}

std::optional<fs::path> file_like(const fs::path& folder, const fs::path& path) {
  std::optional<fs::path> found = folder;
  for (const fs::path& name : path) {
    if (found) found = entry_like(*found, name);
  }
  return found && is_file(*found) ? found : std::nullopt;
}

// What `written` may mean, best first: itself, then its file name under ever fewer of its folders.
std::vector<fs::path> readings_of(const fs::path& written) {
  constexpr size_t kMostFolders = 8;
  std::vector<fs::path> readings{fs::path("textures") / written.filename(), written.filename()};
  for (fs::path rest = written.parent_path(); rest.has_filename() && readings.size() < kMostFolders + 2;
       rest = rest.parent_path()) {
    readings.push_back(rest.filename() / readings.back());
  }
  if (readings.back() != written) readings.push_back(written);
  std::reverse(readings.begin(), readings.end());
  return readings;
}

}  // namespace

Assets::Assets(AssetPolicy policy) : policy_(std::move(policy)) {
  if (!policy_.root) return;
  std::error_code error;
  if (!fs::is_directory(*policy_.root, error)) throw Error(policy_.root->string() + ": not a folder");
  policy_.root = fs::canonical(*policy_.root);
}

fs::path Assets::find_for_scene(const Path& scene, std::string_view name) {
  const Path file = scene.parent_path() / name;
  if (policy_.root && !lies_under(folder_of(scene) / name, *policy_.root)) {
    throw Error(in_quotes(name) + " is outside the folder given by --asset-root");
  }
  refuse_pipe_or_device(file, name);
  if (!is_file(file)) throw Error("there is no file " + in_quotes(file.string()));
  return note_input(file);
}

fs::path Assets::find_for_model(const Path& model, const Path& referrer, std::string_view name) {
  if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
  std::string slashed(name);
  std::replace(slashed.begin(), slashed.end(), '\\', '/');
  const Path written = Path(slashed).lexically_normal();
  const Path root = policy_.root ? *policy_.root : fs::canonical(folder_of(model));

  const bool has_drive_letter = slashed.size() > 1 && slashed[1] == ':';
  bool points_outside = has_drive_letter || !lies_under(folder_of(referrer) / written, root);
  for (const Path& reading : readings_of(written)) {
    for (const Path& folder : {folder_of(referrer), folder_of(model), root}) {
      const std::optional<Path> file = file_like(folder, reading);
      if (file && lies_under(*file, root)) return note_input(*file);
      points_outside |= file.has_value();
    }
  }
  if (!points_outside) {
    refuse_pipe_or_device(folder_of(referrer) / written, name);
    throw Error("cannot find " + in_quotes(name));
  }
  throw Error(fmt::format("cannot find {} under {}; --asset-root lets a model read from another folder",
                          in_quotes(name), root.string()));
}

void Assets::note_for_model(const Path& model, const Path& referrer, std::string_view name) try {
  find_for_model(model, referrer, name);
} catch (const Error&) {
  // What is not there needs no protection.
}

InputFile Assets::open(const Path& file) { return InputFile(note_input(file)); }

Bytes Assets::read(const Path& file) { return open(file).read(); }

Text Assets::read_text(const Path& file) { return {read(file), file.string()}; }

Image Assets::read_image(const Path& file) { return decode_image(read(file), file.string()); }

void Assets::reserve_texture(const Path& user, const Path& image) {
  constexpr size_t kHeadBytes = 128 << 10;
  Bytes head;
  try {
    const InputFile file(image);
    head = file.read(0, kHeadBytes);
    if (!image_size(head) && file.size() <= kMaxImageBytes) head = file.read();  // After a JPEG's previews.
  } catch (const Error&) {
    return;
  }
  reserve_texture(user, head, image.string());
}

void Assets::reserve_texture(const Path& user, std::span<const char> image, std::string_view name) {
  const std::optional<ImageSize> size = image_size(image);
  if (!size) return;
  size->check(name);
  const std::scoped_lock lock(mutex_);
  texels_ += size->width * size->height;
  if (texels_ > kMaxTexels)
    throw Error(
        fmt::format("{}: the textures have more than the limit of {} texels", user.string(), kMaxTexels));
}

void Assets::warn(const std::string& message) {
  if (policy_.strict) throw Error(message);
  const std::scoped_lock lock(mutex_);
  warnings_.insert(message);
}

const fs::path& Assets::note_input(const Path& file) {
  const std::scoped_lock lock(mutex_);
  return *inputs_.insert(file).first;
}

}  // namespace rastrum
