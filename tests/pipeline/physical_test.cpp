// The metallic-roughness model against glTF's formulas in double, on a plane that fills the picture.

#include <algorithm>
#include <cmath>
#include <numbers>

#include <Eigen/Geometry>

#include <rastrum/math/transform.h>

#include "oracle/checks.h"
#include "oracle/generators.h"

namespace rastrum::test {
namespace {

constexpr int kPictureSide = 24;
constexpr double kDistance = 2;

double decoded(int code) {
  return code <= 10 ? code / 255.0 / 12.92 : std::pow((code / 255.0 + 0.055) / 1.055, 2.4);
}

double encoded(double light) {
  return 255 * (light < 0.0031308 ? 12.92 * light : 1.055 * std::pow(std::min(light, 1.0), 1 / 2.4) - 0.055);
}

double channel_of(Rgba8 texel, int channel) {
  return std::array{texel.r, texel.g, texel.b, texel.a}[channel];
}

// Each map has one texel for each pixel; those that take the second coordinates are seen upside down.
struct Plane {
  Material material;
  std::vector<Image> images;
  Light light;
  Color ambient{};
  double side = 1;  // -1 if the back is seen.

  enum Map { kBase, kMetallicRoughness, kNormal, kOcclusion, kEmissive };

  Rgba8 texel(Map map, int x, int y) const {
    return images[map].at(x, map == kOcclusion ? kPictureSide - 1 - y : y);
  }

  Vec3 normal(int x, int y) const {
    const auto part = [&](int channel) { return channel_of(texel(kNormal, x, y), channel) / 127.5 - 1; };
    const double scale = material.physical->normal_scale;
    return Vec3(part(0) * scale, part(1) * scale, side * part(2))
        .normalized()
        .cwiseProduct(Vec3(side, side, side));
  }

  double share_of_light(const Vec3& position, const Vec3& towards) const {
    if (light.type == Light::Type::kDirectional) return 1;
    const double distance = (light.position - position).norm();
    const auto cosine = [](double degrees) { return std::cos(degrees * std::numbers::pi / 180); };
    const double rim = (-towards.dot(light.direction.normalized()) - cosine(light.cutoff)) /
                       (cosine(*light.inner_cutoff) - cosine(light.cutoff));
    return std::pow(std::clamp(rim, 0.0, 1.0), 2) *
           std::clamp(1 - std::pow(distance / *light.range, 4), 0.0, 1.0) / (distance * distance);
  }

