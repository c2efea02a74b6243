rastrum_layer(math aligned_vector.cpp elementary.cpp transform.cpp simd/target.cpp)
target_link_libraries(rastrum_math PUBLIC Eigen3::Eigen)
