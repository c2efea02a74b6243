#include <algorithm>
#include <list>
#include <map>
#include <mutex>

#include <assimp/cfileio.h>
#include <assimp/postprocess.h>
#include <fmt/core.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/assimp/import.h>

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

// All that assimp sees of the disk. It is told only the model's name, so it asks for paths from that folder.
class FileSystem : public aiFileIO {
 public:
  FileSystem(Bytes bytes, const std::filesystem::path& model, Assets& assets)
      : aiFileIO{open, close, nullptr}, model_(model), assets_(assets) {
    add(model.filename().string(), std::move(bytes));
  }

 private:
  // Some of assimp's readers of text know no byte order marks.
  void add(const std::string& name, Bytes bytes) {
    const std::string_view start(bytes.data(), bytes.size());
    if (is_utf16(start) || start.starts_with(kUtf8Mark)) {
      const Text text(std::move(bytes), (model_.parent_path() / name).string());
      bytes = Bytes(text.view().begin(), text.view().end());
    }
    contents_.emplace(name, std::move(bytes));
  }

  // A failure is no fault yet: assimp also opens files just to learn whether they are there.
  static aiFile* open(aiFileIO* system, const char* name, const char* /*mode*/) try {
    auto& self = *static_cast<FileSystem*>(system);
    if (!self.contents_.contains(name)) {
      self.add(name, self.assets_.read(self.assets_.find_for_model(self.model_, self.model_, name)));
    }
    const Bytes& bytes = self.contents_.at(name);
    return &self.open_files_.emplace_back(std::string_view(bytes.data(), bytes.size()));
  } catch (const Error&) {
    return nullptr;
  }

  static void close(aiFileIO* /*system*/, aiFile* /*file*/) {}  // All files go when the import is over.

  const std::filesystem::path& model_;
  Assets& assets_;
  std::map<std::string, Bytes> contents_;
  std::list<OpenFile> open_files_;
};

}  // namespace

AssimpScene import_scene(const AssimpLibrary& assimp, Bytes bytes, const std::filesystem::path& file,
                         Assets& assets) {
  constexpr unsigned kSteps =
      aiProcess_ValidateDataStructure | aiProcess_GenUVCoords | aiProcess_TransformUVCoords;
  FileSystem files(std::move(bytes), file, assets);
  static std::mutex mutex;  // The C interface keeps its last error in a global.
  const std::scoped_lock lock(mutex);
  AssimpScene scene(assimp.import_file(file.filename().c_str(), kSteps, &files), assimp.release_import);
  if (scene) return scene;
  std::string reason = assimp.last_error();
  std::ranges::replace(reason, '\n', ' ');
  throw Error(fmt::format("{}: assimp cannot read it: {}", file.string(), reason));
}

}  // namespace rastrum
