// What a Renderer promises whatever it draws: the same pixels, honest counts and clear errors.

#include <thread>

#include <rastrum/pipeline/error.h>

#include "oracle/checks.h"
#include "oracle/generators.h"

namespace rastrum::test {
namespace {

TEST_CASE("Targets, threads, bin budgets and coverage loops all give the same pixels") {
  for_each_seed(12, [](Random& random) {
    const TestScene scene = busy_scene(random);
    const PreparedScene prepared(scene);
    const Framebuffer expected = prepared.render();
    REQUIRE(count_pixels(expected.image(), expected.image().at(0, 0)) < scene.width * scene.height - 1000);
    for (RendererOptions options : on_every_target()) {
      for (const size_t budget : {size_t{0}, size_t{200'000}, options.bin_budget}) {
        options.threads = random.pick({1, 2, 3, 7});
        options.bin_budget = budget;
        options.algorithms = {random.up_to(TriangleLoop::kScanline), random.up_to(LineAlgorithm::kDda)};
        INFO(describe(options));
        require_same(prepared.render(options).image(), expected.image());
      }
    }
  });
}

TEST_CASE("A renderer and a framebuffer carry nothing over from one frame to the next") {
  for_each_seed(3, [](Random& random) {
    const std::array scenes{busy_scene(random), busy_scene(random)};
    const PreparedScene first(scenes[0]);
    const PreparedScene second(scenes[1]);
    Renderer renderer({.threads = 2, .bin_budget = random.pick<size_t>({0, 1 << 26})});
    Framebuffer framebuffer = first.make_framebuffer();
    Framebuffer other = second.make_framebuffer();
    renderer.render(second.pass(), framebuffer);
    renderer.render(second.pass(), other);
    renderer.render(first.pass(), framebuffer);
    require_same(framebuffer.image(), first.render().image());
    require_same(other.image(), second.render().image());
    renderer.render({}, framebuffer);
    REQUIRE(count_drawn(framebuffer.image()) == 0);
  });
}

TEST_CASE("Two renderers draw the same fresh meshes at once") {
  for_each_seed(4, [](Random& random) {
    const TestScene scene = busy_scene(random);
    const PreparedScene shared(scene);
    std::array framebuffers{shared.make_framebuffer(), shared.make_framebuffer()};
    const auto draw = [&](int i) { framebuffers[i] = shared.render({.threads = 2}); };
    std::thread other(draw, 0);
    draw(1);
    other.join();
    const Framebuffer expected = PreparedScene(scene).render();
    for (const Framebuffer& framebuffer : framebuffers) require_same(framebuffer.image(), expected.image());
  });
}

TEST_CASE("Statistics count what each step took and gave") {
  TestScene scene{.width = 128, .height = 64, .samples = GENERATE(1, 4)};
  const int pixels = scene.width * scene.height;
  const uint64_t samples = pixels * scene.samples;
  // One layer is shaded, one is hidden by it, and one is blended over it.
  scene.objects = {{backdrop(scene, 0), plain_material()},
                   {backdrop(scene, 0.5), plain_material()},
                   {backdrop(scene, 0), tally_material()}};
  const PreparedScene prepared(scene);
  for (RendererOptions options : on_every_target()) {
    options.threads = 2;
    INFO(describe(options));
    Renderer renderer(options);
    Framebuffer framebuffer = prepared.make_framebuffer();
    Statistics statistics;
    for (uint64_t frames = 1; frames <= 2; ++frames) {
      renderer.render(prepared.pass(), framebuffer, &statistics);
      CHECK(statistics[Step::kCull].in == 3 * frames);
      CHECK(statistics[Step::kClip].in == 6 * frames);
      CHECK(statistics[Step::kSetUp].in == statistics[Step::kClip].out);
      CHECK(statistics[Step::kSetUp].out == 6 * frames);
      CHECK(statistics[Step::kTest].in == statistics[Step::kCover].out);
      CHECK(statistics[Step::kTest].out == 2 * samples * frames);
      CHECK(statistics[Step::kShade].in == 2 * samples * frames);
      CHECK(statistics[Step::kResolve].in == samples * frames);
      CHECK(statistics[Step::kResolve].out == pixels * frames);
    }
  }
}

TEST_CASE("Statistics of a busy scene add up, and change no pixel") {
  for_each_seed(4, [](Random& random) {
    const TestScene scene = busy_scene(random);
    const PreparedScene prepared(scene);
    Framebuffer framebuffer = prepared.make_framebuffer();
    Statistics statistics;
    Renderer().render(prepared.pass(), framebuffer, &statistics);
    require_same(framebuffer.image(), prepared.render().image());
    for (const Step step : {Step::kCull, Step::kSetUp, Step::kTest}) {
      CHECK(statistics[step].out > 0);
      CHECK(statistics[step].out <= statistics[step].in);
    }
    CHECK(statistics[Step::kSetUp].in == statistics[Step::kClip].out);
    CHECK(statistics[Step::kTest].in == statistics[Step::kCover].out);
    CHECK(statistics[Step::kShade].in <= statistics[Step::kTest].out);
    CHECK(statistics[Step::kResolve].out == static_cast<uint64_t>(scene.width * scene.height));
  });
}

TEST_CASE("Bad sizes and options are errors") {
  for (const int side : {0, -1, Image::kMaxSide + 1, INT32_MAX}) {
    CHECK_THROWS_AS(Framebuffer(side, 1), Error);
    CHECK_THROWS_AS(Framebuffer(1, side), Error);
  }
  for (const int samples : {0, -4, 3, 16}) CHECK_THROWS_AS(Framebuffer(1, 1, samples), Error);
  for (const int threads : {-1, RendererOptions::kMaxThreads + 1})
    CHECK_THROWS_AS(Renderer({.threads = threads}), Error);
  for (int target = static_cast<int>(best_simd_target()) + 1; target <= static_cast<int>(SimdTarget::kAvx512);
       ++target) {
    CHECK_THROWS_AS(Renderer({.simd = static_cast<SimdTarget>(target)}), Error);
  }
}

TEST_CASE("A pass that cannot be drawn is an error, and the next one is drawn") {
  const Mesh mesh(sheet(1));
  const Material material = plain_material();
  Renderer renderer;
  Framebuffer framebuffer(5, 5);
  CHECK_THROWS_AS(renderer.render({.draws = {{nullptr, &material}}}, framebuffer), Error);
  CHECK_THROWS_AS(renderer.render({.draws = {{&mesh, nullptr}}}, framebuffer), Error);
  CHECK_THROWS_AS(renderer.render({.background = std::nullopt}, framebuffer), Error);
  const Mesh cloud({Topology::kPoints, std::vector<Float3>(1 << 16)});
  CHECK_THROWS_WITH(renderer.render({.draws = std::vector<Draw>(1 << 16, {&cloud, &material})}, framebuffer),
                    ContainsSubstring("primitives"));
  renderer.render({.draws = {{&mesh, &material}}}, framebuffer);
  CHECK(count_drawn(framebuffer.image()) == 25);
  CHECK_THROWS_AS(framebuffer.depth(0, 0), Error);
  CHECK_THROWS_AS(framebuffer.color(0, 0), Error);
}

}  // namespace
}  // namespace rastrum::test
