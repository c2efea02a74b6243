# ctest checks the manual's links and its quick examples. The target check-docs runs them all, and needs ffmpeg and man.
if(NOT RASTRUM_PYTHON OR RASTRUM_SANITIZE)
  return()
endif()
rastrum_python_tests(docs pages)

set(run_examples ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/bench/features
  ${RASTRUM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/examples.py ${PROJECT_BINARY_DIR})
add_test(NAME docs-examples COMMAND ${run_examples} --quick)

if(RASTRUM_BENCHMARKS)
  file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
  set(snippets ${CMAKE_CURRENT_BINARY_DIR}/snippets.cpp)
  add_custom_command(OUTPUT ${snippets} DEPENDS ${pages} pages.py snippets.py
    COMMAND ${RASTRUM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/snippets.py ${snippets})
  add_executable(docs-snippets EXCLUDE_FROM_ALL ${snippets} ${PROJECT_SOURCE_DIR}/bench/loops/registry.cpp)
  target_include_directories(docs-snippets PRIVATE .)
  target_compile_options(docs-snippets PRIVATE -O0 -Wno-shadow -Wno-unused)
  target_link_libraries(docs-snippets PRIVATE rastrum::bench rastrum::inspect)
  set_target_properties(docs-snippets PROPERTIES EXPORT_COMPILE_COMMANDS OFF)  # Keeps it from the linter.
  add_custom_target(check-docs COMMAND ${run_examples} DEPENDS rastrum docs-snippets USES_TERMINAL)
endif()
