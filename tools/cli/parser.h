#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace CLI {
class App;
}

namespace rastrum::cli {

// Stores an option's value, or returns false if it is not valid.
using Reader = std::function<bool(const std::string&)>;

struct Option {
  std::string name, placeholder, help;
  std::string expected{};  // Completes "--name takes ...". If empty, the placeholder does.
};

enum class InputCount { kOne, kAtMostOne, kMany };

// One command's options. This and Parser are all that sees CLI11, which is slow to compile.
class Command {
 public:
  explicit Command(CLI::App& app) : app_(&app) {}

  // Heads the options that follow in the help. Those under an empty title are left out of it.
  void begin_group(const std::string& title);

  void add_flag(const std::string& name, const std::string& help, const std::function<void()>& set);
  void add_value(const Option& option, const Reader& read);
  // Items are separated by commas, and the option may be repeated.
  void add_list(const Option& option, const Reader& read_item);
  // The arguments that are no options.
  void add_inputs(const Option& option, InputCount count, const Reader& read_item);

 private:
  CLI::App* app_;
};

class Parser {
 public:
  Parser(const std::string& description, const std::string& footer);
  ~Parser();

  Command add_command(const std::string& name, const std::string& description, const std::string& footer,
                      const std::function<void()>& when_chosen);

  // Returns false if it has answered --help, --version or --generate. Throws UsageError.
  bool parse(int argc, const char* const* argv);

 private:
  std::unique_ptr<CLI::App> app_;
};

}  // namespace rastrum::cli
