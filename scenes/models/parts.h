#pragma once

#include <rastrum/scenes/models/model_data.h>

namespace rastrum {

// Mends a reader's geometry, and cuts it into one part per topology and material. Within a part, primitives
// keep their order. Triangles that have a reversed copy go into parts of their own, which show only their
// fronts. The result has no name.
Model make_model(ModelData data, const ModelOptions& options);

}  // namespace rastrum
