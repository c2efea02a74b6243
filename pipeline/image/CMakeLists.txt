target_sources(rastrum_pipeline PRIVATE accumulation.cpp decode.cpp file.cpp jpeg.cpp npy.cpp pixels.cpp png.cpp
  png_chunks.cpp)
# Only stb's headers are used: its limits and hooks are set where it is compiled.
target_include_directories(rastrum_pipeline SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
target_link_libraries(rastrum_pipeline PRIVATE
  $<BUILD_INTERFACE:PkgConfig::isal> $<INSTALL_INTERFACE:rastrum::external::isal> fmt::fmt)
