#include <algorithm>

#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/models/attributes.h>
#include <rastrum/scenes/ply/ply_elements.h>

namespace rastrum {
namespace {

constexpr int kAbsent = PlyElement::kAbsent;
using Columns = std::vector<PlyColumn>;

template <size_t kCount>
bool has_all(const std::array<int, kCount>& places) {
  return std::ranges::count(places, kAbsent) == 0;
}

int require(const PlyFile& file, const PlyElement& element, std::initializer_list<std::string_view> names,
            bool is_list = false) {
  const int place = element.find(names, is_list);
  if (place != kAbsent) return place;
  throw Error(fmt::format("{}: the header gives {} no property {}", file.name(), in_quotes(element.name),
                          in_quotes(*names.begin())));
}

// Gathers the colours of an element, which may be of vertices, faces or edges.
class ColorReader {
 public:
  explicit ColorReader(const PlyElement& element)
      : rgb_{element.find({"red", "diffuse_red", "r"}), element.find({"green", "diffuse_green", "g"}),
             element.find({"blue", "diffuse_blue", "b"})},
        alpha_(element.find({"alpha", "diffuse_alpha"})) {
    if (!has_all(rgb_)) return;
    resize_large(colors_, element.count);
    const auto is_whole = [&](int place) { return element.properties[place].type < Scalar::kFloat; };
    if (is_whole(rgb_[0])) least_range_ = 255;
    if (alpha_ != kAbsent && is_whole(alpha_)) least_alpha_range_ = 255;
  }

  void read(const PlyBlock& block, const Columns& columns) {
    for (size_t row = 0; !colors_.empty() && row < block.rows; ++row) {
      const auto channel = [&](int place) { return std::max(to_float(columns[place].values[row]), 0.0F); };
      colors_[block.first_row + row] = {channel(rgb_[0]), channel(rgb_[1]), channel(rgb_[2]),
                                        alpha_ == kAbsent ? -1 : channel(alpha_)};
    }
  }

  std::vector<Float4> finish() {
    scale_colors(colors_, least_range_, least_alpha_range_);
    return std::move(colors_);
  }

 private:
  std::array<int, 3> rgb_;
  int alpha_;
  float least_range_ = 1, least_alpha_range_ = 1;
  std::vector<Float4> colors_;
};

// Checks the indices in a block's rows.
struct IndexChecker {
  const PlyFile& file;
  const PlyBlock& block;
  double vertex_count;

  uint32_t operator()(size_t row, double index) const {
    if (!(index >= 0 && index < vertex_count && static_cast<uint32_t>(index) == index)) fail(row, index);
    return static_cast<uint32_t>(index);
  }

