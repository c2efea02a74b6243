#pragma once

#include <functional>

#include <rastrum/scenes/graph/scene.h>

// Models and materials are shared and constant, so these give the nodes edited copies. What was shared before
// is shared after, and no mesh is copied.
namespace rastrum {

void edit_models(std::vector<Node>& nodes, const std::function<void(Model&)>& edit);
void edit_materials(std::vector<Node>& nodes, const std::function<void(Material&)>& edit);

}  // namespace rastrum
