#include <algorithm>

#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/assets.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/json/values.h>
#include <rastrum/scenes/shapes/json/parameters.h>
#include <rastrum/scenes/shapes/shape_reader.h>
#include <rastrum/scenes/techniques/volume_reader.h>
#include <rastrum/scenes/techniques/voxels.h>

namespace rastrum {
namespace {

using SliceLoader = std::function<std::vector<Image>()>;

SliceLoader read_slice_files(const JsonValue& list, Library& library) {
  std::vector<std::filesystem::path> files;
  for (const JsonValue& name : list.items(1, Image::kMaxSide)) files.push_back(library.find_file(name));
  return [files, &assets = library.assets()] {
    std::vector<Image> slices{assets.read_image(files[0])};
    const int width = slices[0].width(), height = slices[0].height();
    Voxels::check_size(width, height, std::ssize(files));
    slices.resize(files.size(), Image(1, 1));
    run_jobs(files.size() - 1, [&](size_t i) {
      const Image& slice = slices[i + 1] = assets.read_image(files[i + 1]);
      Voxels::check_slice(slice, i + 1, slices[0]);
    });
    return slices;
  };
}

// One image that holds the slices row after row.
SliceLoader read_slice_sheet(const JsonValue& object, Library& library) {
  const std::vector<JsonValue> grid = object["grid"].items(2, 2);
  const auto columns = static_cast<int>(grid[0].integer(1, Image::kMaxSide));
  const auto rows = static_cast<int>(grid[1].integer(1, Image::kMaxSide / columns));
  return [columns, rows, file = library.find_file(object["file"]), &assets = library.assets()] {
    const Image sheet = assets.read_image(file);
    if (sheet.width() % columns != 0 || sheet.height() % rows != 0) {
      throw Error(fmt::format("an image of {}x{} cannot be cut into {}x{} equal slices", sheet.width(),
                              sheet.height(), columns, rows));
    }
    const int width = sheet.width() / columns, height = sheet.height() / rows;
    Voxels::check_size(width, height, columns * rows);
    std::vector<Image> slices;
    slices.reserve(columns * rows);
    for (int i = 0; i < columns * rows; ++i)
      slices.push_back(cropped(sheet, {i % columns * width, i / columns * height, width, height}));
    return slices;
  };
}

std::vector<Volume::Stop> read_transfer(const JsonValue& list) {
  std::vector<Volume::Stop> stops;
  for (const JsonValue& row : list.items(1, 1024)) {
    const auto [value, red, green, blue, alpha] = read_numbers<float, 5>(row, kZeroToOne);
    if (!stops.empty() && value < stops.back().value)
      row.fail("the rows must be in the order of their first numbers");
    stops.push_back({value, {red, green, blue, alpha}});
  }
  return stops;
}

}  // namespace

void read_volume(const JsonValue& object, Library& library, Volume& volume) {
  object.allow_keys({"node", "slices", "file", "grid", "pattern", "transfer", "steps", "lit"});
  forbid_together(object, "slices", {"file", "grid", "pattern"});
  forbid_together(object, "pattern", {"file", "grid"});
  if (const auto value = object.find("transfer")) volume.transfer = read_transfer(*value);
  if (const auto value = object.find("steps"))
    volume.steps = static_cast<int>(value->integer(1, Volume::kMaxSteps));
  read_if_given(object, "lit", volume.lit);
  const SliceLoader load = object.find("pattern") ? read_pattern(object["pattern"])
                           : object.find("file")  ? read_slice_sheet(object, library)
                                                  : read_slice_files(object["slices"], library);
  library.add_job([object, load, &volume] {
    volume.voxels = shapes::blaming(object, [&] { return std::make_shared<Voxels>(load()); });
  });
}

}  // namespace rastrum
