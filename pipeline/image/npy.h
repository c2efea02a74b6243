#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>

#include <rastrum/pipeline/image/file.h>

namespace rastrum {

// An array as a NumPy file. `shape` has two or more sides, of which the last varies fastest in `values`.
Bytes encode_npy(std::span<const float> values, std::initializer_list<int> shape);
Bytes encode_npy(std::span<const int32_t> values, std::initializer_list<int> shape);

}  // namespace rastrum
