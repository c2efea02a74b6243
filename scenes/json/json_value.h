#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <rastrum/scenes/files/text.h>

namespace rastrum {

// The numbers from `low` to `high`.
struct Range {
  double low, high;
  bool open = false;  // Whether the ends are left out.
};

class JsonValue;

// A parsed JSON file. Throws Error for bad syntax, or nesting past the limit.
class JsonDocument {
 public:
  static constexpr size_t kMaxDepth = 512;

  enum class RepeatedKeys { kRefuse, kKeepLast };

  explicit JsonDocument(const Text& text, RepeatedKeys repeats = RepeatedKeys::kRefuse);
  ~JsonDocument();

  JsonValue root() const;

 private:
  friend JsonValue;
  class Builder;

  std::string name_;
  std::unique_ptr<nlohmann::json> root_;
};

// A value in a document. Every accessor checks what it is asked for, and otherwise throws an Error that names
// the file, the place in it, such as nodes[2].scale, and the cause.
class JsonValue {
 public:
  JsonValue(const JsonDocument& document, const nlohmann::json& value)
      : document_(&document), value_(&value) {}

  // Objects. An unknown key fails with the nearest known one.
  bool is_object() const;
  void allow_keys(const std::vector<std::string_view>& known) const;
  std::optional<JsonValue> find(std::string_view key) const;
  JsonValue operator[](std::string_view key) const;
  std::vector<std::pair<std::string_view, JsonValue>> members() const;
  std::vector<JsonValue> items_of(std::string_view key) const;  // None if the key is missing.

  // Arrays. A size outside `least` to `most` fails.
  bool is_array() const;
  size_t size(size_t least = 0, size_t most = SIZE_MAX) const;
  JsonValue item(size_t index) const;  // For an index below size().
  std::vector<JsonValue> items(size_t least = 0, size_t most = SIZE_MAX) const;

  bool is_string() const;
  bool boolean() const;
  double number(const Range& range) const;
  int64_t integer(int64_t low, int64_t high) const;
  const std::string& string() const;

  // Which of the names this string is.
  size_t place_in(std::span<const std::string_view> names) const;

  // The value of the choice that this string names.
  template <class T>
  T choose(std::initializer_list<std::pair<std::string_view, T>> choices) const {
    std::vector<std::string_view> names;
    for (const auto& choice : choices) names.push_back(choice.first);
    return choices.begin()[place_in(names)].second;
  }

  const std::string& file_name() const { return document_->name_; }
  [[noreturn]] void fail(std::string_view cause) const;
  // For a `kind` of name that is none of `known`.
  [[noreturn]] void fail_unknown(std::string_view kind, std::string_view name,
                                 const std::vector<std::string_view>& known) const;

 private:
  [[noreturn]] void fail_expecting(std::string_view expected) const;

  const JsonDocument* document_;
  const nlohmann::json* value_;
};

}  // namespace rastrum
