#include <cstdio>
#include <new>
#include <optional>
#include <string>

#include <tbb/global_control.h>

#include <rastrum/pipeline/error.h>

#include "command_line.h"
#include "messages.h"

namespace {

using namespace rastrum::cli;

enum ExitStatus { kSuccess = 0, kFailure = 1, kWrongUsage = 2 };

void run(const Arguments& arguments) {
  std::optional<tbb::global_control> thread_limit;  // It binds loading as well as drawing.
  if (arguments.renderer.threads > 0) {
    thread_limit.emplace(tbb::global_control::max_allowed_parallelism, arguments.renderer.threads);
  }
  if (arguments.command != nullptr) arguments.command(arguments);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw rastrum::Error("standard output cannot be written");
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run(parse_command_line(argc, argv));
    return kSuccess;
  } catch (const UsageError& error) {
    report("error", std::string(error.what()) + " (see rastrum --help)");
    return kWrongUsage;
  } catch (const std::bad_alloc&) {
    report("error", "there is not enough memory for this input at this size");
  } catch (const std::exception& error) {
    report("error", error.what());
  }
  return kFailure;
}
