#include <algorithm>
#include <cctype>
#include <istream>
#include <list>
#include <map>
#include <ostream>

#include <assimp/cfileio.h>
#include <assimp/postprocess.h>
#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/assimp/bare_objects.h>
#include <rastrum/scenes/assimp/copying.h>
#include <rastrum/scenes/assimp/import.h>
#include <rastrum/scenes/files/child_process.h>

namespace rastrum {
namespace {

// A file in memory, with the behaviour of C's streams that assimp expects.
class OpenFile : public aiFile {
 public:
  explicit OpenFile(std::string_view content)
      : aiFile{.ReadProc = read,
               .WriteProc = [](aiFile*, const char*, size_t, size_t) { return size_t{0}; },
               .TellProc = [](aiFile* file) { return static_cast<OpenFile*>(file)->place_; },
               .FileSizeProc = [](aiFile* file) { return static_cast<OpenFile*>(file)->content_.size(); },
               .SeekProc = seek,
               .FlushProc = [](aiFile*) {},
               .UserData = nullptr},
        content_(content) {}

 private:
  static size_t read(aiFile* file, char* buffer, size_t size, size_t count) {
    auto& self = *static_cast<OpenFile*>(file);
    const size_t copied = self.content_.copy(buffer, size * count, self.place_);
    self.place_ += copied;
    return size == 0 ? 0 : copied / size;
  }

  // A step back is an offset that wraps round.
  static aiReturn seek(aiFile* file, size_t offset, aiOrigin origin) {
    auto& self = *static_cast<OpenFile*>(file);
    const size_t base = origin == aiOrigin_SET   ? 0
                        : origin == aiOrigin_CUR ? self.place_
                                                 : self.content_.size();
    if (base + offset > self.content_.size()) return aiReturn_FAILURE;
    self.place_ = base + offset;
    return aiReturn_SUCCESS;
  }

  std::string_view content_;
  size_t place_ = 0;
};

// What assimp may take for files of some size. Compressed formats and IFC come nearest.
struct Allowance {
  double seconds, bytes;

  explicit Allowance(size_t file_bytes)
      : seconds(3 + 20e-6 * static_cast<double>(file_bytes)),
        bytes(1e9 + 500 * static_cast<double>(file_bytes)) {}
};

// Whether a file's name is in the text, and not as the start of a longer one. It must have an extension.
bool mentions(std::string_view text, std::string_view name) {
  if (name.find('.') == std::string_view::npos || name.ends_with('.')) return false;
  for (size_t place = text.find(name); place != std::string_view::npos; place = text.find(name, place + 1)) {
    const size_t end = place + name.size();
    if (end == text.size() || std::isalnum(static_cast<unsigned char>(text[end])) == 0) return true;
  }
  return false;
}

// All that assimp sees of the disk. It is told only the model's name, so it asks for paths from that folder.
class FileSystem : public aiFileIO {
 public:
  FileSystem(Bytes bytes, const std::filesystem::path& model, Assets& assets)
      : aiFileIO{open, close, nullptr}, model_(model), assets_(assets) {
    add(model.filename().string(), std::move(bytes));
  }

  // assimp tries several spellings of a name, and looks for files that a format only allows. So one counts as
  // missing if the model mentions it and no spelling was found.
  std::vector<std::string> missing() const {
    std::vector<std::string> messages;
    if (failures_.empty()) return messages;
    const Bytes& bytes = contents_.at(model_.filename().string());
    const std::string model = lower_case({bytes.data(), bytes.size()});
    for (const auto& [name, message] : failures_) {
      if (!found_.contains(name) && mentions(model, name)) messages.push_back(message);
    }
    return messages;
  }

 private:
  static std::string last_name(std::string_view path) {
    return lower_case(path.substr(path.find_last_of("/\\") + 1));
  }

  // Some of assimp's readers of text know no byte order marks.
  void add(const std::string& name, Bytes bytes) {
    const Allowance allowance(bytes_read_ += bytes.size());
    allow_this_process(allowance.seconds, allowance.bytes);
    const std::string_view start(bytes.data(), bytes.size());
    if (is_utf16(start) || start.starts_with(kUtf8Mark)) {
      const Text text(std::move(bytes), (model_.parent_path() / name).string());
      bytes = Bytes(text.view().begin(), text.view().end());
    }
    contents_.emplace(name, std::move(bytes));
    found_.insert(last_name(name));
  }

