#include <map>
#include <numeric>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/files/parallel.h>
#include <rastrum/scenes/gltf/cameras.h>
#include <rastrum/scenes/gltf/gltf_reader.h>
#include <rastrum/scenes/gltf/lights.h>
#include <rastrum/scenes/gltf/primitive.h>
#include <rastrum/scenes/gltf/rig.h>
#include <rastrum/scenes/models/submesh.h>

namespace rastrum {
namespace {

// A mesh's faces are counted on from one of its primitives to the next, and so are its lines and its points.
void number_faces(const std::vector<gltf::NodeTree::Primitive>& primitives,
                  std::vector<ModelData::Geometry>& geometries) {
  std::map<std::pair<size_t, Topology>, uint32_t> counted;
  for (size_t i = 0; i < geometries.size(); ++i) {
    const MeshData& mesh = geometries[i].mesh;
    const size_t count = mesh.indices.size() / corners_per_primitive(mesh.topology);
    uint32_t& first = counted[{primitives[i].shape, mesh.topology}];
    std::vector<uint32_t>& numbers = geometries[i].face_numbers;
    numbers.resize(first == 0 ? 0 : count);
    std::iota(numbers.begin(), numbers.end(), first);
    first += count;
  }
}

}  // namespace

ModelData read_gltf(Bytes bytes, const std::filesystem::path& file, Assets& assets,
                    const ModelOptions& options) {
  const auto shared_document = std::make_shared<const gltf::Document>(std::move(bytes), file, assets);
  const gltf::Document& document = *shared_document;
  gltf::NodeTree tree = gltf::read_node_tree(document);
  gltf::Materials materials(document, options);
  ModelData model{.nodes = std::move(tree.nodes), .cameras = gltf::read_cameras(document, tree.cameras)};
  for (const auto& primitive : tree.primitives) {
    model.geometries.push_back({.sole_paint = materials.paint_for(primitive.object)});
  }

  std::vector<gltf::Pose> poses;
  poses.reserve(tree.shapes.size());
  for (const auto& shape : tree.shapes) poses.push_back(shape.pose_in(tree.skeleton));

  // The images take longest, so they are the first job.
  run_jobs(1 + tree.primitives.size(), [&](size_t job) {
    if (job == 0) {
      model.paints = materials.load_paints();
      return;
    }
    const auto& [object, shape] = tree.primitives[job - 1];
    ModelData::Geometry& geometry = model.geometries[job - 1];
    geometry.mesh = read_primitive(document, object, poses[shape], materials.needs_of(*geometry.sole_paint));
  });
  const auto is_empty = [](const ModelData::Geometry& geometry) { return geometry.mesh.indices.empty(); };
  if (std::ranges::all_of(model.geometries, is_empty))
    throw Error(file.string() + ": the scene has nothing to draw");
  number_faces(tree.primitives, model.geometries);
  model.lights = gltf::read_lights(document, tree.lights, model);
  if (const auto animations = document.root.find("animations");
      animations && animations->is_array() && animations->size() > 0) {
    std::vector<std::optional<gltf::VertexNeeds>> needs(model.geometries.size());
    for (size_t i = 0; i < needs.size(); ++i) {
      if (!is_empty(model.geometries[i])) needs[i] = materials.needs_of(*model.geometries[i].sole_paint);
    }
    model.rig = gltf::make_rig(shared_document, std::move(tree), std::move(needs));
  }
  return model;
}

}  // namespace rastrum
