#include <algorithm>

#include <rastrum/clip/line_clippers.h>

namespace rastrum {

// Moves an end onto one plane at a time, until the outcodes accept or reject the line. No plane is used
// twice, so rounding cannot make it loop.
std::optional<ClipLine> cohen_sutherland(ClipLine line, const ClipVolume& volume) {
  std::array codes{volume.outcode(line[0]), volume.outcode(line[1])};
  Outcode done = 0;
  for (const ClipPlane plane : kClipPlanes) {
    if ((codes[0] | codes[1]) == 0) break;
    if ((codes[0] & codes[1]) != 0) return std::nullopt;
    done |= bit_of(plane);
    for (int end = 0; end < 2; ++end) {
      if ((codes[end] & bit_of(plane)) == 0) continue;
      line[end] = volume.crossing(line[1 - end], line[end], plane);
      codes[end] = volume.outcode(line[end]) & ~done;
    }
  }
  return line;
}

// Liang and Barsky (1984): narrows the range of the line's parameter, and computes the ends once.
std::optional<ClipLine> liang_barsky(const ClipLine& line, const ClipVolume& volume) {
  double enters = 0;
  double leaves = 1;
  for (const ClipPlane plane : kClipPlanes) {
    const double from = volume.distance(line[0], plane);
    const double to = volume.distance(line[1], plane);
    if (from < 0 && to < 0) return std::nullopt;
    if (from < 0) enters = std::max(enters, from / (from - to));
    if (to < 0) leaves = std::min(leaves, from / (from - to));
  }
  if (enters > leaves) return std::nullopt;
  return ClipLine{ClipVolume::between(line[0], line[1], enters),
                  ClipVolume::between(line[1], line[0], 1 - leaves)};
}

}  // namespace rastrum
