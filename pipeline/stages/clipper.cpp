#include <rastrum/clip/outcode_lanes.h>
#include <rastrum/math/simd/lookup.h>
#include <rastrum/pipeline/stages/clipper.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {
namespace {

class Outcodes final : public Clipper {
 public:
  ClipVerdict classify(const PassState& pass, const DrawState& draw, const VertexBatch& vertices,
                       const PrimitiveBatch& primitives) override {
    const auto& [x, y, z, w] = vertices.clip_position;
    const bool lines = primitives.window.kind == PrimitiveKind::kLine;
    const ClipVolume view{pass.view_and(lines ? kHalfPixel + primitives.window.reach() : 0),
                          draw.user_planes()};
    const ClipVolume guard_band{pass.guard_band, draw.user_planes()};
    const Ints exempting = splat(static_cast<int32_t>(exempting_planes(pass.rules)));
    for (int i = 0; i < vertices.count; i += kLanes) {
      const std::array position{load(&x[i]), load(&y[i]), load(&z[i]), load(&w[i])};
      const auto finite = hn::And(hn::And(hn::IsFinite(position[0]), hn::IsFinite(position[1])),
                                  hn::And(hn::IsFinite(position[2]), hn::IsFinite(position[3])));
      store(outcodes(position, view), &view_codes_[i]);
      store(outcodes(position, guard_band), &guard_codes_[i]);
      store(hn::IfThenZeroElse(where(finite), splat(1)), &broken_[i]);
    }

    PerPrimitive<int32_t> room;
    const int32_t* keys = RowTable::keys_for(primitives.corners.data(), primitives.count(), room.data());
    RowTable codes;
    codes.assign({&view_codes_, &guard_codes_, &broken_, &broken_}, vertices.count);
    ClipVerdict verdict;
    for (int i = 0; i < primitives.count(); i += kLanes) {
      const Columns a = codes.fetch<0>(&keys[i]);
      const Columns b = codes.fetch<1>(&keys[i]);
      const Columns c = codes.fetch<2>(&keys[i]);
      const Ints crossed = as_ints(a[1] | b[1] | c[1]);
      const uint32_t exempt = bits_of((crossed & exempting) != splat(0));
      const uint32_t sound =
          first_bits(primitives.count() - i) & bits_of(as_ints(a[2] | b[2] | c[2]) == splat(0));
      const uint32_t kept = sound & (exempt | bits_of(as_ints(a[0] & b[0] & c[0]) == splat(0)));
      const uint32_t whole = exempt | bits_of(crossed == splat(0));
      verdict.inside.add(i, kept & whole);
      verdict.crossing.add(i, kept & ~whole);
    }
    return verdict;
  }

 private:
  PerVertex<int32_t> view_codes_, guard_codes_, broken_;
};

}  // namespace
}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

RASTRUM_IMPLEMENT(Clipper, Outcodes);
