#include <map>

#include <rastrum/scenes/style/editing.h>

namespace rastrum {
namespace {

template <class T>
using Copies = std::map<std::shared_ptr<const T>, std::shared_ptr<T>>;

template <class T, class Edit>
void edit_member(std::vector<Node>& nodes, std::shared_ptr<const T> Node::*member, const Edit& edit,
                 Copies<T>& copies) {
  for (Node& node : nodes) {
    edit_member(node.children, member, edit, copies);
    if (!(node.*member)) continue;
    std::shared_ptr<T>& copy = copies[node.*member];
    if (!copy) edit(*(copy = std::make_shared<T>(*(node.*member))));
    node.*member = copy;
  }
}

}  // namespace

void edit_models(std::vector<Node>& nodes, const std::function<void(Model&)>& edit) {
  Copies<Model> copies;
  edit_member(nodes, &Node::model, edit, copies);
}

void edit_materials(std::vector<Node>& nodes, const std::function<void(Material&)>& edit) {
  edit_models(nodes, [&](Model& model) {
    for (Part& part : model.parts) edit(part.material);
  });
  Copies<NamedMaterial> copies;
  edit_member(nodes, &Node::material, edit, copies);
}

}  // namespace rastrum
