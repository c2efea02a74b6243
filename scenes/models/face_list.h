#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include <rastrum/pipeline/mesh/first_equal.h>
#include <rastrum/scenes/models/triangulator.h>

namespace rastrum {

// Faces with any number of corners, which become a list of triangles in place. A Corner is whatever a format
// says about one; position_of(corner) gives its Double3.
template <class Corner>
class FaceList {
 public:
  // Three for each triangle. Until it is cut, a polygon stands at the start of the room for its triangles.
  std::vector<Corner> corners{};

  // Makes a face of the last `count` corners, which are from 3 to Triangulator::kMaxCorners.
  void end_face(size_t count) {
    if (count == 3) return;
    polygons_.push_back({corners.size() - count, count});
    corners.resize(polygons_.back().start + 3 * (count - 2), Corner(corners.back()));
  }

  static FaceList join(std::vector<FaceList> lists) {
    size_t total = 0;
    for (const FaceList& list : lists) total += list.corners.size();
    FaceList all;
    reserve_large(all.corners, total);
    for (FaceList& list : lists) {
      for (const auto& [start, count] : list.polygons_)
        all.polygons_.push_back({all.corners.size() + start, count});
      all.corners.insert(all.corners.end(), list.corners.begin(), list.corners.end());
      list = {};
    }
    return all;
  }

  // The number of each triangle's face. Empty if every face is a triangle.
  std::vector<uint32_t> face_numbers() const {
    if (polygons_.empty()) return {};
    std::vector<uint32_t> numbers(corners.size() / 3);
    auto polygon = polygons_.begin();
    for (size_t triangle = 0, face = 0; triangle < numbers.size(); ++face) {
      const bool is_polygon = polygon != polygons_.end() && polygon->start == 3 * triangle;
      for (size_t left = is_polygon ? (polygon++)->count - 2 : 1; left > 0; --left)
        numbers[triangle++] = face;
    }
    return numbers;
  }

  // Replaces the corners of every polygon with those of its triangles. Call it once.
  template <class PositionOf>
  void triangulate(const PositionOf& position_of) {
    // A polygon and the copy on its back must be cut alike, or their triangles would not be found to pair.
    const std::vector<bool> repeated = find_repeated(position_of);
    tbb::parallel_for(tbb::blocked_range<size_t>(0, polygons_.size(), 1024), [&](const auto& range) {
      Triangulator triangulator;
      std::vector<Corner> outline;
      std::vector<Double3> positions;
      for (size_t i = range.begin(); i < range.end(); ++i) {
        Corner* const room = &corners[polygons_[i].start];
        outline.assign(room, room + polygons_[i].count);
        const bool reversed = repeated[i] && make_canonical(outline, position_of);
        positions.clear();
        for (const Corner& corner : outline) positions.push_back(position_of(corner));
        const auto places = triangulator.cut(positions);
        std::ranges::transform(places, room, [&](uint32_t place) { return outline[place]; });
        if (reversed) std::reverse(room, room + places.size());
      }
    });
  }

 private:
  struct Polygon {
    size_t start, count;
  };

  // Whether each polygon has the same corners as another, in any order. The key is a sum of hashes; should
  // two polygons share one by chance, they only get another valid cut.
  template <class PositionOf>
  std::vector<bool> find_repeated(const PositionOf& position_of) const {
    AlignedVector<uint64_t> sums(polygons_.size(), 0);
    for (size_t i = 0; i < sums.size(); ++i) {
      for (const Corner& corner : std::span(&corners[polygons_[i].start], polygons_[i].count)) {
        uint64_t hash = 0;
        for (const double value : position_of(corner)) hash = mix(hash, std::bit_cast<uint64_t>(value + 0.0));
        sums[i] += mix(hash, hash >> 32);
      }
    }
    const auto first = first_equal(sums.size(), [&](uint32_t i) {
      return Key{static_cast<uint32_t>(sums[i]), static_cast<uint32_t>(sums[i] >> 32), 0};
    });
    std::vector<bool> repeated(sums.size());
    for (size_t i = 0; i < sums.size(); ++i) {
      if (first[i] != i) repeated[i] = repeated[first[i]] = true;
    }
    return repeated;
  }

  // Gives an outline a start and direction that depend on its shape alone. Returns whether it was reversed.
  template <class PositionOf>
  static bool make_canonical(std::vector<Corner>& outline, const PositionOf& position_of) {
    std::rotate(outline.begin(), std::ranges::min_element(outline, {}, position_of), outline.end());
    const bool reversed = position_of(outline.back()) < position_of(outline[1]);
    if (reversed) std::reverse(outline.begin() + 1, outline.end());
    return reversed;
  }

  std::vector<Polygon> polygons_{};
};

}  // namespace rastrum
