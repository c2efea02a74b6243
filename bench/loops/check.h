#pragma once

#include <rastrum/bench/loops/inputs.h>

namespace rastrum::bench {

// Compares a loop's output with the reference coverage, sample by sample, and returns how many pixels' worth
// of samples are covered. Throws std::runtime_error, naming the first difference, if the loop is wrong.
double check_loop(CoverageLoop& loop, const LoopInput& input);

}  // namespace rastrum::bench
