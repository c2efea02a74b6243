#include <rastrum/bench/stages/staged_draw.h>
#include <rastrum/math/transform.h>
#include <rastrum/pipeline/stages/primitive_assembler.h>
#include <rastrum/pipeline/stages/vertex_processor.h>

namespace rastrum::bench {

StagedDraw::StagedDraw(MeshData data, Material look, double distance, int picture_side, int samples)
    : mesh(std::move(data)), material(std::move(look)) {
  const Pass scene{.view = look_at({0, 0, distance}, Vec3::Zero()),
                   .projection = perspective(90, 1, 0.1, 10),
                   .ambient = {0.2F, 0.2F, 0.2F},
                   .lights = {{.direction = {-1, -1, -2}}}};
  const ClusterSet& clusters = mesh.clusters(order_for(material));
  pass.prepare(scene, picture_side, picture_side, samples, {});
  draw.prepare(scene, {&mesh, &material}, clusters);

  const auto vertex_processor = make_for<VertexProcessor>(best_simd_target());
  const auto assembler = make_for<PrimitiveAssembler>(best_simd_target());
  for (int i = 0; i < clusters.size(); ++i) {
    auto& [cluster, all, vertices, primitives] = batches.emplace_back();
    cluster = &clusters[i];
    all = PrimitiveMask::first(cluster->primitives.count);
    vertex_processor->transform(pass, draw, *cluster, vertices);
    vertex_processor->shade(pass, draw, *cluster, vertices);
    assembler->assemble(draw, vertices, cluster->primitives, all, primitives);
    vertex_count += vertices.count;
    primitive_count += primitives.count();
  }
}

}  // namespace rastrum::bench
