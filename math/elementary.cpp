#include <cmath>
#include <numbers>

#include <rastrum/math/elementary.h>

namespace rastrum {
namespace {

// Taylor's series in Horner's form: cos(x) for `power` 0 and sin(x) / x for `power` 1, where |x| <= pi / 4.
double series(double x, int power) {
  double sum = 1;
  for (int n = 18 + power; n > power; n -= 2) sum = 1 - sum * x * x / (n * (n - 1));
  return sum;
}

double shifted_sine(double angle, int quarter_turns) {
  int quadrant = 0;
  const double x = std::remquo(angle, 90.0, &quadrant) * (std::numbers::pi / 180);
  quadrant += quarter_turns;
  const double value = (quadrant & 1) != 0 ? series(x, 0) : x * series(x, 1);
  return (quadrant & 2) != 0 ? -value : value;
}

}  // namespace

double sin_degrees(double angle) { return shifted_sine(angle, 0); }
double cos_degrees(double angle) { return shifted_sine(angle, 1); }
double tan_degrees(double angle) { return sin_degrees(angle) / cos_degrees(angle); }

}  // namespace rastrum
