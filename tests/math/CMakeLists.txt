rastrum_test(math SOURCES simd_test.cpp transform_test.cpp LIBRARIES rastrum_oracle)
rastrum_kernels(test-math exponentials.cpp)
