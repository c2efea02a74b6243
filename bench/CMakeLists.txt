find_package(benchmark 1.7 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

rastrum_layer(bench
  workloads/generator.cpp workloads/obj_text.cpp workloads/scene_writer.cpp workloads/shapes.cpp
  workloads/state_workloads.cpp workloads/workloads.cpp)
target_compile_definitions(rastrum_bench PRIVATE RASTRUM_SPOT_FOLDER="${PROJECT_SOURCE_DIR}/scenes/gallery/spot")
target_compile_options(rastrum_bench PRIVATE -O1)  # Nothing in it is timed, and JSON is slow to optimise.
target_link_libraries(rastrum_bench PUBLIC rastrum::scenes fmt::fmt PRIVATE nlohmann_json::nlohmann_json)

# All of rastrum-bench but the custom loops. The reference coverage is the tests' own, and needs no Catch2.
add_library(rastrum_harness OBJECT
  main.cpp measure.cpp
  frames/large_scenes.cpp frames/scaling.cpp
  loops/check.cpp loops/inputs.cpp loops/registry.cpp loops/sweeps.cpp
  stages/clippers.cpp stages/geometry_stages.cpp stages/staged_draw.cpp stages/tile_stages.cpp
  ../tests/oracle/coverage.cpp)
target_include_directories(rastrum_harness PRIVATE ../tests)
target_compile_definitions(rastrum_harness PRIVATE
  RASTRUM_SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/scenes"
  RASTRUM_SECONDS_SUFFIX="$<$<VERSION_GREATER_EQUAL:${benchmark_VERSION},1.8>:s>")
target_link_libraries(rastrum_harness PUBLIC rastrum::bench benchmark::benchmark PRIVATE TBB::tbb)

file(GLOB custom_loops CONFIGURE_DEPENDS loops/custom/*.cpp)
file(GLOB scene_suites CONFIGURE_DEPENDS scenes/*.cpp)  # They register themselves.
add_executable(rastrum-bench ${custom_loops} ${scene_suites})
target_link_libraries(rastrum-bench PRIVATE rastrum_harness)

function(rastrum_bench_program name)
  add_executable(${name} ${ARGN})
  target_compile_options(${name} PRIVATE -O1)  # What it times is in the libraries.
  target_link_libraries(${name} PRIVATE rastrum::bench CLI11::CLI11)
endfunction()
rastrum_bench_program(rastrum-workloads workloads/main.cpp)

# Nothing else links OpenGL, but the test of this library.
find_package(OpenGL COMPONENTS OpenGL EGL)
if(TARGET OpenGL::OpenGL AND TARGET OpenGL::EGL)
  add_library(rastrum_peer STATIC
    peer/difference.cpp peer/gl_frames.cpp peer/gl_objects.cpp peer/gl_state.cpp peer/llvmpipe.cpp peer/shaders.cpp
    peer/unit_shaders.cpp)
  target_compile_options(rastrum_peer PRIVATE -O1)
  target_link_libraries(rastrum_peer PUBLIC rastrum::bench OpenGL::OpenGL OpenGL::EGL)
  rastrum_bench_program(rastrum-versus-llvmpipe peer/main.cpp peer/contest.cpp)
  target_link_libraries(rastrum-versus-llvmpipe PRIVATE rastrum_peer)
  add_custom_target(headline
    COMMAND rastrum-workloads workloads
    COMMAND rastrum-versus-llvmpipe workloads --pictures workloads/pictures
    WORKING_DIRECTORY ${PROJECT_BINARY_DIR} USES_TERMINAL)
  add_custom_target(state-ratios
    COMMAND rastrum-workloads state-workloads --state
    COMMAND rastrum-versus-llvmpipe state-workloads --pictures state-workloads/pictures
    WORKING_DIRECTORY ${PROJECT_BINARY_DIR} USES_TERMINAL)
endif()
