#include "confinement.h"

#include <condition_variable>
#include <cstdio>
#include <mutex>

#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/image/file.h>
#include <rastrum/scenes/files/words.h>

#include "memory_file.h"
#include "tutor.h"

namespace rastrum::teach {
namespace {

constexpr int kCpuSeconds = 3, kWallSeconds = 60, kMostChildren = 4;
constexpr rlim_t kMemory = 1 << 30;

void lower_limit(int resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
  if (setrlimit(resource, &limit) != 0) throw Error("cannot limit the work of a request");
}

void confine_this_process() {
  lower_limit(RLIMIT_CPU, kCpuSeconds);
  lower_limit(RLIMIT_CORE, 0);
  alarm(kWallSeconds);
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  constexpr bool kSanitized = true;  // They take terabytes of addresses, and probe memory through a pipe.
#else
  constexpr bool kSanitized = false;
#endif
  if (kSanitized) return;
  lower_limit(RLIMIT_NOFILE, 0);
  lower_limit(RLIMIT_DATA, kMemory);
}

// One of the places for a child, which it waits for. GCC 12's std::counting_semaphore can miss a wake-up.
class ChildPlace {
 public:
  ChildPlace() {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [] { return taken_ < kMostChildren; });
    ++taken_;
  }
  ChildPlace(const ChildPlace&) = delete;
  ChildPlace& operator=(const ChildPlace&) = delete;
  ~ChildPlace() {
    const std::scoped_lock lock(mutex_);
    --taken_;
    freed_.notify_one();
  }

 private:
  static inline std::mutex mutex_;
  static inline std::condition_variable freed_;
  static inline int taken_ = 0;
};

// Returns its wait status, or -1 if it could not start.
int run_child(const std::string& path, const std::string& simd, const MemoryFile& in, const MemoryFile& out) {
  const char* words[] = {"rastrum",    "teach",  "--threads",  "1",    "--answer",
                         path.c_str(), "--simd", simd.c_str(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);

  const ChildPlace place;
  pid_t child = 0;
  int status = -1;
  if (posix_spawn(&child, "/proc/self/exe", &actions, nullptr, const_cast<char**>(words), environ) == 0)
    waitpid(child, &status, 0);
  posix_spawn_file_actions_destroy(&actions);
  return status;
}

}  // namespace

std::string head_line_of(const Reply& reply) {
  return fmt::format("{} {} {}\n", reply.status, reply.body.size(), reply.type);
}

Reply ask_confined(std::string_view path, std::string_view json, const RendererOptions& options) {
  const MemoryFile in(json), out;
  const int status = run_child(std::string(path), std::string(name_of(options.simd)), in, out);
  if (status != -1 && WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGALRM))
    return Reply::refusal(422, fmt::format("this scene takes more than {} seconds to draw", kCpuSeconds));
  if (status != 0) return Reply::refusal(500, "the process that was to draw this scene failed");

  const Bytes bytes = read_file(out.path());
  std::string_view body(bytes.data(), bytes.size()), head = take_line(body);
  const int http_status = std::stoi(std::string(take_word(head)));
  take_word(head);  // The length, which here is all the rest.
  return {http_status, std::string(trimmed(head)), std::string(body)};
}

void answer_confined(std::string_view path, const RendererOptions& options) {
  confine_this_process();
  std::string json(kMaxRequestBody, '\0');
  json.resize(std::fread(json.data(), 1, json.size(), stdin));
  const Reply reply = Tutor::reply_about_own_scene(path, json, options);
  fmt::print("{}", head_line_of(reply));
  std::fwrite(reply.body.data(), 1, reply.body.size(), stdout);
  _exit(std::fflush(stdout) == 0 ? 0 : 1);
}

}  // namespace rastrum::teach
