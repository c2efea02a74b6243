#include <cmath>

#include <fmt/ranges.h>

#include <rastrum/inspect/common/words.h>

namespace rastrum::inspect {

std::string number(double value, int decimals) {
  if (value == 0) return "0";
  const double size = std::abs(value);
  if (!(size >= 1e-3 && size < 1e9)) return fmt::format("{:.3g}", value);
  std::string text = fmt::format("{:.{}f}", value, decimals);
  while (decimals > 0 && text.back() == '0') text.pop_back();
  if (text.back() == '.') text.pop_back();
  return text;
}

std::string exact(float value) { return fmt::format("{}", value); }

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  return fmt::to_string(fmt::join(items, separator));
}

std::string listed(std::vector<std::string> items) {
  if (items.size() < 2) return joined(items);
  const std::string last = items.back();
  items.pop_back();
  return joined(items) + " and " + last;
}

std::string numbers(const Rgba8& color) {
  return fmt::format("({}, {}, {}, {})", color.r, color.g, color.b, color.a);
}

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : noun.ends_with('s') ? "es" : "s");
}

std::string_view word_for(PrimitiveKind kind) {
  return std::array{"point", "line", "triangle"}[corner_count(kind) - 1];
}

std::string word_for(ClipPlane plane) {
  constexpr std::array kSides{"left", "right", "bottom", "top", "near", "far"};
  const auto index = static_cast<size_t>(plane);
  return index < kSides.size() ? kSides[index] : fmt::format("user {}", index - kSides.size());
}

std::vector<std::string> planes_of(Outcode outcode) {
  std::vector<std::string> planes;
  for (ClipPlane plane = ClipPlane::kLeft; plane < user_plane(kMaxUserPlanes);
       plane = static_cast<ClipPlane>(static_cast<int>(plane) + 1)) {
    if ((outcode & bit_of(plane)) != 0) planes.push_back(word_for(plane));
  }
  return planes;
}

}  // namespace rastrum::inspect
