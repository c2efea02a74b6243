#pragma once

#include <memory>
#include <string_view>
#include <vector>

namespace rastrum {

// An instruction set that the kernels are compiled for. All give the same pixels. kPortable is SSSE3 on
// x86-64 and NEON on AArch64.
enum class SimdTarget { kPortable, kAvx2, kAvx512 };

// The targets that this processor can run, from kPortable to the fastest.
std::vector<SimdTarget> supported_simd_targets();
SimdTarget best_simd_target();

// "portable", "avx2" or "avx512".
std::string_view name_of(SimdTarget target);

// Defined by the kernel file of each interface, once per target: see RASTRUM_IMPLEMENT in lanes.h.
template <class Interface, SimdTarget kTarget>
std::unique_ptr<Interface> make_implementation();

// Makes a stage, or another object with SIMD kernels, for a supported target.
template <class Interface>
std::unique_ptr<Interface> make_for([[maybe_unused]] SimdTarget target) {
#ifdef __x86_64__
  if (target == SimdTarget::kAvx512) return make_implementation<Interface, SimdTarget::kAvx512>();
  if (target == SimdTarget::kAvx2) return make_implementation<Interface, SimdTarget::kAvx2>();
#endif
  return make_implementation<Interface, SimdTarget::kPortable>();
}

}  // namespace rastrum
