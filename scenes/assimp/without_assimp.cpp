#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/assimp/assimp_reader.h>

namespace rastrum {

// NOLINTNEXTLINE(performance-unnecessary-value-param): every reader has this signature.
ModelData read_with_assimp(Bytes /*bytes*/, const std::filesystem::path& file, Assets& /*assets*/,
                           const ModelOptions& /*options*/) {
  throw Error(file.string() + ": this format needs assimp; build Rastrum with -DRASTRUM_ASSIMP=ON");
}

}  // namespace rastrum
