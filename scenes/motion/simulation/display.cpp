#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/scenes/graph/expansion.h>
#include <rastrum/scenes/graph/unfolding.h>
#include <rastrum/scenes/motion/animation.h>
#include <rastrum/scenes/motion/fleeting_mesh.h>
#include <rastrum/scenes/motion/simulation/display.h>
#include <rastrum/scenes/motion/simulation/timeline.h>

namespace rastrum {
namespace {

class SimulationDisplay final : public Animator {
 public:
  SimulationDisplay(std::shared_ptr<const Simulation> simulation, uint32_t place, std::vector<Node> objects)
      : timeline_(std::move(simulation)), path_{place}, objects_(std::move(objects)) {}

  void apply(double time, Scene& scene) const override {
    Node* node = node_at(scene.nodes, path_);
    if (node == nullptr) return;
    const std::shared_ptr<const Bodies> bodies = timeline_.at(time);
    if (!objects_.empty()) return place_copies(*bodies, *node);
    MeshData mesh = timeline_.simulation().mesh(*bodies, time);
    node->model = nullptr;
    if (mesh.positions.empty()) return;
    node->model =
        std::make_shared<Model>(Model{.name = node->name, .parts = {Part{fleeting_mesh(std::move(mesh))}}});
  }

  double duration() const override { return kSimulationDuration; }
  void check(double time) const override { timeline_.check(time); }

 private:
  // A body that is not alive has nodes with no model, so that the others keep their places.
  void place_copies(const Bodies& bodies, Node& holder) const {
    holder.children.resize(bodies.size() * objects_.size());
    tbb::parallel_for(size_t{0}, bodies.size(), [&](size_t i) {
      const Body body = bodies[i];
      const bool is_alive = body.position.allFinite() && body.velocity.allFinite();
      const Mat4 place = is_alive ? Stance{body.position, facing(body.velocity)}.matrix() : Mat4::Identity();
      for (size_t k = 0; k < objects_.size(); ++k) {
        Node& copy = holder.children[i * objects_.size() + k];
        copy.transform = place * objects_[k].transform;
        copy.model = is_alive ? objects_[k].model : nullptr;
        copy.material = holder.material;
      }
    });
  }

  Timeline timeline_;
  NodePath path_;
  std::vector<Node> objects_;  // Of one copy, without their tree.
};

}  // namespace

void add_simulation(Scene& scene, std::shared_ptr<const Simulation> simulation, Node node) {
  std::vector<Node> tree{node}, objects;
  unfold_models(tree);
  for_each_object(tree, [&](const Node& object, const Mat4& world) {
    objects.push_back({world, object.model});
  });
  if (const size_t copies = objects.size() * simulation->size(); copies > ModelNode::kMaxPlacements) {
    throw Error(fmt::format("the simulation would place {} objects; it may place {}, or draw points", copies,
                            ModelNode::kMaxPlacements));
  }
  Expansion total;
  total.add(Expansion::of(objects), static_cast<double>(simulation->size()));
  if (const auto excess = total.excess()) throw Error(*excess);
  if (objects.empty() && !node.material)
    node.material = std::make_shared<NamedMaterial>(NamedMaterial{{.cull = Cull::kNone}});
  Animation::of(scene).animators.push_back(
      std::make_shared<SimulationDisplay>(std::move(simulation), scene.nodes.size(), std::move(objects)));
  scene.nodes.push_back({.material = node.material, .name = node.name});
}

}  // namespace rastrum
