rastrum_layer(clip line_clippers.cpp polygon_clipper.cpp)
target_link_libraries(rastrum_clip PUBLIC rastrum::math)
