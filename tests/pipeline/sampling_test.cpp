// The choices of Sampling and UvMapping beyond the named filters.

#include "oracle/checks.h"
#include "oracle/generators.h"

namespace rastrum::test {
namespace {

// The texture over a whole square picture.
Image drawn(int side, const Image& texels, const Sampling& sampling, const UvMapping& mapping = {}) {
  TestScene scene{.width = side, .height = side};
  Material material = plain_material();
  material.texture = std::make_shared<Texture>(texels, sampling);
  material.texture_mapping = mapping;
  scene.objects.push_back({backdrop(scene), material});
  const PreparedScene prepared(scene);
  Image image = prepared.render().image();
  for (const RendererOptions& options : on_every_target())
    require_same(prepared.render(options).image(), image);
  return image;
}

Image checkerboard(int side) {
  Image image(side, side);
  for (int i = 0; i < side * side; ++i)
    image.at(i % side, i / side) = (i + i / side) % 2 == 0 ? Rgba8{0, 0, 0, 255} : Rgba8{255, 255, 255, 255};
  return image;
}

TEST_CASE("Magnified and minified texels each take their own filter") {
  Random random(1);
  const Image texels = random_image(random, 32, 32);
  for (const bool smooth : {false, true}) {
    const Sampling mixed{smooth, !smooth, Sampling::Mipmaps::kNone};
    require_same(drawn(75, texels, mixed), drawn(75, texels, {smooth, smooth, Sampling::Mipmaps::kNone}));
    require_same(drawn(13, texels, mixed), drawn(13, texels, {!smooth, !smooth, Sampling::Mipmaps::kNone}));
  }
}

TEST_CASE("The nearest mipmap changes at half a level") {
  const Sampling nearest{false, false, Sampling::Mipmaps::kNearest};
  // 64 texels on 47 pixels are level 0.45, and on 43 pixels 0.57.
  CHECK(count_pixels(drawn(47, checkerboard(64), nearest), {128, 128, 128, 255}) == 0);
  CHECK(count_pixels(drawn(43, checkerboard(64), nearest), {128, 128, 128, 255}) == 43 * 43);
}

TEST_CASE("Mipmaps of an sRGB texture keep the mean of the light") {
  CHECK(count_pixels(drawn(8, checkerboard(64), {.srgb = true}), {188, 188, 188, 255}) +
            count_pixels(drawn(8, checkerboard(64), {.srgb = true}), {187, 187, 187, 255}) ==
        64);
}

TEST_CASE("A mapping moves the coordinates, and each axis has its own wrap mode") {
  Random random(2);
  const Image texels = random_image(random, 4, 4);
  const Sampling sampling{false, false, Sampling::Mipmaps::kNone, Wrap::kRepeat, Wrap::kClamp};
  // The new u is 2 v, and the new v is 2 u - 0.5.
  const Image image = drawn(8, texels, sampling, {.matrix = {{{0, 2, 0}, {2, 0, -0.5F}}}});
  for (int i = 0; i < 64; ++i) {
    const auto [x, y] = std::array{i % 8, i / 8};
    Rgba8 expected = texels.at((7 - y) % 4, 3 - std::clamp(x - 2, 0, 3));
    expected.a = 255;
    REQUIRE(image.at(x, y) == expected);
  }
}

TEST_CASE("A mapping scales the gradients too") {
  const Image image = drawn(64, checkerboard(64), {}, {.matrix = {{{4, 0, 0}, {0, 4, 0}}}});
  CHECK(count_pixels(image, {128, 128, 128, 255}) == 64 * 64);
}

}  // namespace
}  // namespace rastrum::test
