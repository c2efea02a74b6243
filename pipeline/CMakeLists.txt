rastrum_layer(pipeline
  framebuffer.cpp renderer.cpp shadow_map.cpp
  frame/bins.cpp frame/claim_steps.cpp frame/draw_list.cpp frame/drawing_order.cpp frame/fragment_steps.cpp
  frame/geometry_steps.cpp frame/pipeline.cpp frame/pipeline_upkeep.cpp frame/stipple_steps.cpp frame/tile_queue.cpp
  frame/tile_steps.cpp frame/tile_store.cpp
  image/image.cpp
  mesh/clusters.cpp mesh/facets.cpp mesh/first_equal.cpp mesh/mesh.cpp mesh/normals.cpp mesh/partition.cpp mesh/spatial_order.cpp mesh/topology.cpp
  observer/copies.cpp observer/fate_watcher.cpp observer/frame_watcher.cpp observer/pixel_watcher.cpp
  observer/primitive_watcher.cpp
  stages/attribute_layout.cpp stages/clipper_cut.cpp stages/draw_state.cpp stages/outlines.cpp stages/pass_state.cpp
  stages/rare_state.cpp
  texture/mipmap.cpp texture/texture.cpp)
target_link_libraries(rastrum_pipeline PUBLIC rastrum::clip rastrum::math rastrum::raster PRIVATE fmt::fmt TBB::tbb)
rastrum_kernels(rastrum_pipeline
  stages/clipper.cpp stages/fragment_processor.cpp stages/primitive_assembler.cpp stages/rasterizer.cpp
  stages/resolver.cpp stages/vertex_processor.cpp)
add_subdirectory(image)
