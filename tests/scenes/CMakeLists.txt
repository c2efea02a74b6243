rastrum_test(scenes
  SOURCES geometry_test.cpp graph_test.cpp mtl_test.cpp obj_test.cpp scene_file_test.cpp
          stl_ply_test.cpp
  LIBRARIES rastrum::scenes)

rastrum_test(gltf SOURCES gltf_geometry_test.cpp gltf_scene_test.cpp LIBRARIES rastrum::scenes ${DRACO_LIBRARY})
target_include_directories(test-gltf SYSTEM PRIVATE ${DRACO_INCLUDE_DIR})
if(RASTRUM_ASSIMP)
  target_sources(test-scenes PRIVATE assimp_test.cpp)
endif()
