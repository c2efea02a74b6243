include(embed.cmake)
find_package(httplib QUIET)
if(NOT httplib_FOUND)  # Debian has only a pkg-config file for it.
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
endif()

# serving.cpp says why this is a module.
add_library(rastrum_http MODULE http/guards.cpp http/server.cpp)
target_link_libraries(rastrum_http PRIVATE httplib::httplib)

add_library(rastrum_teach STATIC
  confinement.cpp edits.cpp frame_report.cpp memory_file.cpp outside_view.cpp page_files.cpp pick.cpp sample.cpp
  serving.cpp tutor.cpp view.cpp)
target_include_directories(rastrum_teach PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(rastrum_teach PUBLIC rastrum::inspect PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

set(embedded http.so ${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_SHARED_MODULE_PREFIX}rastrum_http${CMAKE_SHARED_MODULE_SUFFIX})
file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  page/*.css page/*.html page/*.js page/*.svg sample/*.json)
foreach(name IN LISTS names)
  list(APPEND embedded ${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name})
endforeach()
foreach(name spot_triangulated.obj spot.mtl spot_texture.png)
  list(APPEND embedded sample/${name} ${PROJECT_SOURCE_DIR}/scenes/gallery/spot/${name})
endforeach()
rastrum_embed(rastrum_teach ${embedded})
add_dependencies(rastrum_teach rastrum_http)

target_sources(rastrum PRIVATE commands.cpp)
target_link_libraries(rastrum PRIVATE rastrum_teach)
