#include <cmath>

#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/json/names.h>
#include <rastrum/scenes/json/texture_table.h>
#include <rastrum/scenes/json/values.h>
#include <rastrum/scenes/shapes/shape_reader.h>
#include <rastrum/scenes/techniques/technique_reader.h>

namespace rastrum {
namespace {

Sampling read_texture_sampling(const JsonValue& object) {
  Filter filter = Filter::kTrilinear;
  read_if_given(object, "filter", filter);
  Sampling sampling = Sampling::of(filter, Wrap::kRepeat);
  if (const auto value = object.find("wrap")) {
    const std::vector<JsonValue> axes = value->is_array() ? value->items(2, 3) : std::vector{*value, *value};
    sampling.wrap_u = read_choice<Wrap>(axes[0]);
    sampling.wrap_v = read_choice<Wrap>(axes[1]);
    sampling.wrap_r = read_choice<Wrap>(axes.back());
  }
  read_if_given(object, "mipmaps", sampling.mipmaps);
  read_if_given(object, "srgb", sampling.srgb);
  if (const auto value = object.find("anisotropy")) {
    sampling.anisotropy = static_cast<int>(value->integer(1, Sampling::kMaxAnisotropy));
    if (sampling.anisotropy > 1 && sampling.mipmaps == Sampling::Mipmaps::kNone)
      value->fail(R"(anisotropy needs mipmaps, as "filter": "trilinear" has)");
  }
  return sampling;
}

Image read_written_pixels(const JsonValue& value) {
  const std::vector<JsonValue> rows = value.items(1, Image::kMaxSide);
  const size_t width = rows[0].size(1, Image::kMaxSide);
  for (const JsonValue& row : rows) row.size(width, width);  // Before memory is taken for them.
  Image image(static_cast<int>(width), static_cast<int>(rows.size()));
  const auto level = [](float channel) { return static_cast<uint8_t>(std::lround(255 * channel)); };
  for (int y = 0; y < image.height(); ++y) {
    std::ranges::transform(rows[y].items(), image.row(y).begin(), [&](const JsonValue& pixel) {
      const auto [r, g, b, a] = read_color_with_alpha(pixel);
      return Rgba8{level(r), level(g), level(b), level(a)};
    });
  }
  return image;
}

std::vector<JsonValue> image_names(const JsonValue& texture) {
  if (const auto cube = texture.find("cube"); cube && !cube->is_object()) return cube->items(6, 6);
  if (const auto slices = texture.find("slices")) return slices->items(1, Image::kMaxSide);
  if (const auto file = texture.find("file")) return {*file};
  return {};
}

}  // namespace

void TextureTable::define(std::string_view name, const JsonValue& object) {
  Entry& entry = entries_.add(name, {object});
  if (object.find("camera") || object.find("around")) {  // read_techniques checks its keys.
    Image white(1, 1);
    white.at(0, 0) = {255, 255, 255, 255};
    entry.placeholder = std::make_shared<Texture>(white);
    return;
  }
  object.allow_keys({"file", "cube", "slices", "pixels", "pattern", "camera", "around", "filter", "wrap",
                     "mipmaps", "anisotropy", "srgb"});
  entry.images = read_images(object);
  entry.sampling = read_texture_sampling(object);
}

std::function<std::vector<Image>()> TextureTable::read_images(const JsonValue& object) {
  forbid_together(object, "file", {"cube", "slices", "pixels", "pattern"});
  forbid_together(object, "cube", {"slices", "pixels", "pattern"});
  forbid_together(object, "slices", {"pixels", "pattern"});
  forbid_together(object, "pixels", {"pattern"});
  if (const auto pattern = object.find("pattern")) return read_pattern(*pattern);
  if (const auto cube = object.find("cube"); cube && cube->is_object()) return read_sky_faces(*cube);
  if (const auto pixels = object.find("pixels"))
    return [image = read_written_pixels(*pixels)] { return std::vector{image}; };

  const std::vector<JsonValue> names = image_names(object);
  if (names.empty()) object.fail(R"(the key "file" is missing)");
  std::vector<std::filesystem::path> files;
  files.reserve(names.size());
  for (const JsonValue& name : names) files.push_back(library_.find_file(name));
  return [&assets = library_.assets(), names, files] {
    std::vector<Image> images;
    for (size_t i = 0; i < files.size(); ++i) {
      const Image& image = images.emplace_back(assets.read_image(files[i]));
      const int width = images[0].width(), height = images[0].height();
      if (image.width() != width || image.height() != height) {
        names[i].fail(fmt::format("this image is {}x{}, and the first is {}x{}", image.width(),
                                  image.height(), width, height));
      }
      if (int64_t{width} * height * std::ssize(files) > Texture::kMaxTexels)
        names[i].fail(fmt::format("a texture has at most {} texels in all", Texture::kMaxTexels));
    }
    return images;
  };
}

std::shared_ptr<const Texture> TextureTable::make_texture(const Entry& entry, std::span<const Image> images) {
  const bool is_cube = entry.object.find("cube").has_value();
  const bool is_solid = entry.object.find("slices") || images.size() > 1;
  try {
    return std::make_shared<Texture>(is_cube    ? Texture::cube(images, entry.sampling)
                                     : is_solid ? Texture::solid(images, entry.sampling)
                                                : Texture(images[0], entry.sampling));
  } catch (const Error& error) {
    entry.object.fail(error.what());
  }
}

void TextureTable::use(const JsonValue& name, User user) {
  Entry& entry = entries_[name];
  if (entry.placeholder) return user(entry.placeholder);
  load_once(entry);
  entry.users.push_back(std::move(user));
}

void TextureTable::use_image(const JsonValue& name, ImageUser user) {
  Entry& entry = entries_[name];
  if (entry.placeholder) name.fail("this needs an image that is known before the scene is drawn");
  load_once(entry);
  entry.image_users.emplace_back(name, std::move(user));
}

void TextureTable::load_once(Entry& entry) {
  if (!entry.users.empty() || !entry.image_users.empty()) return;
  for (const JsonValue& name : image_names(entry.object)) {
    const std::filesystem::path file = library_.find_file(name);
    library_.assets().reserve_texture(name.file_name(), file);
  }
  library_.add_job([&entry] {
    const std::vector<Image> images = entry.images();
    for (const auto& [name, user] : entry.image_users) {
      if (images.size() > 1) name.fail("a flat texture is needed here");
      user(images[0], entry.sampling);
    }
    if (entry.users.empty()) return;
    const std::shared_ptr<const Texture> texture = make_texture(entry, images);
    for (const User& user : entry.users) user(texture);
  });
}

void TextureTable::use_flat(const JsonValue& name, std::shared_ptr<const Texture>& slot) {
  use(name, [name, &slot](std::shared_ptr<const Texture> texture) {
    if (texture->kind() != Texture::Kind::kFlat)
      name.fail(R"(a flat texture is needed here; a cube map or a solid texture goes in "texture_units", )"
                R"(with a "source" that gives three coordinates)");
    slot = std::move(texture);
  });
}

}  // namespace rastrum
