#pragma once

#include <algorithm>

namespace rastrum {

// From 0 to 1. NaN counts as 0.
inline float within_unit(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

// The C library's results differ between platforms. These use only exactly rounded operations, are within
// 1e-15 of the truth, and are exact at multiples of 90 degrees.
double sin_degrees(double angle);
double cos_degrees(double angle);
double tan_degrees(double angle);

// In degrees, within 1e-13. The first is from -180 to 180, and 0 at the origin. The second clamps `cosine` to
// -1..1.
double atan2_degrees(double y, double x);
double acos_degrees(double cosine);

// The relative error is below 1e-15; that of a power grows by as much with each unit of its logarithm.
double exponential(double x);
double natural_log(double x);
// A negative base needs a whole exponent.
double raised(double base, double exponent);

}  // namespace rastrum
