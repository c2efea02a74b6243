#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numbers>

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <rastrum/math/elementary.h>
#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/text.h>
#include <rastrum/scenes/files/words.h>
#include <rastrum/scenes/shapes/formula.h>

namespace rastrum::shapes {
namespace {

constexpr double kDegreesPerRadian = 180 / std::numbers::pi;

struct NamedFunction {
  std::string_view name;
  void (*function)(std::span<double>);
};

template <double (*Function)(double)>
void for_all(std::span<double> values) {
  for (double& value : values) value = Function(value);
}

// On a grid, a term such as sin(6 * x) has the same few arguments again and again.
template <double (*Function)(double)>
void with_recent_results(std::span<double> values) {
  constexpr int kBits = 11;
  thread_local std::vector<std::pair<double, double>> table(1 << kBits, {NAN, NAN});
  const std::span recent(table);
  for (double& value : values) {
    auto& [known, result] = recent[std::bit_cast<uint64_t>(value) * 0x9E3779B97F4A7C15 >> (64 - kBits)];
    if (known != value) {
      known = value;
      result = Function(value);
    }
    value = result;
  }
}

double magnitude_of(double x) { return std::abs(x); }
double square_root_of(double x) { return std::sqrt(x); }
double square_of(double x) { return x * x; }
double negative_of(double x) { return -x; }

template <double (*OfDegrees)(double)>
double of_radians(double angle) {
  return OfDegrees(angle * kDegreesPerRadian);
}

constexpr std::array<NamedFunction, 7> kFormulaFunctions{{
    {"abs", for_all<magnitude_of>},
    {"sqrt", for_all<square_root_of>},
    {"exp", with_recent_results<exponential>},
    {"log", with_recent_results<natural_log>},
    {"sin", with_recent_results<of_radians<sin_degrees>>},
    {"cos", with_recent_results<of_radians<cos_degrees>>},
    {"tan", with_recent_results<of_radians<tan_degrees>>},
}};

}  // namespace

// Recursive descent. A power binds tighter than a minus before it, and groups to the right.
class Formula::Parser {
 public:
  Parser(std::string_view text, std::vector<Step>& steps) : text_(text), rest_(text), steps_(steps) {}

  void parse() {
    sum();
    skip_blanks(rest_);
    if (!rest_.empty()) fail("expected an operator");
  }

 private:
  using Kind = Step::Kind;

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("{} at character {} of the formula", cause, text_.size() - rest_.size() + 1));
  }

  bool take(char symbol) {
    skip_blanks(rest_);
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void expect(char symbol) {
    if (!take(symbol)) fail(fmt::format("expected \"{}\"", symbol));
  }

  // Parses the right-hand side of an operator.
  bool take_operator(char symbol, Kind kind, void (Parser::*operand)()) {
    if (!take(symbol)) return false;
    (this->*operand)();
    if (kind == Kind::kPower && steps_.back().kind == Kind::kNumber && steps_.back().number == 2) {
      steps_.back() = {.kind = Kind::kCall, .function = for_all<square_of>};
    } else {
      steps_.push_back({kind});
    }
    return true;
  }

  void sum() {
    product();
    while (take_operator('+', Kind::kAdd, &Parser::product) ||
           take_operator('-', Kind::kSubtract, &Parser::product)) {
    }
  }

  void product() {
    factor();
    while (take_operator('*', Kind::kMultiply, &Parser::factor) ||
           take_operator('/', Kind::kDivide, &Parser::factor)) {
    }
  }

  void factor() {
    if (++depth_ > kMaxNesting) fail(fmt::format("the nesting passes its limit of {}", kMaxNesting));
    if (take('-')) {
      factor();
      steps_.push_back({.kind = Kind::kCall, .function = for_all<negative_of>});
    } else {
      atom();
      take_operator('^', Kind::kPower, &Parser::factor);
    }
    --depth_;
  }

  void atom() {
    if (take('(')) {
      sum();
      return expect(')');
    }
    const size_t letters =
        std::ranges::find_if(rest_, [](char c) { return (c | 0x20) < 'a' || (c | 0x20) > 'z'; }) -
        rest_.begin();
    if (letters > 0) return named(rest_.substr(0, letters));
    double number = 0;
    const auto result = fast_float::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (result.ec != std::errc()) fail("expected a number, a name or a bracket");
    rest_.remove_prefix(result.ptr - rest_.data());
    steps_.push_back({.kind = Kind::kNumber, .number = number});
  }

  void named(std::string_view name) {
    const auto* const known = std::ranges::find(kFormulaFunctions, name, &NamedFunction::name);
    const bool is_coordinate = name == "x" || name == "y" || name == "z",
               is_choice = name == "min" || name == "max";
    if (known == kFormulaFunctions.end() && !is_coordinate && !is_choice && name != "pi")
      fail("unknown name " + in_quotes(name));
    rest_.remove_prefix(name.size());
    if (is_coordinate) return steps_.push_back({.kind = Kind::kCoordinate, .axis = name[0] - 'x'});
    if (name == "pi") return steps_.push_back({.kind = Kind::kNumber, .number = std::numbers::pi});
    expect('(');
    sum();
    if (!is_choice) steps_.push_back({.kind = Kind::kCall, .function = known->function});
    while (is_choice && take_operator(',', name == "min" ? Kind::kMin : Kind::kMax, &Parser::sum)) {
    }
    expect(')');
  }

  std::string_view text_, rest_;
  std::vector<Step>& steps_;
  int depth_ = 0;
};

Formula::Formula(std::string_view text) { Parser(text, steps_).parse(); }

double Formula::operator()(const Double3& point) const {
  const Vec3 place(point.data());
  double value = 0;
  evaluate_batch({&place, 1}, {&value, 1});
  return value;
}

void Formula::operator()(std::span<const Vec3> points, std::span<double> values) const {
  for (size_t first = 0; first < points.size(); first += kBatch)
    evaluate_batch(points.subspan(first, std::min(kBatch, points.size() - first)), values.subspan(first));
}

void Formula::evaluate_batch(std::span<const Vec3> points, std::span<double> values) const {
  // A level of nesting holds at most an argument, a sum and a product.
  std::array<std::array<double, kBatch>, 3 * kMaxNesting + 1> stack;
  const size_t count = points.size();
  size_t size = 0;
  const auto push = [&](const auto& value_at) {
    std::ranges::transform(points, stack[size++].begin(), value_at);
  };
  const auto combine = [&](const auto& operation) {
    --size;
    for (size_t i = 0; i < count; ++i) stack[size - 1][i] = operation(stack[size - 1][i], stack[size][i]);
  };
  for (const Step& step : steps_) {
    using Kind = Step::Kind;
    // clang-format off
    switch (step.kind) {
      case Kind::kNumber: push([number = step.number](const Vec3& /*point*/) { return number; }); break;
      case Kind::kCoordinate: push([axis = step.axis](const Vec3& point) { return point[axis]; }); break;
      case Kind::kAdd: combine(std::plus()); break;
      case Kind::kSubtract: combine(std::minus()); break;
      case Kind::kMultiply: combine(std::multiplies()); break;
      case Kind::kDivide: combine(std::divides()); break;
      case Kind::kPower: combine(raised); break;
      case Kind::kMin: combine([](double a, double b) { return std::min(a, b); }); break;
      case Kind::kMax: combine([](double a, double b) { return std::max(a, b); }); break;
      case Kind::kCall: step.function(std::span(stack[size - 1]).first(count)); break;
    }
    // clang-format on
  }
  std::copy_n(stack[0].begin(), count, values.begin());
}

}  // namespace rastrum::shapes
