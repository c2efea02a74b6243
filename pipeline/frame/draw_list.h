#pragma once

#include <algorithm>
#include <vector>

#include <rastrum/pipeline/stages/state.h>

namespace rastrum {

// A pass's draws, ready for the stages. The unit of work is a group of clusters; they are numbered through
// all draws.
class DrawList {
 public:
  // Ranks are 31-bit.
  static constexpr uint64_t kMaxPrimitives = INT32_MAX - 1;

  // Throws Error for a draw without a mesh or material, or for more than kMaxPrimitives.
  void prepare(const Pass& pass);

  int group_count() const { return first_groups_.back(); }

  // Calls visit(draw, its own number for the group) for each group from `begin` up to `end`.
  template <class Visit>
  void for_groups(int begin, int end, const Visit& visit) const {
    size_t draw =
        std::upper_bound(first_groups_.begin(), first_groups_.end(), begin) - first_groups_.begin() - 1;
    for (int group = begin; group < end; ++group) {
      while (group >= first_groups_[draw + 1]) ++draw;
      visit(draws_[draw], group - first_groups_[draw]);
    }
  }

 private:
  // What depends on the draws before. The rest is prepared in parallel.
  struct Numbers {
    const ClusterSet* clusters;
    uint32_t first_rank, run;
  };

  std::vector<Numbers> numbers_;
  AlignedVector<DrawState> draws_;
  std::vector<int> first_groups_;  // For each draw, and one past the last.
};

}  // namespace rastrum
