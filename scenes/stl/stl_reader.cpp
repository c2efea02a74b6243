#include <rastrum/scenes/models/attributes.h>
#include <rastrum/scenes/stl/binary_stl.h>
#include <rastrum/scenes/stl/stl_reader.h>
#include <rastrum/scenes/stl/text_stl.h>

namespace rastrum {

ModelData read_stl(const InputFile& file, Assets& assets, const ModelOptions& options) {
  ModelData data{.paints = {{{options.bare}}}, .up = Axis::kZ};
  data.geometries.push_back(is_binary_stl(file) ? read_binary_stl(file, options.bare.diffuse, assets)
                                                : read_text_stl(Text(file.read(), file.path().string())));
  show_vertex_colors(data.geometries[0].mesh.colors, data.paints[0].material);
  return data;
}

}  // namespace rastrum
