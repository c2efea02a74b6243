#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/json/json_value.h>

namespace rastrum {
namespace {

using nlohmann::json;

// Levenshtein's distance, one row of the table at a time.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t best = std::min({row[i - 1] + 1, row[i] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

// Only a failure needs a value's path, so it is searched for then rather than carried along.
std::optional<std::string> path_to(const json& target, const json& from) {
  if (&from == &target) return "";
  if (!from.is_structured()) return std::nullopt;
  for (const auto& item : from.items()) {
    if (const auto rest = path_to(target, item.value())) {
      return (from.is_array() ? '[' + item.key() + ']' : '.' + item.key()) + *rest;
    }
  }
  return std::nullopt;
}

// json's destructor first moves every value to a stack, in case they nest deeply. Ours do not.
void empty_out(json& value) {
  if (auto* items = value.get_ptr<json::array_t*>()) {
    for (json& item : *items) empty_out(item);
    items->clear();
  } else if (auto* members = value.get_ptr<json::object_t*>()) {
    for (auto& member : *members) empty_out(member.second);
  }
}

}  // namespace

// Builds the tree from the parser's events. json::parse would keep the last of two equal keys without a word.
class JsonDocument::Builder final : public nlohmann::json_sax<json> {
 public:
  Builder(JsonDocument& document, RepeatedKeys repeats)
      : document_(document), repeats_(repeats), member_(document.root_.get()) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& value) override { return add(std::move(value)); }
  bool start_object(size_t /*size*/) override { return open(json::value_t::object); }
  bool start_array(size_t /*size*/) override { return open(json::value_t::array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    json& object = *open_.back();
    if (repeats_ == RepeatedKeys::kRefuse && object.contains(name))
      JsonValue(document_, object).fail("the key " + in_quotes(name) + " is given twice");
    member_ = &object[name];
    return true;
  }

  bool parse_error(size_t /*position*/, const std::string& /*token*/, const json::exception& error) override {
    // It starts with an id in brackets, and may quote at length.
    const std::string_view message = error.what();
    throw Error(fmt::format("{}: {:.300}", document_.name_, message.substr(message.find("] ") + 2)));
  }

 private:
  template <class T>
  json& place(T value) {
    if (open_.empty() || !open_.back()->is_array()) return *member_ = json(std::move(value));
    return open_.back()->get_ref<json::array_t&>().emplace_back(std::move(value));
  }

  template <class T>
  bool add(T value) {
    place(std::move(value));
    return true;
  }

  bool open(json::value_t type) {
    if (open_.size() == kMaxDepth) {
      throw Error(fmt::format("{}: values are nested more than {} deep", document_.name_, kMaxDepth));
    }
    json& container = place(type);
    // Most lists are short rows of numbers, which would otherwise grow twice.
    if (container.is_array()) container.get_ref<json::array_t&>().reserve(3);
    open_.push_back(&container);
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  JsonDocument& document_;
  RepeatedKeys repeats_;
  std::vector<json*> open_;
  json* member_;
};

JsonDocument::JsonDocument(const Text& text, RepeatedKeys repeats)
    : name_(text.name()), root_(std::make_unique<json>()) {
  Builder builder(*this, repeats);
  json::sax_parse(text.view(), &builder);
}

JsonDocument::~JsonDocument() { empty_out(*root_); }

JsonValue JsonDocument::root() const { return {*this, *root_}; }

bool JsonValue::is_object() const { return value_->is_object(); }

void JsonValue::allow_keys(const std::vector<std::string_view>& known) const {
  for (const auto& [key, value] : members()) {
    if (std::ranges::find(known, key) == known.end()) fail_unknown("key", key, known);
  }
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  if (!value_->is_object()) fail_expecting("an object");
  const auto member = value_->find(key);
  return member == value_->end() ? std::nullopt : std::optional(JsonValue(*document_, *member));
}

JsonValue JsonValue::operator[](std::string_view key) const {
  const std::optional<JsonValue> member = find(key);
  if (!member) fail("the key " + in_quotes(key) + " is missing");
  return *member;
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::members() const {
  if (!value_->is_object()) fail_expecting("an object");
  std::vector<std::pair<std::string_view, JsonValue>> members;
  members.reserve(value_->size());
  for (const auto& [key, value] : value_->get_ref<const json::object_t&>()) {
    members.emplace_back(key, JsonValue(*document_, value));
  }
  return members;
}

std::vector<JsonValue> JsonValue::items_of(std::string_view key) const {
  const auto list = find(key);
  return list ? list->items() : std::vector<JsonValue>();
}

bool JsonValue::is_array() const { return value_->is_array(); }

size_t JsonValue::size(size_t least, size_t most) const {
  if (is_array() && value_->size() >= least && value_->size() <= most) return value_->size();
  fail_expecting(least == 0 && most == SIZE_MAX ? "a list"
                 : least == most
                     ? fmt::format("a list of {}", least)
                     : fmt::format("a list of {} {} {}", least, most == least + 1 ? "or" : "to", most));
}

JsonValue JsonValue::item(size_t index) const { return {*document_, (*value_)[index]}; }

std::vector<JsonValue> JsonValue::items(size_t least, size_t most) const {
  std::vector<JsonValue> items;
  items.reserve(size(least, most));
  for (const json& entry : value_->get_ref<const json::array_t&>()) items.emplace_back(*document_, entry);
  return items;
}

bool JsonValue::is_string() const { return value_->is_string(); }

bool JsonValue::boolean() const {
  if (!value_->is_boolean()) fail_expecting("true or false");
  return value_->get<bool>();
}

double JsonValue::number(const Range& range) const {
  if (!value_->is_number()) fail_expecting("a number");
  const auto value = value_->get<double>();
  if (range.open && (value <= range.low || value >= range.high)) {
    fail_expecting(fmt::format("a number above {} and below {}", range.low, range.high));
  }
  if (value < range.low || value > range.high) {
    fail_expecting(fmt::format("a number from {} to {}", range.low, range.high));
  }
  return value;
}

int64_t JsonValue::integer(int64_t low, int64_t high) const {
  const double value = value_->is_number() ? value_->get<double>() : NAN;
  if (value != std::floor(value) || value < static_cast<double>(low) || value > static_cast<double>(high)) {
    fail_expecting(fmt::format("a whole number from {} to {}", low, high));
  }
  return static_cast<int64_t>(value);
}

const std::string& JsonValue::string() const {
  if (!is_string()) fail_expecting("a string");
  return value_->get_ref<const std::string&>();
}

size_t JsonValue::place_in(std::span<const std::string_view> names) const {
  const auto found = std::ranges::find(names, string());
  if (found == names.end()) fail_unknown("value", string(), {names.begin(), names.end()});
  return found - names.begin();
}

void JsonValue::fail_expecting(std::string_view expected) const {
  const std::string found = value_->is_array()    ? fmt::format("a list of {}", value_->size())
                            : value_->is_object() ? "an object"
                            : value_->is_string() ? in_quotes(value_->get_ref<const std::string&>())
                                                  : value_->dump();
  fail(fmt::format("expected {}, found {}", expected, found));
}

void JsonValue::fail(std::string_view cause) const {
  const std::string path = path_to(*value_, *document_->root_).value_or("");
  throw Error(fmt::format("{}: {}: {}", document_->name_,
                          path.empty() ? "top level" : path.substr(path.starts_with('.') ? 1 : 0), cause));
}

void JsonValue::fail_unknown(std::string_view kind, std::string_view name,
                             const std::vector<std::string_view>& known) const {
  if (known.empty()) fail(fmt::format("unknown {} {}; none is defined", kind, in_quotes(name)));
  const std::string lower = lower_case(name.substr(0, 100));
  const auto nearest =
      std::ranges::min(known, {}, [&](std::string_view other) { return edit_distance(lower, other); });
  fail(fmt::format("unknown {} {}; the nearest known one is {}", kind, in_quotes(name), in_quotes(nearest)));
}

}  // namespace rastrum
