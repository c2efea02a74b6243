if(NOT RASTRUM_BENCHMARKS)
  return()
endif()

add_test(NAME bench-checks COMMAND rastrum-bench --check)

add_executable(test-wrong-loops wrong_loops.cpp)
target_include_directories(test-wrong-loops PRIVATE ..)
target_link_libraries(test-wrong-loops PRIVATE rastrum_harness)

function(has_report_packages result python)
  execute_process(COMMAND ${python} -c "import jinja2, matplotlib" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(RASTRUM_PYTHON python3 HINTS /usr/bin VALIDATOR has_report_packages)
if(NOT RASTRUM_PYTHON)
  message(WARNING "No python3 with matplotlib and Jinja was found, so most of the harness's tests are left out")
  return()
endif()

set(suites harness report)
# Mesa leaks at exit, which the sanitizers would report.
if(TARGET rastrum-versus-llvmpipe AND NOT RASTRUM_SANITIZE)
  list(APPEND suites peer)
endif()
foreach(suite IN LISTS suites)
  add_test(NAME bench-${suite} COMMAND ${RASTRUM_PYTHON} -B -m unittest ${suite}_test
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(bench-${suite} PROPERTIES ENVIRONMENT RASTRUM_BUILD=${PROJECT_BINARY_DIR})
endforeach()
