target_sources(rastrum_scenes PRIVATE
  blobs.cpp cube_cases.cpp curve_drawing.cpp delaunay.cpp formula.cpp implicit.cpp l_system.cpp noise.cpp
  patch_file.cpp patches.cpp path_frames.cpp patterns.cpp primitives.cpp region.cpp revolving.cpp
  shape_reader.cpp size_limits.cpp sources.cpp strokes.cpp subdivision.cpp subdivision_net.cpp
  surface_grid.cpp sweeps.cpp terrain.cpp
  json/curves.cpp json/nature.cpp json/parameters.cpp json/primitives.cpp json/solids.cpp json/surfaces.cpp
  json/sweeps.cpp json/textures.cpp
  solids/combining.cpp solids/crossings.cpp solids/csg.cpp solids/face_tree.cpp solids/operands.cpp
  solids/solid_sources.cpp)
