#pragma once

#include <rastrum/pipeline/pass.h>
#include <rastrum/scenes/graph/camera.h>
#include <rastrum/scenes/json/json_value.h>

// The objects of a scene file that stand by themselves. docs/scene-format.md describes their keys.
namespace rastrum {

Camera read_camera(const JsonValue& object);
Light read_light(const JsonValue& object);
Fog read_fog(const JsonValue& object);
// All but its texture.
Material read_material(const JsonValue& object);
// A mesh that is written out in the scene file.
MeshData read_mesh_data(const JsonValue& object);
// A node's place in its parent.
Mat4 read_transform(const JsonValue& node);

}  // namespace rastrum
