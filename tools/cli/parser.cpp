#include "parser.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <rastrum/scenes/files/text.h>

#include "../package/help/help.h"
#include "messages.h"

namespace rastrum::cli {
namespace {

CLI::Option* add_option(CLI::App& app, const Option& option, const Reader& read) {
  const auto store = [=](const CLI::results_t& values) {
    for (const std::string& value : values) {
      if (read(value)) continue;
      throw UsageError(fmt::format("{} takes {}, not {}", option.name,
                                   option.expected.empty() ? option.placeholder : option.expected,
                                   in_quotes(value)));
    }
    return true;
  };
  return app.add_option(option.name, CLI::callback_t(store), option.help)->type_name(option.placeholder);
}

OptionHelp help_of(const CLI::Option& option) {
  OptionHelp help{.placeholder = option.get_expected_max() > 0 ? option.get_type_name() : "",
                  .text = option.get_description(),
                  .group = option.get_group(),
                  .is_required = option.get_required(),
                  .takes_many = option.get_expected_max() > 1};
  for (const std::string& name : option.get_snames()) help.names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) help.names.push_back("--" + name);
  if (option.get_positional()) help.names.push_back(option.get_name(/*positional=*/true));
  return help;
}

CommandHelp help_of(const CLI::App& app) {
  CommandHelp help{app.get_name(), app.get_description(), app.get_footer()};
  for (const CLI::Option* option : app.get_options()) {
    if (!option->get_group().empty())
      (option->get_positional() ? help.inputs : help.options).push_back(help_of(*option));
  }
  for (const CLI::App* command : app.get_subcommands({})) help.commands.push_back(help_of(*command));
  return help;
}

bool print_generated(const CLI::App& app, std::string_view kind) {
  const auto generate = kind == "man"    ? man_page
                        : kind == "bash" ? bash_completions
                        : kind == "zsh"  ? zsh_completions
                        : kind == "fish" ? fish_completions
                                         : nullptr;
  if (generate == nullptr) return false;
  fmt::print("{}", generate(help_of(app)));
  throw CLI::Success();
}

}  // namespace

void Command::begin_group(const std::string& title) { app_->option_defaults()->group(title); }

void Command::add_flag(const std::string& name, const std::string& help, const std::function<void()>& set) {
  app_->add_flag_callback(name, set, help);
}

void Command::add_value(const Option& option, const Reader& read) { add_option(*app_, option, read); }

void Command::add_list(const Option& option, const Reader& read_item) {
  add_option(*app_, option, read_item)->delimiter(',')->take_all();
}

void Command::add_inputs(const Option& option, InputCount count, const Reader& read_item) {
  CLI::Option* inputs = add_option(*app_, option, read_item)->required(count != InputCount::kAtMostOne);
  if (count == InputCount::kMany) inputs->expected(1, -1)->allow_extra_args();
}

Parser::Parser(const std::string& description, const std::string& footer)
    : app_(std::make_unique<CLI::App>(description, "rastrum")) {
  app_->set_version_flag("--version", "rastrum " RASTRUM_VERSION);
  add_option(*app_, {"--generate", "man|bash|zsh|fish", "Print the manual page, or a shell's completions"},
             [this](const std::string& kind) { return print_generated(*app_, kind); });
  app_->footer(footer)->require_subcommand(0, 1);
}

Parser::~Parser() = default;

Command Parser::add_command(const std::string& name, const std::string& description,
                            const std::string& footer, const std::function<void()>& when_chosen) {
  return Command(*app_->add_subcommand(name, description)->footer(footer)->callback(when_chosen));
}

bool Parser::parse(int argc, const char* const* argv) try {
  app_->parse(argc, argv);
  return true;
} catch (const CLI::Success& request) {
  app_->exit(request);  // Despite its name, this only prints.
  return false;
} catch (const CLI::ParseError& error) {
  throw UsageError(error.what());
}

}  // namespace rastrum::cli
