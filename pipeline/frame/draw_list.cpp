#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <rastrum/pipeline/error.h>
#include <rastrum/pipeline/frame/draw_list.h>
#include <rastrum/pipeline/pass.h>

namespace rastrum {

void DrawList::prepare(const Pass& pass) {
  draws_.resize(pass.draws.size());
  first_groups_.assign(1, 0);
  numbers_.clear();
  uint64_t primitives = 0;
  uint32_t run = 0;
  bool was_free = false;
  for (const Draw& draw : pass.draws) {
    if (draw.mesh == nullptr || draw.material == nullptr)
      throw Error("a draw lacks its mesh or its material");
    const PrimitiveOrder order = order_for(*draw.material);
    const bool free = order == PrimitiveOrder::kFree;
    run += free && was_free ? 0 : 1;
    was_free = free;
    const ClusterSet& clusters = draw.mesh->clusters(order);
    numbers_.push_back({&clusters, static_cast<uint32_t>(primitives + 1), run});
    first_groups_.push_back(first_groups_.back() + clusters.group_count());
    primitives += draw.mesh->primitive_count();
    if (primitives > kMaxPrimitives)
      throw Error(fmt::format("a pass may draw at most {} primitives", kMaxPrimitives));
  }
  tbb::parallel_for(tbb::blocked_range<size_t>(0, draws_.size(), 256), [&](const auto& range) {
    for (size_t i = range.begin(); i < range.end(); ++i) {
      draws_[i].prepare(pass, pass.draws[i], *numbers_[i].clusters);
      draws_[i].first_rank = numbers_[i].first_rank;
      draws_[i].run = numbers_[i].run;
    }
  });
}

}  // namespace rastrum
