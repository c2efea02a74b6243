#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/frame/draw_list.h>
#include <rastrum/pipeline/pass.h>

namespace rastrum {

void DrawList::prepare(const Pass& pass, const DrawState::Target& target) {
  draws_.resize(pass.draws.size());
  first_groups_.assign(1, 0);
  numbers_.clear();
  stippled_.clear();
  uses_stencil_ = false;
  uint64_t primitives = 0;
  uint32_t run = 0;
  enum class Run { kAlone, kFree, kSorted } last_kind = Run::kAlone;
  for (const Draw& draw : pass.draws) {
    if (draw.mesh == nullptr || draw.material == nullptr)
      throw Error("a draw lacks its mesh or its material");
    uses_stencil_ |= draw.material->stencil.has_value();
    if (draw.material->stipple && draw.mesh->data().topology == Topology::kLines)
      stippled_.push_back(numbers_.size());
    const PrimitiveOrder order = DrawState::order_in(pass, *draw.material, target);
    const Run kind = order == PrimitiveOrder::kFree    ? Run::kFree
                     : is_sorted(pass, *draw.material) ? Run::kSorted
                                                       : Run::kAlone;
    run += kind == last_kind && kind != Run::kAlone ? 0 : 1;
    last_kind = kind;
    const ClusterSet& clusters = draw.mesh->clusters(order);
    numbers_.push_back({&clusters, static_cast<uint32_t>(primitives + 1), run});
    first_groups_.push_back(first_groups_.back() + clusters.group_count());
    primitives += draw.mesh->primitive_count();
    if (primitives > kMaxPrimitives)
      throw Error(fmt::format("a pass may draw at most {} primitives", kMaxPrimitives));
  }
  tbb::parallel_for(tbb::blocked_range<size_t>(0, draws_.size(), 256), [&](const auto& range) {
    for (size_t i = range.begin(); i < range.end(); ++i) {
      if (i + 4 < range.end()) prefetch_for_writing(&draws_[i + 4], sizeof(DrawState));
      draws_[i].prepare(pass, pass.draws[i], *numbers_[i].clusters, target);
      draws_[i].first_rank = numbers_[i].first_rank;
      draws_[i].run = numbers_[i].run;
    }
  });
}

int DrawList::next_break(int group) const {
  size_t draw = draw_of(group - 1);
  if (!draws_[draw].sorted) return group;
  while (draw + 1 < draws_.size() && draws_[draw + 1].run == draws_[draw].run) ++draw;
  return first_groups_[draw + 1];
}

}  // namespace rastrum
