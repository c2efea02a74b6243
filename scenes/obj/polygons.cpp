#include <algorithm>
#include <bit>
#include <span>

#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/scenes/models/triangulator.h>
#include <rastrum/scenes/obj/polygons.h>

namespace rastrum {
namespace {

using Corner = ObjFile::Corner;
using Outline = std::span<Corner>;

// Whether each outline has the same corners as another, in any order. The key is a sum of hashes; should two
// outlines share one by chance, they only get another valid cut.
std::vector<bool> find_repeated(const std::vector<Outline>& outlines, const ObjFile& file) {
  const auto first = first_equal(outlines.size(), [&](uint32_t i) {
    uint64_t sum = 0;
    for (const Corner& corner : outlines[i]) {
      uint64_t hash = 0;
      for (const double value : file.positions[corner.position])
        hash = mix(hash, std::bit_cast<uint64_t>(value + 0.0));
      sum += mix(hash, hash >> 32);
    }
    return Key{static_cast<uint32_t>(sum), static_cast<uint32_t>(sum >> 32), 0};
  });
  std::vector<bool> repeated(outlines.size());
  for (size_t i = 0; i < outlines.size(); ++i) {
    if (first[i] != i) repeated[i] = repeated[first[i]] = true;
  }
  return repeated;
}

// Gives an outline a start and direction that depend on its shape alone. Returns whether it was reversed.
bool make_canonical(Outline outline, const ObjFile& file) {
  const auto position = [&](const Corner& corner) -> const Double3& {
    return file.positions[corner.position];
  };
  std::rotate(outline.begin(), std::ranges::min_element(outline, {}, position), outline.end());
  const bool reversed = position(outline.back()) < position(outline[1]);
  if (reversed) std::reverse(outline.begin() + 1, outline.end());
  return reversed;
}

}  // namespace

void triangulate_polygons(ObjFile& file) {
  std::vector<Outline> outlines;
  for (ObjFile::Run& run : file.runs) {
    for (const auto& [start, corners] : run.polygons) outlines.emplace_back(&run.corners[start], corners);
    run.polygons.clear();
  }
  // A polygon and the copy on its back must be cut alike, or their triangles would not be found to pair.
  const std::vector<bool> repeated = find_repeated(outlines, file);

  tbb::parallel_for(tbb::blocked_range<size_t>(0, outlines.size()), [&](const auto& range) {
    Triangulator triangulator;
    std::vector<Corner> corners;
    std::vector<Double3> positions;
    for (size_t i = range.begin(); i < range.end(); ++i) {
      corners.assign(outlines[i].begin(), outlines[i].end());
      const bool reversed = repeated[i] && make_canonical(corners, file);
      positions.clear();
      for (const Corner& corner : corners) positions.push_back(file.positions[corner.position]);
      const auto places = triangulator.cut(positions);
      const std::span triangles(outlines[i].data(), places.size());
      std::ranges::transform(places, triangles.begin(), [&](uint32_t place) { return corners[place]; });
      if (reversed) std::ranges::reverse(triangles);
    }
  });
}

}  // namespace rastrum
