find_package(nlohmann_json REQUIRED)

rastrum_test(tools SOURCES programs_test.cpp LIBRARIES rastrum::pipeline nlohmann_json::nlohmann_json)
add_dependencies(test-tools rastrum example-triangle)
target_compile_definitions(test-tools PRIVATE
  RASTRUM_PROGRAM="$<TARGET_FILE:rastrum>"
  RASTRUM_EXAMPLE="$<TARGET_FILE:example-triangle>"
  RASTRUM_GALLERY="${PROJECT_SOURCE_DIR}/scenes/gallery")

function(has_array_packages result python)
  execute_process(COMMAND ${python} -c "import numpy, PIL" RESULT_VARIABLE failed ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(RASTRUM_NUMPY_PYTHON python3 HINTS /usr/bin VALIDATOR has_array_packages)
if(NOT RASTRUM_NUMPY_PYTHON)
  message(WARNING "No python3 with NumPy and Pillow was found, so most of the command line's tests are left out")
  return()
endif()

foreach(suite batches data_maps info pictures)
  add_test(NAME tools-${suite} COMMAND ${RASTRUM_NUMPY_PYTHON} -B -m unittest ${suite}_test
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(tools-${suite} PROPERTIES ENVIRONMENT RASTRUM_BUILD=${PROJECT_BINARY_DIR})
endforeach()
