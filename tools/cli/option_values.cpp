#include "option_values.h"

#include <charconv>
#include <climits>

#include <fmt/format.h>

namespace rastrum::cli {
namespace {

// The whole text. CLI11's own conversion would read 010 as eight.
template <class T, class... Base>
bool read_number(std::string_view text, T low, T high, T& result, Base... base) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), result, base...);
  return error == std::errc() && end == text.data() + text.size() && result >= low && result <= high;
}

bool read_hexadecimal_color(std::string_view text, Float4& result) {
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 6 && text.size() != 8) return false;
  for (size_t i = 0; i < text.size() / 2; ++i) {
    unsigned level = 0;
    if (!read_number(text.substr(2 * i, 2), 0U, 255U, level, 16)) return false;
    result[i] = static_cast<float>(level) / 255;
  }
  return true;
}

bool read_decimal_color(std::string_view text, Float4& result) {
  for (size_t i = 0; i < result.size(); ++i) {
    const size_t comma = text.find(',');
    if (!read_number(text.substr(0, comma), 0.0F, 1.0F, result[i])) return false;
    if (comma == std::string_view::npos) return i >= 2;
    text.remove_prefix(comma + 1);
  }
  return false;
}

}  // namespace

bool read_integer(std::string_view text, int low, int high, int& result) {
  return read_number(text, low, high, result);
}

bool read_decimal(std::string_view text, double low, double high, double& result) {
  return read_number(text, low, high, result);
}

bool read_size(std::string_view text, PictureSize& result) {
  const size_t times = text.find_first_of("xX");
  return times != std::string_view::npos &&
         read_integer(text.substr(0, times), 1, Image::kMaxSide, result.width) &&
         read_integer(text.substr(times + 1), 1, Image::kMaxSide, result.height);
}

bool read_background(std::string_view text, Float4& result) {
  result = {0, 0, 0, 1};
  const Choices<Float4> named{
      {"transparent", {0, 0, 0, 0}}, {"white", {1, 1, 1, 1}}, {"black", {0, 0, 0, 1}}};
  return read_choice(text, named, result) || read_hexadecimal_color(text, result) ||
         read_decimal_color(text, result);
}

bool read_shard(std::string_view text, int& index, int& count) {
  const size_t slash = text.find('/');
  return slash != std::string_view::npos && read_integer(text.substr(slash + 1), 1, INT_MAX, count) &&
         read_integer(text.substr(0, slash), 0, count - 1, index);
}

void add_integer(Command& command, const std::string& name, const std::string& help, int low, int high,
                 int& result) {
  command.add_value({name, "N", help, fmt::format("a whole number from {} to {}", low, high)},
                    [=, &result](const std::string& text) { return read_integer(text, low, high, result); });
}

}  // namespace rastrum::cli
