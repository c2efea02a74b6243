# Another project, as docs/installing.md shows it. ../steps.sh puts the README's example beside it, as triangle.cpp.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(RASTRUM_URL)
  include(FetchContent)
  FetchContent_Declare(rastrum GIT_REPOSITORY ${RASTRUM_URL} GIT_TAG main)
  FetchContent_MakeAvailable(rastrum)
else()
  find_package(rastrum 0.1 REQUIRED)
  add_executable(explain explain.cpp)
  target_link_libraries(explain PRIVATE rastrum::scenes rastrum::inspect)
endif()

add_executable(triangle triangle.cpp)
target_link_libraries(triangle PRIVATE rastrum::pipeline)
