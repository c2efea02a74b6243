#include "progress.h"

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>
#include <unistd.h>

#include "messages.h"

namespace rastrum::cli {

Progress::Progress(size_t total) : total_(total), has_bar_(total > 1 && isatty(STDERR_FILENO) != 0) {
  draw_bar();
}

void Progress::advance(size_t views) {
  const std::scoped_lock lock(mutex_);
  done_ += views;
  if (Clock::now() >= next_bar_) draw_bar();
}

void Progress::warn(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  print("warning", message);
}

void Progress::count_rendered() {
  const std::scoped_lock lock(mutex_);
  ++rendered_;
}

void Progress::count_skipped() {
  const std::scoped_lock lock(mutex_);
  ++skipped_;
}

void Progress::count_failed(const std::string& input, std::string_view message) {
  const std::scoped_lock lock(mutex_);
  failed_.push_back(input);
  print("error", message);
}

bool Progress::finish(bool with_summary) {
  erase_bar();
  if (with_summary) {
    std::ranges::sort(failed_);
    for (const std::string& input : failed_) report("failed", input);
    report("done", fmt::format("{} rendered, {} skipped, {} failed", rendered_, skipped_, failed_.size()));
  }
  return failed_.empty();
}

void Progress::print(std::string_view kind, std::string_view message) {
  erase_bar();
  report(kind, message);
  draw_bar();
}

void Progress::draw_bar() {
  if (!has_bar_) return;
  constexpr size_t kWidth = 30;
  const Clock::time_point now = Clock::now();
  next_bar_ = now + std::chrono::milliseconds(100);
  std::string bar =
      fmt::format("\r[{:<{}}] {}/{}", std::string(kWidth * done_ / total_, '#'), kWidth, done_, total_);
  if (done_ > 0) {
    const double left = std::chrono::duration<double>(now - start_).count() * (total_ - done_) / done_;
    bar += fmt::format(", {:.0f} s left", left);
  }
  std::fputs((bar + "\x1B[K").c_str(), stderr);
}

void Progress::erase_bar() const {
  if (has_bar_) std::fputs("\r\x1B[K", stderr);
}

}  // namespace rastrum::cli
