#include <rastrum/scenes/json/values.h>

namespace rastrum {

double read_number(const JsonValue& object, std::string_view key, double fallback, const Range& range) {
  const auto value = object.find(key);
  return value ? value->number(range) : fallback;
}

bool read_flag(const JsonValue& object, std::string_view key) {
  const auto value = object.find(key);
  return value && value->boolean();
}

void read_if_given(const JsonValue& object, std::string_view key, const Range& range, float& result) {
  if (const auto value = object.find(key)) result = static_cast<float>(value->number(range));
}

void read_if_given(const JsonValue& object, std::string_view key, const Range& range, Color& result) {
  if (const auto value = object.find(key)) result = read_color(*value, range);
}

void read_if_given(const JsonValue& object, std::string_view key, bool& result) {
  if (const auto value = object.find(key)) result = value->boolean();
}

void read_if_given(const JsonValue& object, std::string_view key, Vec3& result) {
  if (const auto value = object.find(key)) result = read_vector(*value);
}

Vec3 read_vector(const JsonValue& value) { return Vec3(read_numbers<double, 3>(value).data()); }

Vec3 read_scale(const JsonValue& value) {
  return value.is_array() ? read_vector(value) : Vec3::Constant(value.number(kAnyNumber));
}

Vec3 read_direction(const JsonValue& value) {
  const Vec3 direction = read_vector(value);
  if (direction.squaredNorm() == 0) value.fail("a direction cannot be zero");
  return direction.normalized();
}

Color read_color(const JsonValue& value, const Range& range) {
  if (value.is_array()) return read_numbers<float, 3>(value, range);
  const auto grey = static_cast<float>(value.number(range));
  return {grey, grey, grey};
}

Float4 read_color_with_alpha(const JsonValue& value) {
  if (value.is_array() && value.size(3, 4) == 4) return read_numbers<float, 4>(value, kZeroToOne);
  const auto [r, g, b] = read_color(value);
  return {r, g, b, 1};
}

void forbid_together(const JsonValue& object, std::string_view key,
                     std::initializer_list<std::string_view> others) {
  if (!object.find(key)) return;
  for (const std::string_view other : others) {
    if (object.find(other))
      object.fail(in_quotes(key) + " and " + in_quotes(other) + " cannot both be given");
  }
}

}  // namespace rastrum
