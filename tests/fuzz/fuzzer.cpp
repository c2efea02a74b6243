// libFuzzer's entry points. RASTRUM_FUZZ_TARGET names the kind of input; see tools/fuzz.

#include <cstdint>
#include <cstdlib>

#include <tbb/global_control.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/image/png_chunks.h>

#include "exercise.h"
#include "json_mutation.h"

namespace {

std::string_view chosen_target() {
  const char* name = std::getenv("RASTRUM_FUZZ_TARGET");
  return name != nullptr ? name : "";
}

// It lies in the build folder, since a crash would leave a temporary one behind.
std::filesystem::path prepare_folder() {
  using std::filesystem::copy_options;
  std::filesystem::path folder = std::filesystem::path(RASTRUM_FUZZ_WORK) / chosen_target();
  std::filesystem::create_directories(folder);
  std::filesystem::copy(RASTRUM_FUZZ_SOURCE "/props", folder,
                        copy_options::recursive | copy_options::overwrite_existing);
  return folder;
}

// A changed PNG file would otherwise never get past its checksums.
void correct_checksums(char* file, size_t size) {
  if (!std::string_view(file, size).starts_with(rastrum::kPngSignature)) return;
  for (const rastrum::PngChunk& chunk : rastrum::png_chunks({file, size})) {
    const std::string correct = rastrum::png_chunk(std::string(chunk.type()), chunk.data());
    correct.copy(file + (chunk.bytes.data() - file), correct.size());
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned seed) {
  char* const text = reinterpret_cast<char*>(data);
  const auto changed = seed % 8 != 0 ? rastrum::test::mutate_json({text, size}, seed) : std::nullopt;
  if (changed && changed->size() <= room) return changed->copy(text, room);
  size = LLVMFuzzerMutate(data, size, room);
  correct_checksums(text, size);
  return size;
}

// Any failure but an Error is a fault.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) try {
  static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  static const std::filesystem::path folder = prepare_folder();
  rastrum::test::exercise(chosen_target(), {reinterpret_cast<const char*>(data), size}, folder);
  return 0;
} catch (const rastrum::Error&) {
  return 0;
}
// NOLINTEND(readability-identifier-naming)
