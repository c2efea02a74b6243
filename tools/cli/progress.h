#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace rastrum::cli {

// Tells the user how a run goes: messages as they come, a bar if standard error is a terminal, and a summary.
// Threads may share it.
class Progress {
 public:
  // `total` counts the views of all inputs.
  explicit Progress(size_t total);

  void advance(size_t views);
  void warn(std::string_view message);

  // One of these for each input.
  void count_rendered();
  void count_skipped();
  void count_failed(const std::string& input, std::string_view message);

  // Takes the bar away, and returns whether no input failed.
  bool finish(bool with_summary);

 private:
  using Clock = std::chrono::steady_clock;

  void print(std::string_view kind, std::string_view message);
  void draw_bar();
  void erase_bar() const;

  std::mutex mutex_;
  size_t total_, done_ = 0, rendered_ = 0, skipped_ = 0;
  std::vector<std::string> failed_;
  bool has_bar_;
  Clock::time_point start_ = Clock::now(), next_bar_ = start_;
};

}  // namespace rastrum::cli
