#pragma once

// Random and regular ingredients for scenes.

#include "oracle/random_corners.h"
#include "oracle/test_scene.h"

namespace rastrum::test {

Color random_color(Random& random, float low = 0, float high = 1);
// Each coordinate is within `reach` of 0.
Vec3 random_vector(Random& random, float reach = 1);
// Noise, with channels from 32 to 224.
Image random_image(Random& random, int width, int height);
// Moves, turns, stretches unevenly and, half the time, mirrors.
Mat4 random_model(Random& random);
// An empty scene with 1, 2, 4 or 8 samples, and identity matrices.
TestScene blank_scene(Random& random);
// The same, with a perspective, off-centre or orthographic camera that looks at the origin from 4 units away.
TestScene scene_with_camera(Random& random);
// Adds ambient light, and lights of every type.
void add_lights(Random& random, Pass& pass);
Fog random_fog(Random& random);
// Opaque, untextured and two-sided.
Material random_material(Random& random, Shading shading);
// Unlit and two-sided.
Material plain_material(const Color& color = {1, 1, 1});
// Unlit and two-sided. Each write adds kTallyStep to a sample's red.
Material tally_material();
inline constexpr int kTallyStep = 16;

// The position that the scene's camera shows at `point`, at `ndc_z` from -1 to 1.
Float3 unproject(const TestScene& scene, GridPoint point, double ndc_z = 0,
                 const Mat4& model = Mat4::Identity());

// Fills in normals, texture coordinates and colours.
void add_attributes(Random& random, MeshData& mesh);

struct Scatter {
  Topology topology = Topology::kTriangles;  // A list.
  int count = 30;
  int reach = 60 * kPixel;
  Mat4 model = Mat4::Identity();
};

// Separate primitives, with every attribute, whose corners the scene's camera shows on the subpixel grid.
Object scattered(Random& random, const TestScene& scene, const Material& material,
                 const Scatter& scatter = {});

// Two triangles that fill the picture, with texture coordinates from 0 to 1.
MeshData backdrop(const TestScene& scene, double ndc_z = 0);

// `cells` by `cells` pairs of counter-clockwise triangles, over -1 to 1 in x and y. It has positions only.
MeshData sheet(int cells);
// A closed surface around the z axis with every attribute, about 1 in radius.
MeshData torus(Random& random, int cells);

// Meshes of thousands of primitives with every kind of material, some cut by the near plane.
TestScene busy_scene(Random& random);

}  // namespace rastrum::test
