#pragma once

#include <map>
#include <string_view>

// Generated meshes and textures. A shape is a struct of parameters with two functions: check(shape) throws
// Error for one that is wrong or would be too large, at almost no cost, and make_mesh(shape) checks it and
// does the work.
namespace rastrum::shapes {

inline constexpr double kMaxPrimitives = 50'000'000;

// Throws an Error that gives both numbers, unless `size` is within `limit`. Sizes are doubles, which do not
// wrap around.
void check_size(double size, std::string_view units, double limit = kMaxPrimitives);
// The same for a parameter, which does not add up over shapes.
void check_at_most(double value, std::string_view units, double limit);

// While this lives, check_size() on its thread also sums the sizes of each unit, and holds the sum to a
// multiple of the limit. So many shapes cannot ask for more than one could by far. Totals may be nested.
class SizeTotals {
 public:
  explicit SizeTotals(std::string_view scope = "the whole scene", double times_limit = 8);
  SizeTotals(const SizeTotals&) = delete;
  SizeTotals& operator=(const SizeTotals&) = delete;
  ~SizeTotals();

  void add(double size, std::string_view units, double limit);

 private:
  std::string_view scope_;
  double times_limit_;
  std::map<std::string_view, double> sums_;
  SizeTotals* outer_;
};

// Throws an Error that names the parameter, unless it is at least `least`.
void check_at_least(double value, double least, std::string_view name);
void check_positive(double value, std::string_view name);

}  // namespace rastrum::shapes
