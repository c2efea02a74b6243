#pragma once

#include <Eigen/Core>

namespace rastrum {

// Unaligned, so that their layout does not depend on the flags that a user's program is built with.
using Vec3 = Eigen::Matrix<double, 3, 1, Eigen::DontAlign>;
using Vec4 = Eigen::Matrix<double, 4, 1, Eigen::DontAlign>;
using Mat3 = Eigen::Matrix<double, 3, 3, Eigen::DontAlign>;
using Mat4 = Eigen::Matrix<double, 4, 4, Eigen::DontAlign>;

}  // namespace rastrum
