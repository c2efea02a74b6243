#pragma once

#include <rastrum/pipeline/mesh/mesh_data.h>
#include <rastrum/scenes/models/face_list.h>
#include <rastrum/scenes/ply/ply_file.h>

// What the tables of a PLY file mean. An optional attribute is empty if the file lacks it.
namespace rastrum {

struct PlyVertices {
  AlignedVector<Double3> positions;
  MeshData attributes;  // Normals, texture coordinates and colours.
};

struct PlyFaces {
  FaceList<uint32_t> list;
  std::vector<Float2> uvs;         // One for each of `list.corners`.
  std::vector<Float4> colors;      // One per face.
  std::vector<uint32_t> textures;  // One per face: a place in PlyHeader::textures.
};

struct PlyEdges {
  std::vector<uint32_t> ends;
  std::vector<Float4> colors;  // One per edge.
};

PlyVertices read_ply_vertices(const PlyFile& file);

// These throw Error for an index that is not below `vertex_count`.
PlyEdges read_ply_edges(const PlyFile& file, size_t vertex_count);
// Strips follow the faces, and each of their triangles counts as one. A face with fewer than three corners
// keeps its number as a triangle with no area; if it has two, it is added to `edges` too.
PlyFaces read_ply_faces(const PlyFile& file, size_t vertex_count, PlyEdges& edges);

}  // namespace rastrum
