#include <utility>

#include <rastrum/pipeline/mesh/first_equal.h>

namespace rastrum {

// A counting sort on the hashes' top bits. Each block of indices has its own stretch of every bucket.
HashBuckets::HashBuckets(const AlignedVector<uint32_t>& hashes) : entries(hashes.size()) {
  constexpr size_t kBucketSize = 1 << 14, kMostBuckets = 1 << 10, kBlock = 1 << 17;
  const size_t bucket_count = std::min(hashes.size() / kBucketSize + 1, kMostBuckets);
  std::vector places(divide_up(hashes.size(), kBlock), std::vector<uint32_t>(bucket_count));
  const auto for_each_hash = [&](const auto& visit) {
    tbb::parallel_for(size_t{0}, places.size(), [&](size_t block) {
      const size_t end = std::min((block + 1) * kBlock, hashes.size());
      for (size_t i = block * kBlock; i < end; ++i) visit(i, places[block][hashes[i] * bucket_count >> 32]);
    });
  };

  for_each_hash([](size_t, uint32_t& count) { ++count; });
  uint32_t total = 0;
  for (size_t bucket = 0; bucket < bucket_count; ++bucket) {
    starts.push_back(total);
    for (std::vector<uint32_t>& block : places) {
      block[bucket] = std::exchange(total, total + block[bucket]);
    }
  }
  starts.push_back(total);
  for_each_hash([&](uint32_t i, uint32_t& place) { entries[place++] = {hashes[i], i}; });
}

}  // namespace rastrum
