#include <algorithm>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include <rastrum/bench/measure.h>
#include <rastrum/bench/suites.h>

namespace {

std::vector<void (*)(double)>& scene_suites() {
  static std::vector<void (*)(double)> suites;
  return suites;
}

void print_help() {
  benchmark::PrintDefaultHelp();
  std::puts(
      "          [--check]  run each benchmark once, with small frames, for its checks alone\n\n"
      "Example: rastrum-bench --benchmark_filter=^triangles/regular --benchmark_out=run.json\n"
      "docs/benchmarks.md lists the benchmarks.");
}

}  // namespace

rastrum::bench::SceneSuite::SceneSuite(void (*add)(double amount)) { scene_suites().push_back(add); }

int main(int argc, char** argv) {
  using namespace rastrum::bench;
  std::vector<char*> arguments(argv, argv + argc);
  const bool check = std::erase(arguments, std::string_view("--check")) > 0;
  // The library's default of half a second is too long for hundreds of benchmarks. Later flags win.
  std::string min_time =
      std::string("--benchmark_min_time=") + (check ? "0" : "0.1") + RASTRUM_SECONDS_SUFFIX;
  arguments.insert(arguments.begin() + 1, min_time.data());
  int count = static_cast<int>(arguments.size());
  arguments.push_back(nullptr);
  benchmark::Initialize(&count, arguments.data(), print_help);
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

  const double amount = check ? 0.01 : 1;
  add_memory_benchmark(amount);  // First, because it reads the peak of the whole process.
  add_loop_sweeps();
  add_clipper_benchmarks();
  add_geometry_stage_benchmarks();
  add_tile_stage_benchmarks();
  add_scaling_benchmarks(amount);
  add_thread_sweeps(amount);
  for (const auto add : scene_suites()) add(amount);

  const size_t matched = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return matched == 0 || any_failed() ? 1 : 0;
}
