// Replaces the allocation functions in order to count their calls, which a sanitizer does not allow.

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#include "oracle/checks.h"
#include "oracle/generators.h"

namespace {

std::atomic<int64_t> allocations = 0;

void* allocate_counted(size_t alignment, size_t bytes) {
  ++allocations;
  void* memory = nullptr;
  return posix_memalign(&memory, std::max(alignment, sizeof(void*)), bytes) == 0 ? memory : nullptr;
}

}  // namespace

// The aligned forms of operator new call this too.
extern "C" void* aligned_alloc(size_t alignment, size_t size) noexcept {
  return allocate_counted(alignment, size);
}

void* operator new(size_t bytes) {
  if (void* memory = allocate_counted(alignof(std::max_align_t), bytes)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*bytes*/) noexcept { std::free(memory); }

namespace rastrum::test {
namespace {

template <class Work>
int64_t allocations_in(const Work& work) {
  const int64_t before = allocations;
  work();
  return allocations - before;
}

TEST_CASE("Plain and aligned allocations are counted") {
  Image image(1, 1);
  std::vector<SimdTarget> targets;
  CHECK(allocations_in([&] { image = Image(2, 2); }) == 1);
  CHECK(allocations_in([&] { targets = supported_simd_targets(); }) > 0);
}

TEST_CASE("A warmed-up frame allocates nothing") {
  for_each_seed(4, [](Random& random) {
    TestScene scene = busy_scene(random);
    scene.pass.keep_samples = random.one_in(2);
    const PreparedScene prepared(scene);
    for (RendererOptions options : on_every_target()) {
      if (random.one_in(2)) options.bin_budget = 0;
      INFO(describe(options));
      Renderer renderer(options);
      Framebuffer framebuffer = prepared.make_framebuffer();
      const auto frame = [&] { renderer.render(prepared.pass(), framebuffer); };
      REQUIRE(allocations_in(frame) > 0);
      frame();
      REQUIRE(allocations_in(frame) == 0);
    }
  });
}

// Entries at one depth come in any order, so a list can still grow once or twice.
TEST_CASE("With several threads, most frames allocate nothing") {
  Random random(1);
  const TestScene scene = busy_scene(random);
  const PreparedScene prepared(scene);
  Renderer renderer({.threads = 2});
  Framebuffer framebuffer = prepared.make_framebuffer();
  int clean_frames = 0;
  for (int frame = 0; frame < 60; ++frame) {
    clean_frames += allocations_in([&] { renderer.render(prepared.pass(), framebuffer); }) == 0 ? 1 : 0;
  }
  CHECK(clean_frames > 55);
}

}  // namespace
}  // namespace rastrum::test
