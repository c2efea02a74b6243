#include <algorithm>
#include <bit>
#include <numeric>

#include <rastrum/raster/coverage.h>

namespace rastrum {

int64_t CoverageBatch::covered_samples() const {
  int64_t total = 0;
  for (int i = 0; i < count * samples; ++i) total += std::popcount(masks[i]);
  return total;
}

void CoverageBatch::sort(CoverageBatch& spare) {
  int disorder = 0;
  for (int i = 1; i < count; ++i) disorder |= primitive_of(places[i]) - primitive_of(places[i - 1]);
  if (disorder >= 0) return;

  std::array<int, kBatchPrimitives> starts{};
  for (int i = 0; i < count; ++i) ++starts[primitive_of(places[i])];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
  std::copy_n(places.begin(), count, spare.places.begin());
  std::copy_n(masks.begin(), count * samples, spare.masks.begin());
  for (int i = 0; i < count; ++i) {
    const int to = starts[primitive_of(spare.places[i])]++;
    places[to] = spare.places[i];
    for (int sample = 0; sample < samples; ++sample)
      masks[to * samples + sample] = spare.masks[i * samples + sample];
  }
}

}  // namespace rastrum
