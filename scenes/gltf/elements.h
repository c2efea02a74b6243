#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <vector>

namespace rastrum::gltf {

// The values are those of an accessor's componentType.
enum class Component { kInt8 = 5120, kUint8, kInt16, kUint16, kInt32, kUint32, kFloat };

// Calls visit(zero) with a zero of the component's type.
template <class Visit>
auto with_type_of(Component component, const Visit& visit) {
  switch (component) {
    case Component::kInt8:
      return visit(int8_t{});
    case Component::kUint8:
      return visit(uint8_t{});
    case Component::kInt16:
      return visit(int16_t{});
    case Component::kUint16:
      return visit(uint16_t{});
    case Component::kInt32:
      return visit(int32_t{});
    case Component::kUint32:
      return visit(uint32_t{});
    default:
      return visit(float{});
  }
}

// Rows of numbers as a buffer holds them, at any alignment.
struct Elements {
  Component component = Component::kFloat;
  size_t width = 1;         // Components in a row.
  bool normalized = false;  // Whether integers stand for fractions of their type's largest value.
  size_t count = 0;
  const char* bytes = nullptr;
  size_t stride = 0;

  size_t row_bytes() const {
    return width * with_type_of(component, [](auto zero) { return sizeof zero; });
  }

  // Columns that the elements lack are 1, as a colour's alpha is.
  template <size_t kWidth>
  std::vector<std::array<float, kWidth>> to_floats() const {
    std::vector<std::array<float, kWidth>> rows(count);
    with_type_of(component, [&]<class T>(T /*zero*/) {
      constexpr auto kLargest = static_cast<float>(std::numeric_limits<T>::max());
      const bool is_fraction = normalized && std::is_integral_v<T>;
      for (size_t row = 0; row < count; ++row) {
        for (size_t column = 0; column < kWidth; ++column) {
          if (column < width) {
            const auto number = static_cast<float>(load<T>(row, column));
            rows[row][column] = is_fraction ? std::max(number / kLargest, -1.0F) : number;
          } else {
            rows[row][column] = 1;
          }
        }
      }
    });
    return rows;
  }

  // Of the first column, which must hold integers. Negative ones become very large.
  std::vector<uint32_t> to_indices() const {
    std::vector<uint32_t> indices(count);
    with_type_of(component, [&]<class T>(T /*zero*/) {
      for (size_t row = 0; row < count; ++row) indices[row] = static_cast<int64_t>(load<T>(row, 0));
    });
    return indices;
  }

  template <class T>
  T load(size_t row, size_t column) const {
    T number{};
    std::memcpy(&number, bytes + row * stride + column * sizeof number, sizeof number);
    return number;
  }
};

}  // namespace rastrum::gltf
