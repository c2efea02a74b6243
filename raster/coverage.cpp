#include <bit>

#include <rastrum/raster/coverage.h>

namespace rastrum {

int64_t CoverageBatch::covered_samples() const {
  int64_t total = 0;
  for (int i = 0; i < count * samples; ++i) total += std::popcount(masks[i]);
  return total;
}

}  // namespace rastrum
