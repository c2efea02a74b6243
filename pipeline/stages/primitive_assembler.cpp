#include <rastrum/math/simd/lookup.h>
#include <rastrum/math/simd/packing.h>
#include <rastrum/pipeline/stages/primitive_assembler.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {
namespace {

class Assembler final : public PrimitiveAssembler {
 public:
  void assemble(const DrawState& draw, const VertexBatch& vertices, const PrimitiveList& list,
                const PrimitiveMask& chosen, PrimitiveBatch& out) override {
    int count = 0;
    for (int i = 0; i < list.count; i += kLanes) {
      count += pack(load(list.corners + i), chosen.from(i) & kAllLanes, &out.corners[count]);
    }
    const PrimitiveKind kind = out.window.kind = draw.kind;
    out.window.count = count;
    out.yielding_sign = draw.yielding_sign;
    out.depth_offset = draw.depth_offset;
    out.front_sign = draw.front_sign_of(list);
    out.window.shape = draw.shape;

    PerPrimitive<int32_t> room;
    const int32_t* keys = RowTable::keys_for(out.corners.data(), count, room.data());
    RowTable positions;
    positions.assign({&vertices.x, &vertices.y, &vertices.depth, &vertices.inv_w}, vertices.count);
    for (int i = 0; i < count; i += kLanes) {
      const auto put = [&](int corner, const Columns& position) {
        store(as_ints(position[0]), &out.window.x[corner][i]);
        store(as_ints(position[1]), &out.window.y[corner][i]);
        store(position[2], &out.depth[corner][i]);
      };
      const Columns first = positions.fetch<0>(&keys[i]);
      const Columns second = kind > PrimitiveKind::kPoint ? positions.fetch<1>(&keys[i]) : first;
      const Columns third = kind > PrimitiveKind::kLine ? positions.fetch<2>(&keys[i]) : second;
      put(0, first);
      put(1, second);
      put(2, third);
    }
  }
};

}  // namespace
}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

RASTRUM_IMPLEMENT(PrimitiveAssembler, Assembler);
