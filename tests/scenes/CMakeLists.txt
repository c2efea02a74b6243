rastrum_test(scenes
  SOURCES geometry_test.cpp graph_test.cpp mtl_test.cpp obj_test.cpp scene_file_test.cpp
  LIBRARIES rastrum::scenes)