  double expected(int x, int y, int channel) const {
    const PhysicalSurface& surface = *material.physical;
    const double base = material.diffuse[channel] * decoded(channel_of(texel(kBase, x, y), channel));
    if (material.shading == Shading::kUnlit) return encoded(base);
    const double metallic = surface.metallic * texel(kMetallicRoughness, x, y).b / 255.0;
    const double roughness = surface.roughness * texel(kMetallicRoughness, x, y).g / 255.0;
    const Vec3 position((2 * x + 1.0) / kPictureSide - 1, 1 - (2 * y + 1.0) / kPictureSide, -kDistance);
    const Vec3 n = normal(x, y);
    const Vec3 v = -position.normalized();
    const Vec3 l =
        (light.type == Light::Type::kDirectional ? Vec3(-light.direction) : Vec3(light.position - position))
            .normalized();
    const Vec3 h = (l + v).normalized();

    const double a2 = std::pow(roughness, 4);
    const double n_l = std::max(n.dot(l), 0.0);
    const double n_v = std::abs(n.dot(v));
    const double distribution = a2 / (std::numbers::pi * std::pow(std::pow(n.dot(h), 2) * (a2 - 1) + 1, 2));
    const double visibility =
        0.5 / (n_l * std::sqrt(a2 + (1 - a2) * n_v * n_v) + n_v * std::sqrt(a2 + (1 - a2) * n_l * n_l));
    const double specular = distribution * visibility;
    const auto schlick = [&](double f0) { return f0 + (1 - f0) * std::pow(1 - std::abs(v.dot(h)), 5); };
    const double dielectric = std::lerp(base / std::numbers::pi, specular, schlick(0.04));
    const double brdf = std::lerp(dielectric, specular * schlick(base), metallic);

    const double f0 = std::lerp(0.04, base, metallic);
    const double sky = 1 + 0.8 * (1 - roughness) * (2 * n.dot(v) * n - v).y();
    const double mirrored = (f0 + (1 - f0) * (1 - roughness) * std::pow(1 - n_v, 5)) * sky;
    const double open = std::lerp(1, texel(kOcclusion, x, y).r / 255.0, surface.occlusion_strength);
    return encoded(material.emissive[channel] * decoded(channel_of(texel(kEmissive, x, y), channel)) +
                   ambient[channel] * open * (base * (1 - metallic) + mirrored) +
                   light.color[channel] * share_of_light(position, l) * std::numbers::pi * brdf * n_l);
  }
};

Plane random_plane(Random& random) {
  Plane plane;
  for (int map = 0; map < 5; ++map) plane.images.push_back(random_image(random, kPictureSide, kPictureSide));
  for (int y = 0; y < kPictureSide; ++y) {
    for (Rgba8& texel : plane.images[Plane::kNormal].row(y)) texel.b = 255;
  }
  const auto map = [&](Plane::Map which) {
    return TextureMap{std::make_shared<Texture>(plane.images[which], Filter::kNearest),
                      {.set = which == Plane::kOcclusion ? 1 : 0}};
  };
  plane.material = {
      .shading = random.pick({Shading::kUnlit, Shading::kGouraud, Shading::kPhong, Shading::kPhong}),
      .diffuse = random_color(random, 0.3F),
      .emissive = random_color(random, 0, 0.1F),
      .texture = map(Plane::kBase).texture,
      .physical = PhysicalSurface{random.real(), random.real(0.5F), map(Plane::kMetallicRoughness),
                                  map(Plane::kNormal), random.real(), map(Plane::kOcclusion), random.real(),
                                  map(Plane::kEmissive)},
      .cull = Cull::kNone};
  plane.ambient = random_color(random, 0, 0.3F);
  plane.side = random.one_in(3) ? -1 : 1;
  plane.light = {.color = random_color(random, 0.5F),
                 .direction = random_vector(random, 0.3F) - Vec3::UnitZ()};
  if (random.one_in(2)) {
    plane.light = {Light::Type::kSpot,
                   {2, 3, 4},
                   plane.light.direction,
                   random_vector(random, 0.3F),
                   {0, 0, 1},
                   35,
                   0,
                   10,
                   3};
  }
  return plane;
}

TEST_CASE("Physical surfaces follow glTF's formulas, with all five maps") {
  for_each_seed(24, [](Random& random) {
    const Plane plane = random_plane(random);
    const auto side = static_cast<float>(plane.side);
    TestScene scene{.width = kPictureSide, .height = kPictureSide};
    scene.pass = {.projection = frustum({-0.5, 0.5, -0.5, 0.5, 1, 4}),
                  .ambient = plane.ambient,
                  .lights = {plane.light}};
    // Seen from behind, the frame that the map tilts the normal in has its third axis pointing away.
    MeshData mesh{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                  .normals = std::vector<Float3>(4, {0, 0, side}),
                  .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
                  .indices = {0, 1, 2, 0, 2, 3},
                  .second_uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                  .tangents = std::vector<Float4>(4, {1, 0, 0, side})};
    if (side < 0) std::reverse(mesh.indices.begin(), mesh.indices.end());
    scene.objects.push_back({mesh, plane.material, translation({0, 0, -kDistance})});

    const PreparedScene prepared(scene);
    const Framebuffer first = prepared.render();
    double worst = 0;
    for (int i = 0; i < 3 * kPictureSide * kPictureSide; ++i) {
      const auto [x, y, channel] = std::array{i / 3 % kPictureSide, i / 3 / kPictureSide, i % 3};
      worst = std::max(worst,
                       std::abs(channel_of(first.image().at(x, y), channel) - plane.expected(x, y, channel)));
    }
    REQUIRE(worst < 1);
    for (const RendererOptions& options : on_every_target())
      require_same(prepared.render(options).image(), first.image());
  });
}

TEST_CASE("A physical point without a normal shows its base colour and its emission") {
  for_each_seed(8, [](Random& random) {
    const Plane plane = random_plane(random);
    TestScene scene{.width = 1, .height = 1};
    scene.pass = {.ambient = plane.ambient, .lights = {plane.light}};
    constexpr float kCentre = 0.5F / kPictureSide;  // Of the bottom left texel.
    scene.objects.push_back({{.topology = Topology::kPoints,
                              .positions = {{0, 0, 0}},
                              .uvs = {{kCentre, kCentre}},
                              .indices = {0}},
                             plane.material});
    const Rgba8 pixel = PreparedScene(scene).render().image().at(0, 0);
    for (int channel = 0; channel < 3; ++channel) {
      const auto of = [&](Plane::Map map) {
        return decoded(channel_of(plane.texel(map, 0, kPictureSide - 1), channel));
      };
      const double glow = plane.material.shading == Shading::kUnlit
                              ? 0
                              : plane.material.emissive[channel] * of(Plane::kEmissive);
      REQUIRE(std::abs(channel_of(pixel, channel) -
                       encoded(plane.material.diffuse[channel] * of(Plane::kBase) + glow)) < 1);
    }
  });
}

}  // namespace
}  // namespace rastrum::test
