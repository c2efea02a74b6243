#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <rastrum/math/prefetch.h>
#include <rastrum/pipeline/stages/draw_state.h>

namespace rastrum {

// A pass's draws, ready for the stages. The unit of work is a group of clusters; they are numbered through
// all draws.
class DrawList {
 public:
  // Ranks are 31-bit.
  static constexpr uint64_t kMaxPrimitives = INT32_MAX - 1;

  // Throws Error for a draw without a mesh or material, or for more than kMaxPrimitives.
  void prepare(const Pass& pass, const DrawState::Target& target);

  std::span<const DrawState> draws() const { return {draws_.data(), numbers_.size()}; }
  bool uses_stencil() const { return uses_stencil_; }
  std::span<const size_t> stippled_draws() const { return stippled_; }

  int group_count() const { return first_groups_.back(); }

  // A wave cannot end inside a run of sorted draws. This is the first group from `group` on before which one
  // can.
  int next_break(int group) const;

  // Calls visit(draw, its own number for the group) for each group from `begin` up to `end`.
  template <class Visit>
  void for_groups(int begin, int end, const Visit& visit) const {
    size_t draw = draw_of(begin);
    for (int group = begin; group < end; ++group) {
      while (group >= first_groups_[draw + 1]) ++draw;
      if (group + 1 == first_groups_[draw + 1]) prefetch(draws_.data() + draw + 1, sizeof(DrawState));
      visit(draws_[draw], group - first_groups_[draw]);
    }
  }

 private:
  size_t draw_of(int group) const {
    return std::upper_bound(first_groups_.begin(), first_groups_.end(), group) - first_groups_.begin() - 1;
  }
  // What depends on the draws before. The rest is prepared in parallel.
  struct Numbers {
    const ClusterSet* clusters;
    uint32_t first_rank, run;
  };

  std::vector<Numbers> numbers_;
  AlignedVector<DrawState> draws_;
  bool uses_stencil_ = false;
  std::vector<size_t> stippled_;
  std::vector<int> first_groups_;  // For each draw, and one past the last.
};

}  // namespace rastrum