  static aiFile* open(aiFileIO* system, const char* name, const char* /*mode*/) {
    auto& self = *static_cast<FileSystem*>(system);
    try {
      if (!self.contents_.contains(name))
        self.add(name, self.assets_.read(self.assets_.find_for_model(self.model_, self.model_, name)));
    } catch (const Error& error) {
      self.failures_.try_emplace(last_name(name), error.what());
      return nullptr;
    }
    const Bytes& bytes = self.contents_.at(name);
    return &self.open_files_.emplace_back(std::string_view(bytes.data(), bytes.size()));
  }

  static void close(aiFileIO* /*system*/, aiFile* /*file*/) {}  // All files go when the import is over.

  const std::filesystem::path& model_;
  Assets& assets_;
  std::map<std::string, Bytes> contents_;
  std::list<OpenFile> open_files_;
  std::set<std::string> found_;                  // By last_name(),
  std::map<std::string, std::string> failures_;  // as are these messages.
  size_t bytes_read_ = 0;
};

// In the child, which frees nothing. Another thread may have held the lock of the parent's Assets.
ImportedScene import_here(const AssimpLibrary& assimp, Bytes bytes, const std::filesystem::path& file,
                          const AssetPolicy& policy) {
  constexpr unsigned kSteps =
      aiProcess_ValidateDataStructure | aiProcess_GenUVCoords | aiProcess_TransformUVCoords;
  ImportedScene imported;
  Assets assets(policy);
  try {
    FileSystem files(std::move(bytes), file, assets);
    const aiScene* scene = assimp.import_file(file.filename().c_str(), kSteps, &files);
    imported.warnings = files.missing();
    if (scene == nullptr) throw Error(std::string("assimp cannot read it: ") + assimp.last_error());
    const bool is_3mf = lower_case(file.extension().string()) == ".3mf";
    copy_scene(assimp, *scene, is_3mf ? bare_objects_of_3mf(assimp, *scene, file) : std::set<std::string>(),
               imported);
  } catch (const std::exception& error) {
    imported = {};
    imported.failure = error.what();
  }
  imported.read_files.assign(assets.inputs().begin(), assets.inputs().end());
  return imported;
}

// Lets cereal append to bytes, or read them, without the copies that a string stream makes.
class ByteStream : public std::streambuf {
 public:
  explicit ByteStream(Bytes& bytes) : bytes_(bytes) {
    setg(bytes.data(), bytes.data(), bytes.data() + bytes.size());
  }

 private:
  std::streamsize xsputn(const char* more, std::streamsize count) override {
    const size_t start = bytes_.size();
    if (start + count > bytes_.capacity()) bytes_.reserve(2 * (start + count));
    bytes_.resize(start + count);
    std::copy_n(more, count, bytes_.data() + start);
    return count;
  }

  Bytes& bytes_;
};

Bytes packed(const ImportedScene& scene) {
  Bytes bytes;
  ByteStream buffer(bytes);
  std::ostream stream(&buffer);
  cereal::BinaryOutputArchive{stream}(scene);
  return bytes;
}

ImportedScene unpacked(Bytes bytes) {
  ByteStream buffer(bytes);
  std::istream stream(&buffer);
  ImportedScene scene;
  cereal::BinaryInputArchive{stream}(scene);
  return scene;
}

}  // namespace

ImportedScene import_scene(Bytes bytes, const std::filesystem::path& file, Assets& assets) {
  const AssimpLibrary& assimp = AssimpLibrary::get(file.native());
  const Allowance allowance(bytes.size());
  ChildEnd end = run_in_child([&] {
    silence_this_process();
    return packed(import_here(assimp, std::move(bytes), file, assets.policy()));
  });
  bytes = Bytes();
  const auto refusal = [&](std::string cause) {
    std::ranges::replace(cause, '\n', ' ');
    return Error(file.string() + ": " + cause);
  };
  if (end.ran_out_of_time())
    throw refusal(fmt::format("assimp took more than the limit of {:.0f} s for a file of this size",
                              allowance.seconds));
  if (!end.returned) throw refusal("assimp crashed on it: " + end.cause());

  ImportedScene scene = unpacked(std::move(end.result));
  for (const std::string& name : scene.read_files) assets.open(name);
  if (scene.failure.find("bad_alloc") != std::string::npos)
    throw refusal(fmt::format("assimp took more than the limit of {:.1f} GB for a file of this size",
                              allowance.bytes / 1e9));
  if (!scene.failure.empty()) throw refusal(scene.failure);
  for (const std::string& name : std::set(scene.named_files.begin(), scene.named_files.end()))
    assets.note_for_model(file, file, name);
  for (const std::string& warning : scene.warnings) assets.warn(file.string() + ": " + warning);
  return scene;
}

}  // namespace rastrum
