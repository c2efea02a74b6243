rastrum_layer(scenes
  load.cpp
  files/assets.cpp files/child_process.cpp files/text.cpp files/words.cpp
  graph/camera.cpp graph/framing.cpp graph/pass_builder.cpp graph/projections.cpp graph/studio.cpp
  graph/expansion.cpp graph/unfolding.cpp
  json/camera_reader.cpp json/json_value.cpp json/light_reader.cpp json/material_reader.cpp json/mesh_table.cpp
  json/relief_reader.cpp json/scene_reader.cpp json/state_reader.cpp json/texture_table.cpp
  json/transform_reader.cpp json/values.cpp
  relief/bump.cpp relief/displacement.cpp relief/height_field.cpp
  visibility/bsp_tree.cpp visibility/list_priority.cpp visibility/octree.cpp visibility/painters_order.cpp
  visibility/pass_polygons.cpp visibility/polygon.cpp visibility/runs.cpp
  maps/data_maps.cpp maps/map_files.cpp maps/nearest_primitives.cpp maps/surface.cpp maps/view_record.cpp
  style/editing.cpp style/legibility.cpp style/outlines.cpp survey/census.cpp survey/edges.cpp
  models/mending.cpp models/parts.cpp models/read_model.cpp models/submesh.cpp models/texture_alpha.cpp
  models/attributes.cpp models/triangulator.cpp
  obj/mtl_file.cpp obj/obj_file.cpp obj/obj_reader.cpp obj/paints.cpp obj/piece_parser.cpp
  obj/statements.cpp obj/texture_maps.cpp obj/tinyobjloader.cpp
  ply/ply_elements.cpp ply/ply_file.cpp ply/ply_header.cpp ply/ply_reader.cpp
  stl/binary_stl.cpp stl/shared_corners.cpp stl/stl_reader.cpp stl/text_stl.cpp)
target_compile_definitions(rastrum_scenes PRIVATE TINYOBJLOADER_USE_DOUBLE)
target_include_directories(rastrum_scenes SYSTEM PRIVATE ${tinyobjloader_INCLUDE_DIRS})
target_link_libraries(rastrum_scenes PUBLIC rastrum::pipeline
  PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float> fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> TBB::tbb)
add_subdirectory(assimp)
add_subdirectory(gltf)
add_subdirectory(motion)
add_subdirectory(shapes)
add_subdirectory(techniques)
if(TARGET rastrum::external::iconv)
  target_link_libraries(rastrum_scenes PRIVATE rastrum::external::iconv)
endif()
