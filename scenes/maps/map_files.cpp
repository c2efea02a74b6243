#include <algorithm>
#include <cmath>
#include <limits>

#include <rastrum/pipeline/image/npy.h>
#include <rastrum/scenes/maps/map_files.h>

namespace rastrum {
namespace {

uint8_t to_byte(float unit) { return static_cast<uint8_t>(std::lround(255 * std::clamp(unit, 0.0F, 1.0F))); }

template <class ColorOf>
Image paint(const DataMaps& maps, const ColorOf& color_of) {
  Image image(maps.size.width, maps.size.height);
  size_t pixel = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (Rgba8& color : image.row(y)) {
      color = maps.objects[pixel] < 0 ? Rgba8{0, 0, 0, 255} : color_of(pixel);
      ++pixel;
    }
  }
  return image;
}

Image paint_depths(const DataMaps& maps) {
  float least = std::numeric_limits<float>::max(), most = -least;
  for (size_t pixel = 0; pixel < maps.depths.size(); ++pixel) {
    if (maps.objects[pixel] < 0) continue;
    least = std::min(least, maps.depths[pixel]);
    most = std::max(most, maps.depths[pixel]);
  }
  return paint(maps, [&](size_t pixel) {
    const uint8_t grey = to_byte(most > least ? 1 - 0.8F * (maps.depths[pixel] - least) / (most - least) : 1);
    return Rgba8{grey, grey, grey, 255};
  });
}

Image paint_normals(const DataMaps& maps) {
  return paint(maps, [&](size_t pixel) {
    const auto channel = [&](int axis) { return to_byte((maps.normals[3 * pixel + axis] + 1) / 2); };
    return Rgba8{channel(0), channel(1), channel(2), 255};
  });
}

// An odd factor permutes the numbers below 2^21, so that many ids get different colours of 7 bits a channel.
Image paint_ids(const DataMaps& maps, const AlignedVector<int32_t>& ids) {
  return paint(maps, [&](size_t pixel) {
    const uint32_t bits = (static_cast<uint32_t>(ids[pixel]) + 1) * 0x13E779U;
    const auto channel = [&](int shift) { return static_cast<uint8_t>(48 + (bits >> shift & 127) * 13 / 8); };
    return Rgba8{channel(14), channel(7), channel(0), 255};
  });
}

const AlignedVector<int32_t>& ids_of(const DataMaps& maps, MapKind kind) {
  return kind == MapKind::kObjectIds ? maps.objects : maps.faces;
}

}  // namespace

Bytes map_as_npy(const DataMaps& maps, MapKind kind) {
  const auto [width, height] = maps.size;
  if (kind == MapKind::kDepth) return encode_npy(maps.depths, {height, width});
  if (kind == MapKind::kNormals) return encode_npy(maps.normals, {height, width, 3});
  return encode_npy(ids_of(maps, kind), {height, width});
}

Image map_as_picture(const DataMaps& maps, MapKind kind) {
  if (kind == MapKind::kDepth) return paint_depths(maps);
  if (kind == MapKind::kNormals) return paint_normals(maps);
  return paint_ids(maps, ids_of(maps, kind));
}

}  // namespace rastrum
