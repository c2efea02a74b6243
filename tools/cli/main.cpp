#include <csignal>
#include <optional>
#include <string>

#include <malloc.h>
#include <tbb/global_control.h>

#include "command_line.h"
#include "messages.h"
#include "outputs.h"

namespace {

using namespace rastrum::cli;

enum ExitStatus { kSuccess = 0, kFailure = 1, kWrongUsage = 2 };

// Each step of a load frees large arrays, and the next takes new ones. If they went back to the system in
// between, it would have to clear them again.
void reuse_freed_memory() {
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
}

ExitStatus run(const Arguments& arguments) {
  std::optional<tbb::global_control> thread_limit;  // It binds loading as well as drawing.
  if (arguments.renderer.threads > 0) {
    thread_limit.emplace(tbb::global_control::max_allowed_parallelism, arguments.renderer.threads);
  }
  const bool succeeded = arguments.command == nullptr || arguments.command(arguments);
  flush_standard_output();
  return succeeded ? kSuccess : kFailure;
}

}  // namespace

int main(int argc, char** argv) {
  reuse_freed_memory();
  // A closed pipe, or a limit on file sizes, is then an output that cannot be written.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return run(parse_command_line(argc, argv));
  } catch (const UsageError& error) {
    report("error", std::string(error.what()) + " (see rastrum --help)");
    return kWrongUsage;
  } catch (const std::exception& error) {
    report("error", describe(error));
  }
  return kFailure;
}
