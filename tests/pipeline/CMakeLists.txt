rastrum_test(pipeline
  SOURCES coverage_test.cpp depth_test.cpp extreme_values_test.cpp mesh_test.cpp ordering_test.cpp
    physical_test.cpp renderer_test.cpp sampling_test.cpp
    shading_test.cpp stages_test.cpp texture_test.cpp visibility_test.cpp
  LIBRARIES rastrum_oracle)
if(NOT RASTRUM_SANITIZE)
  target_sources(test-pipeline PRIVATE allocation_test.cpp)
endif()
set_tests_properties(pipeline PROPERTIES COST 1000)  # The longest starts first.
