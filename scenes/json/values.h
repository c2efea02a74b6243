#pragma once

#include <array>
#include <string_view>

#include <rastrum/math/vector.h>
#include <rastrum/pipeline/material.h>
#include <rastrum/scenes/json/json_value.h>
#include <rastrum/scenes/models/recentring.h>

// The small values that many objects of scene files and glTF files hold.
namespace rastrum {

inline constexpr Range kAnyNumber{-Recentring::kLimit, Recentring::kLimit};
inline constexpr Range kNotNegative{0, Recentring::kLimit};
inline constexpr Range kPositive{0, Recentring::kLimit, true};
inline constexpr Range kZeroToOne{0, 1};

// A list of exactly kSize numbers.
template <class T, size_t kSize>
std::array<T, kSize> read_numbers(const JsonValue& value, const Range& range = kAnyNumber) {
  std::array<T, kSize> numbers{};
  for (size_t i = 0, size = value.size(kSize, kSize); i < size; ++i)
    numbers[i] = static_cast<T>(value.item(i).number(range));
  return numbers;
}

// `fallback`, or false, if `object` lacks the key.
double read_number(const JsonValue& object, std::string_view key, double fallback,
                   const Range& range = kAnyNumber);
bool read_flag(const JsonValue& object, std::string_view key);

// These leave `result` as it is if `object` lacks the key.
void read_if_given(const JsonValue& object, std::string_view key, const Range& range, float& result);
void read_if_given(const JsonValue& object, std::string_view key, const Range& range, Color& result);
void read_if_given(const JsonValue& object, std::string_view key, bool& result);
void read_if_given(const JsonValue& object, std::string_view key, Vec3& result);

Vec3 read_vector(const JsonValue& value);
// One number stands for all three.
Vec3 read_scale(const JsonValue& value);
// Of unit length.
Vec3 read_direction(const JsonValue& value);
// One number is a grey.
Color read_color(const JsonValue& value, const Range& range = kZeroToOne);
// Opaque unless it has four numbers.
Float4 read_color_with_alpha(const JsonValue& value);

// Fails if `object` has `key` and also one of `others`.
void forbid_together(const JsonValue& object, std::string_view key,
                     std::initializer_list<std::string_view> others);

}  // namespace rastrum