  [[noreturn]] void fail(size_t row, double index) const {
    file.fail(block, row,
              fmt::format("there is no vertex {}: the file has {}, counted from 0", index, vertex_count));
  }
};

struct FaceBlock {
  FaceList<uint32_t> list;
  std::vector<Float2> uvs;
  std::vector<uint32_t> line_ends;
};

// `uvs` is MeshLab's list of a u and a v for each corner, or null.
FaceBlock read_face_block(const PlyColumn& indices, const PlyColumn* uvs, const IndexChecker& checked) {
  FaceBlock faces;
  std::vector<uint32_t>& corners = faces.list.corners;
  corners.reserve(indices.values.size());
  for (size_t row = 0; row < checked.block.rows; ++row) {
    const size_t start = corners.size(), count = indices.list(row).size();
    for (const double index : indices.list(row)) corners.push_back(checked(row, index));
    if (count < 3) {
      if (count == 2) faces.line_ends.insert(faces.line_ends.end(), corners.end() - 2, corners.end());
      corners.resize(start + 3, count > 0 ? corners.back() : 0);
    } else if (Triangulator::can_cut(count)) {
      faces.list.end_face(count);
    } else {
      checked.file.fail(checked.block, row, Triangulator::refusal(count));
    }
    if (uvs == nullptr) continue;
    faces.uvs.resize(corners.size());
    const auto pairs = uvs->list(row);
    for (size_t i = 0; i < std::min(count, pairs.size() / 2); ++i) {
      faces.uvs[start + i] = {to_float(pairs[2 * i]), to_float(pairs[2 * i + 1])};
    }
  }
  return faces;
}

PlyFaces read_face_element(const PlyFile& file, size_t vertex_count, PlyEdges& edges) {
  const auto blocks = file.blocks_of("face");
  if (blocks.empty()) return {};
  const PlyElement& element = *blocks[0].element;
  const int indices = require(file, element, {"vertex_indices", "vertex_index"}, true);
  const int uvs = element.find_list({"texcoord"}), texture = element.find({"texnumber"});

  PlyFaces faces;
  if (texture != kAbsent) faces.textures.resize(element.count);
  ColorReader colors(element);
  std::vector<FaceBlock> parsed(blocks.size());
  run_jobs(blocks.size(), [&](size_t i) {
    const Columns columns = file.decode(blocks[i]);
    parsed[i] = read_face_block(columns[indices], uvs == kAbsent ? nullptr : &columns[uvs],
                                {file, blocks[i], static_cast<double>(vertex_count)});
    colors.read(blocks[i], columns);
    for (size_t row = 0; texture != kAbsent && row < blocks[i].rows; ++row) {
      const double number = columns[texture].values[row];
      const bool is_listed = number >= 0 && number < static_cast<double>(file.header().textures.size());
      faces.textures[blocks[i].first_row + row] = is_listed ? static_cast<uint32_t>(number) : 0;
    }
  });

  std::vector<FaceList<uint32_t>> lists;
  for (FaceBlock& block : parsed) {
    lists.push_back(std::move(block.list));
    faces.uvs.insert(faces.uvs.end(), block.uvs.begin(), block.uvs.end());
    edges.ends.insert(edges.ends.end(), block.line_ends.begin(), block.line_ends.end());
  }
  if (!edges.colors.empty()) edges.colors.resize(edges.ends.size() / 2, {1, 1, 1, 1});
  faces.list = FaceList<uint32_t>::join(std::move(lists));
  faces.colors = colors.finish();
  return faces;
}

// An index of -1 starts a new strip. Triangles that repeat a vertex only join strips, and are dropped.
void append_strip(std::span<const double> strip, size_t row, const IndexChecker& checked,
                  std::vector<uint32_t>& corners) {
  uint32_t a = 0, b = 0;
  size_t length = 0;
  for (const double index : strip) {
    length = index == -1 || index == UINT32_MAX ? 0 : length + 1;
    if (length == 0) continue;
    const uint32_t c = checked(row, index);
    if (length >= 3 && a != b && b != c && a != c) {
      corners.insert(corners.end(), {length % 2 == 1 ? a : b, length % 2 == 1 ? b : a, c});
    }
    a = std::exchange(b, c);
  }
}

}  // namespace

PlyVertices read_ply_vertices(const PlyFile& file) {
  const auto blocks = file.blocks_of("vertex");
  if (blocks.empty()) throw Error(file.name() + ": there are no vertices in it, so nothing to draw");
  const PlyElement& element = *blocks[0].element;
  const std::array xyz{require(file, element, {"x"}), require(file, element, {"y"}),
                       require(file, element, {"z"})};
  const std::array normal{element.find({"nx", "normal_x"}), element.find({"ny", "normal_y"}),
                          element.find({"nz", "normal_z"})};
  const std::array uv{element.find({"s", "u", "texture_u", "texture_s"}),
                      element.find({"t", "v", "texture_v", "texture_t"})};

  PlyVertices vertices;
  MeshData& mesh = vertices.attributes;
  vertices.positions.resize(element.count);
  if (has_all(normal)) resize_large(mesh.normals, element.count);
  if (has_all(uv)) resize_large(mesh.uvs, element.count);
  ColorReader colors(element);
  run_jobs(blocks.size(), [&](size_t i) {
    const Columns columns = file.decode(blocks[i]);
    for (size_t row = 0, vertex = blocks[i].first_row; row < blocks[i].rows; ++row, ++vertex) {
      const auto at = [&](int place) { return columns[place].values[row]; };
      vertices.positions[vertex] = {at(xyz[0]), at(xyz[1]), at(xyz[2])};
      if (!mesh.normals.empty())
        mesh.normals[vertex] = unit_normal(at(normal[0]), at(normal[1]), at(normal[2]));
      if (!mesh.uvs.empty()) mesh.uvs[vertex] = {to_float(at(uv[0])), to_float(at(uv[1]))};
    }
    colors.read(blocks[i], columns);
  });
  mesh.colors = colors.finish();
  return vertices;
}

PlyEdges read_ply_edges(const PlyFile& file, size_t vertex_count) {
  const auto blocks = file.blocks_of("edge");
  if (blocks.empty()) return {};
  const PlyElement& element = *blocks[0].element;
  const std::array ends{element.find({"vertex1", "v1"}), element.find({"vertex2", "v2"})};
  if (!has_all(ends)) return {};
  PlyEdges edges;
  ColorReader colors(element);
  for (const PlyBlock& block : blocks) {
    const Columns columns = file.decode(block);
    const IndexChecker checked{file, block, static_cast<double>(vertex_count)};
    for (size_t row = 0; row < block.rows; ++row) {
      for (const int end : ends) edges.ends.push_back(checked(row, columns[end].values[row]));
    }
    colors.read(block, columns);
  }
  edges.colors = colors.finish();
  return edges;
}

PlyFaces read_ply_faces(const PlyFile& file, size_t vertex_count, PlyEdges& edges) {
  PlyFaces faces = read_face_element(file, vertex_count, edges);
  const size_t before = faces.list.corners.size();
  for (const PlyBlock& block : file.blocks_of("tristrips")) {
    const int indices = require(file, *block.element, {"vertex_indices", "vertex_index"}, true);
    const Columns columns = file.decode(block);
    for (size_t row = 0; row < block.rows; ++row) {
      append_strip(columns[indices].list(row), row, {file, block, static_cast<double>(vertex_count)},
                   faces.list.corners);
    }
  }
  const size_t added = (faces.list.corners.size() - before) / 3;
  if (!faces.uvs.empty()) faces.uvs.resize(faces.list.corners.size());
  if (!faces.colors.empty()) faces.colors.insert(faces.colors.end(), added, {1, 1, 1, 1});
  if (!faces.textures.empty()) faces.textures.insert(faces.textures.end(), added, 0);
  return faces;
}

}  // namespace rastrum
