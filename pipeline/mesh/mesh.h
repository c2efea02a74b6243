#pragma once

#include <memory>

#include <rastrum/math/tuples.h>
#include <rastrum/pipeline/mesh/mesh_data.h>

namespace rastrum {

class ClusterSet;

// Whether a draw's picture depends on the order of its primitives.
enum class PrimitiveOrder { kFree, kAsSubmitted };

// Geometry made ready to draw. It never changes, so any number of draws and threads can share it.
class Mesh {
 public:
  // Around the finite positions, origin included. `low` exceeds `high` if there is none.
  struct Bounds {
    Double3 low, high;
  };

  // Triangles without normals get them from their faces. Throws Error for an index that is out of range or an
  // attribute of the wrong length.
  explicit Mesh(MeshData data);
  Mesh(Mesh&&) noexcept;
  Mesh& operator=(Mesh&&) noexcept;
  ~Mesh();

  // The geometry as an indexed list: its topology is kPoints, kLines or kTriangles.
  const MeshData& data() const { return data_; }
  const Bounds& bounds() const { return bounds_; }
  size_t primitive_count() const;

  // The mesh cut into batches for the stages. The first call for an order builds them.
  const ClusterSet& clusters(PrimitiveOrder order) const;

 private:
  struct Cache;

  MeshData data_;
  Bounds bounds_;
  std::unique_ptr<Cache> cache_;
};

}  // namespace rastrum
