find_package(nlohmann_json REQUIRED)

rastrum_test(tools SOURCES programs_test.cpp LIBRARIES rastrum::pipeline nlohmann_json::nlohmann_json)
add_dependencies(test-tools rastrum example-triangle)
target_compile_definitions(test-tools PRIVATE
  RASTRUM_PROGRAM="$<TARGET_FILE:rastrum>"
  RASTRUM_EXAMPLE="$<TARGET_FILE:example-triangle>"
  RASTRUM_GALLERY="${PROJECT_SOURCE_DIR}/scenes/gallery")

rastrum_python_tests(tools batches data_maps failures info limits pictures sequences teach)
