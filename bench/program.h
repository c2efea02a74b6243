#pragma once

#include <exception>
#include <iostream>

#include <CLI/CLI.hpp>

namespace rastrum::bench {

// Parses the command line, and returns the exit status: 2 for wrong usage, 1 if `run` throws, otherwise 0.
template <class Run>
int run_program(CLI::App& app, int argc, char** argv, const Run& run) {
  try {
    app.parse(argc, argv);
    run();
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    std::cerr << app.get_name() << ": " << error.what() << '\n';
    return 1;
  }
}

}  // namespace rastrum::bench
