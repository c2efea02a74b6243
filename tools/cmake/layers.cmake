# Makes the current folder the library rastrum::NAME, with headers <rastrum/NAME/...>. A layer sees only the
# headers of the layers that it links, so a wrong-way include fails the build.
function(rastrum_layer name)
  add_library(rastrum_${name} STATIC ${ARGN})
  add_library(rastrum::${name} ALIAS rastrum_${name})
  set_target_properties(rastrum_${name} PROPERTIES EXPORT_NAME ${name})
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root}/rastrum)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/rastrum/${name} SYMBOLIC)
  target_include_directories(rastrum_${name} PUBLIC $<BUILD_INTERFACE:${root}>)
  target_compile_features(rastrum_${name} PUBLIC cxx_std_20)
endfunction()

# Each entry pairs a SimdTarget with the Highway target that implements it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(RASTRUM_SIMD_TARGETS kPortable:HWY_SSSE3 kAvx2:HWY_AVX2 kAvx512:HWY_AVX3)
else()
  set(RASTRUM_SIMD_TARGETS kPortable:HWY_NEON)
endif()

# Compiles kernel sources once per SIMD target, into `owner`. No -m flag is involved: math/simd/lanes.h enables
# the instructions for kernel code alone, so that inline functions shared with other files run anywhere.
function(rastrum_kernels owner)
  foreach(pair IN LISTS RASTRUM_SIMD_TARGETS)
    string(REPLACE ":" ";" pair ${pair})
    list(GET pair 0 simd)
    list(GET pair 1 highway)
    set(objects ${owner}_${simd})
    add_library(${objects} OBJECT ${ARGN})
    target_include_directories(${objects} PRIVATE $<TARGET_PROPERTY:${owner},INCLUDE_DIRECTORIES>)
    target_link_libraries(${objects} PRIVATE PkgConfig::hwy)
    target_compile_definitions(${objects} PRIVATE
      RASTRUM_SIMD_TARGET=${simd} HWY_BASELINE_TARGETS=${highway} HWY_COMPILE_ONLY_STATIC)
    # GCC would copy a struct of more than four vectors through memory, with a slow string instruction.
    target_compile_options(${objects} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=2048>)
    if(highway STREQUAL HWY_NEON)
      # Highway marks its NEON code so, and GCC inlines it only into the like. No such instruction is emitted.
      target_compile_options(${objects} PRIVATE -march=armv8-a+crypto)
    endif()
    target_sources(${owner} PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
  target_link_libraries(${owner} PRIVATE $<BUILD_INTERFACE:PkgConfig::hwy> $<INSTALL_INTERFACE:rastrum::external::hwy>)
endfunction()
