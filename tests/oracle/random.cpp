#include "oracle/random.h"

#include <cstdlib>

#include "support/catch.h"

namespace rastrum::test {

void for_each_seed(int count, const std::function<void(Random&)>& property) {
  uint64_t first = 1;
  uint64_t last = count;
  if (const char* chosen = std::getenv("RASTRUM_SEEDS")) {
    char* rest = nullptr;
    first = std::strtoull(chosen, &rest, 10);
    last = *rest == '-' ? std::strtoull(rest + 1, nullptr, 10) : first;
    REQUIRE(first <= last);
  }
  for (uint64_t seed = first; seed <= last; ++seed) {
    INFO("To replay, run this test with RASTRUM_SEEDS=" << seed);
    Random random(seed);
    property(random);
  }
}

}  // namespace rastrum::test
