find_package(CLI11 REQUIRED)

add_executable(rastrum
  cli/bench.cpp cli/command_line.cpp cli/common_options.cpp cli/info.cpp cli/inputs.cpp cli/job.cpp cli/ledger.cpp
  cli/main.cpp cli/messages.cpp cli/option_values.cpp cli/outputs.cpp cli/parser.cpp cli/plan.cpp cli/progress.cpp
  cli/protection.cpp cli/reel.cpp cli/render.cpp cli/sequence_options.cpp cli/supervision.cpp cli/view_options.cpp)
target_compile_definitions(rastrum PRIVATE RASTRUM_VERSION="${PROJECT_VERSION}")
target_link_libraries(rastrum PRIVATE rastrum::scenes CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)

add_subdirectory(examples)
add_subdirectory(inspect)
add_subdirectory(teach)
