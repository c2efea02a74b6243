#include <cmath>
#include <string>
#include <utility>

#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/shapes/size_limits.h>

namespace rastrum::shapes {
namespace {

thread_local SizeTotals* current_totals = nullptr;

std::string readable_count(double count) {
  if (!std::isfinite(count)) return "more than 1e+308";
  if (count >= 1e15) return fmt::format("{:.3g}", count);
  std::string digits = fmt::format("{:.0f}", count);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

}  // namespace

SizeTotals::SizeTotals(std::string_view scope, double times_limit)
    : scope_(scope), times_limit_(times_limit), outer_(std::exchange(current_totals, this)) {}

SizeTotals::~SizeTotals() { current_totals = outer_; }

void SizeTotals::add(double size, std::string_view units, double limit) {
  check_at_most(sums_[units] += size, fmt::format("{} in {}", units, scope_), times_limit_ * limit);
  if (outer_ != nullptr) outer_->add(size, units, limit);
}

void check_size(double size, std::string_view units, double limit) {
  check_at_most(size, units, limit);
  if (current_totals != nullptr) current_totals->add(size, units, limit);
}

void check_at_most(double value, std::string_view units, double limit) {
  if (value <= limit) return;
  throw Error(fmt::format("this would make {} {}; the limit is {}", readable_count(value), units,
                          readable_count(limit)));
}

void check_at_least(double value, double least, std::string_view name) {
  if (!(value >= least)) throw Error(fmt::format("{} must be at least {}, not {}", name, least, value));
}

void check_positive(double value, std::string_view name) {
  if (!(value > 0)) throw Error(fmt::format("{} must be above 0, not {}", name, value));
}

}  // namespace rastrum::shapes
