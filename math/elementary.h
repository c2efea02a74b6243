#pragma once

namespace rastrum {

// The C library's results differ between platforms. These use only exactly rounded operations, are within
// 1e-15 of the truth, and are exact at multiples of 90 degrees.
double sin_degrees(double angle);
double cos_degrees(double angle);
double tan_degrees(double angle);

}  // namespace rastrum
