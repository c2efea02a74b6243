#pragma once

#include <array>
#include <cstddef>

namespace rastrum {

// Rounds a matrix's first rows for the kernels.
template <class Matrix, size_t kColumns, size_t kRows>
void copy_rows(const Matrix& matrix, std::array<std::array<float, kColumns>, kRows>& rows) {
  for (size_t row = 0; row < kRows; ++row) {
    for (size_t column = 0; column < kColumns; ++column)
      rows[row][column] = static_cast<float>(matrix(row, column));
  }
}

}  // namespace rastrum
