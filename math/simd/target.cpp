#include <array>

#include <rastrum/math/simd/target.h>

namespace rastrum {

// Asks the compiler's runtime, because loading Highway's shared library for this would take milliseconds.
std::vector<SimdTarget> supported_simd_targets() {
  std::vector<SimdTarget> targets{SimdTarget::kPortable};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma")) {
    targets.push_back(SimdTarget::kAvx2);
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw")) {
      targets.push_back(SimdTarget::kAvx512);
    }
  }
#endif
  return targets;
}

SimdTarget best_simd_target() { return supported_simd_targets().back(); }

std::string_view name_of(SimdTarget target) {
  return std::array{"portable", "avx2", "avx512"}[static_cast<size_t>(target)];
}

}  // namespace rastrum
