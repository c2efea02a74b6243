#include <fmt/format.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/json/mesh_table.h>
#include <rastrum/scenes/json/names.h>
#include <rastrum/scenes/json/objects.h>
#include <rastrum/scenes/json/values.h>
#include <rastrum/scenes/models/read_model.h>
#include <rastrum/scenes/models/submesh.h>
#include <rastrum/scenes/shapes/shape_reader.h>

namespace rastrum {
namespace {

// Appends a row for each vertex to `rows`, if the mesh has the attribute.
template <class Row, class Read>
void read_attribute(const JsonValue& mesh, std::string_view key, size_t vertices, const Read& read,
                    std::vector<Row>& rows) {
  const auto list = mesh.find(key);
  if (!list) return;
  for (size_t i = 0, size = list->size(); i < size; ++i) rows.push_back(read(list->item(i)));
  if (rows.size() != vertices)
    list->fail(fmt::format("there are {} rows for {} positions", rows.size(), vertices));
}

}  // namespace

MeshData read_mesh_data(const JsonValue& object) {
  MeshData mesh;
  read_if_given(object, "mode", mesh.topology);
  const JsonValue rows = object["positions"];
  std::vector<Double3> positions(rows.size());
  Recentring recentring;
  for (size_t i = 0; i < positions.size(); ++i)
    recentring.include(positions[i] = read_numbers<double, 3>(rows.item(i)));
  mesh.origin = recentring.origin();
  mesh.positions.reserve(positions.size());
  for (const Double3& position : positions) mesh.positions.push_back(relative_to(mesh.origin, position));

  const size_t vertices = positions.size();
  read_attribute(
      object, "normals", vertices, [](const JsonValue& row) { return read_numbers<float, 3>(row); },
      mesh.normals);
  const auto read_uv = [](const JsonValue& row) { return read_numbers<float, 2>(row); };
  read_attribute(object, "uvs", vertices, read_uv, mesh.uvs);
  read_attribute(object, "second_uvs", vertices, read_uv, mesh.second_uvs);
  read_attribute(object, "colors", vertices, read_color_with_alpha, mesh.colors);

  const std::optional<JsonValue> indices = object.find("indices");
  if (indices) {
    mesh.indices.resize(indices->size());
    for (size_t i = 0; i < mesh.indices.size(); ++i)
      mesh.indices[i] = indices->item(i).integer(0, static_cast<int64_t>(vertices) - 1);
    if (mesh.indices.empty())
      return {.topology = mesh.topology};  // To a Mesh, no indices means every vertex.
  }
  const size_t count = indices ? mesh.indices.size() : vertices,
               corners = corners_per_primitive(mesh.topology);
  const bool is_list = mesh.topology == Topology::kTriangles || mesh.topology == Topology::kLines;
  if (is_list && count % corners != 0) {
    indices.value_or(rows).fail(fmt::format("there are {}, which is no multiple of {}", count, corners));
  }
  return mesh;
}

void MeshTable::define(std::string_view name, const JsonValue& object) {
  if (object.find("shape")) {
    entries_.add(name, {.shape = read_shape(object, library_)});
    return;
  }
  object.allow_keys(
      {"file", "shape", "positions", "normals", "uvs", "second_uvs", "colors", "indices", "mode"});
  forbid_together(object, "file", {"positions", "normals", "uvs", "second_uvs", "colors", "indices", "mode"});
  const auto file = object.find("file");
  if (!file && !object.find("positions")) object.fail(R"(a mesh needs "file", "shape" or "positions")");
  entries_.add(name, file ? Entry{.file = library_.find_file(*file)} : Entry{.data = read_mesh_data(object)});
}

std::shared_ptr<Model> MeshTable::model(const JsonValue& name, bool is_painted) {
  Entry& entry = entries_[name];
  const bool own_materials = !is_painted && !entry.file.empty();
  std::shared_ptr<Model>& model = own_materials ? entry.with_own_materials : entry.to_paint;
  if (model) return model;
  model = std::make_shared<Model>(Model{name.string()});
  library_.add_job([this, &entry, own_materials, model, name] {
    load(entry, own_materials, *model);
    if (!entry.file.empty()) count(*model, name.file_name());
  });
  return model;
}

// A scene that is past a limit already need not load the rest. The message is the same in any order.
void MeshTable::count(const Model& model, const std::string& scene) {
  const Expansion expansion = Expansion::of(model);
  const std::scoped_lock lock(mutex_);
  loaded_.add(expansion);
  if (!loaded_.excess()) return;
  throw Error(fmt::format(
      "{}: its models are past the limit of {:.0f} nodes and placed parts, or of {:.0f} primitives", scene,
      Expansion::kMaxPlacements, Expansion::kMaxPrimitives));
}

void MeshTable::load(Entry& entry, bool own_materials, Model& model) {
  if (entry.shape) {
    model.parts = entry.shape();
  } else if (entry.file.empty()) {
    model.parts = {Part{std::make_shared<Mesh>(std::move(entry.data))}};
  } else {
    Model read = read_model(entry.file, library_.assets(), {.own_materials = own_materials});
    read.name = std::move(model.name);
    model = std::move(read);
  }
}

}  // namespace rastrum
