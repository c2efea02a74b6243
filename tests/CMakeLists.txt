find_package(Catch2 REQUIRED)

# What every test program shares, with main(). Its headers are "support/...".
add_library(rastrum_test_support STATIC support/main.cpp support/temporary_folder.cpp)
target_include_directories(rastrum_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(rastrum_test_support PUBLIC Catch2::Catch2 fmt::fmt)

# Builds the program test-NAME from the sources, and has ctest run it:
#   rastrum_test(NAME SOURCES file... [LIBRARIES target...])
function(rastrum_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(test-${name} ${test_SOURCES})
  target_link_libraries(test-${name} PRIVATE rastrum_test_support ${test_LIBRARIES})
  target_compile_options(test-${name} PRIVATE -O1)  # Catch2's macros are slow to optimise further.
  add_test(NAME ${name} COMMAND test-${name})
endfunction()
target_compile_options(rastrum_test_support PRIVATE -O0)

function(has_test_packages result python)
  execute_process(COMMAND ${python} -c "import jinja2, matplotlib, numpy, PIL" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(RASTRUM_PYTHON python3 HINTS /usr/bin VALIDATOR has_test_packages)

# Has ctest run each SUITE_test.py of the current folder, as PREFIX-SUITE:
#   rastrum_python_tests(PREFIX SUITE...)
function(rastrum_python_tests prefix)
  if(NOT RASTRUM_PYTHON)
    message(WARNING "No python3 with Jinja, matplotlib, NumPy and Pillow was found, so most ${prefix} tests are left out")
    return()
  endif()
  foreach(suite IN LISTS ARGN)
    add_test(NAME ${prefix}-${suite} COMMAND ${RASTRUM_PYTHON} -B -m unittest ${suite}_test
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${prefix}-${suite} PROPERTIES ENVIRONMENT RASTRUM_BUILD=${PROJECT_BINARY_DIR})
  endforeach()
endfunction()

# Every subfolder with a CMakeLists.txt holds the tests of one layer.
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
